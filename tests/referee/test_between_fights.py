"""Belongings, experience, checks and days, from the thread to the GM's pages and back."""

import pytest
from django.urls import reverse

from campaign.games import games
from campaign.models import Entry
from combat.fight_records import fight_record
from conteur.chronicle.links import address
from conteur.demo.driver import GM
from referee import fights, processing
from rulesets.downtime import inventory
from rulesets.downtime.records import Lists
from rulesets.verification.loading import read_record
from rulesets.verification.verdict import verify
from tests.club import CHAMPION
from tests.ledgers import assert_sheets_agree_with_the_log
from tests.visitor import Visitor, gm_of

pytestmark = pytest.mark.journey

POTION = {"name": "potion", "healing": "3", "price": 4}


def page(club, name, row=None, **seat):
    arguments = [] if name == "index" else [(row or club.campaign).pk]
    return gm_of(club.campaign, **seat).open(reverse(f"admin:{name}", args=arguments))


def listing(club, **lists):
    club.campaign.lists = Lists.model_validate(lists)
    club.campaign.save()


def owned(club, name):
    sheet = club[name].sheet
    return inventory.counts(sheet), sheet.money_left, sheet.xp_left


def test_a_whole_arc(story_club):
    club = story_club
    club.hero("Aldric", CHAMPION)
    club.hero("Ysolde", gender="f")
    page(club, "lists").press(
        "Enregistrer",
        lists__items__new0__name="potion",
        lists__items__new0__healing="3",
        lists__items__new0__price="4",
        lists__conditions__new0__name="empoisonné",
        lists__conditions__new0__toll="2",
        lists__conditions__new0__each="night",
        lists__conditions__new0__days="1",
        lists__activities__new0__name="travail",
        lists__activities__new0__money="6",
    )
    # An inquiry.
    assert "Répondez par" in club.play(GM, "Des traces, dans la boue.\n!demande pistage 1")[0]
    assert "Tout le monde" not in club.play("Aldric", "!test")[0]
    assert "Il manque encore : Ysolde." in page(club, "index").text
    assert club.play("Ysolde", "!jet de pistage")[0].endswith("Tout le monde réussit.")
    # A fight, and its loot.
    club.fight(club["Aldric"], foe={"max_hp": 1, "money_left": 9, "belongings": [{"name": "clé"}]})
    club.play("Aldric", "!attaque")
    gm = page(club, "index")
    assert "Le butin : 1 clé et 9 pièces d'or." in gm.text
    assert "Butin à distribuer" not in gm.press("Distribuer le butin").text
    assert club.run() == ["Sur le butin, Aldric reçoit 1 clé et 9 pièces d'or."]
    # Poison, a purchase, and a day's work.
    club.play(GM, "!impose Ysolde empoisonnée\n!xp tous 40")
    club.play("Aldric", "!achète 2 potions\n!donne une potion à Ysolde\n!travaille\n!dépense 30 xp : PV +5")
    club.play("Ysolde", "!voyage vers Bree")
    gm = page(club, "index")
    assert "Points de vie maximum : 100 → 105" in gm.text
    gm.press("Accepter")
    night = "\n".join(club.play(GM, "!nuit"))
    assert ("Aldric reçoit 6 pièces d'or" in night, "« empoisonnée » prend fin" in night) == (True, True)
    hurt = club["Ysolde"].sheet
    assert hurt.max_hp - hurt.hp == 2
    assert "n'a plus de « potion »" in club.play("Ysolde", "!bois potion\n!bois potion")[0]
    assert (owned(club, "Aldric"), owned(club, "Ysolde")) == (({"clé": 1, "potion": 1}, 7, 10), ({}, 0, 40))
    assert (club["Aldric"].sheet.hp, club["Ysolde"].sheet.hp) == (105, hurt.max_hp)
    # A newcomer.
    club.play("Léa", "PV : 18\nForce : 2\n!incarne Torvald")
    page(club, "index").press("Accepter ce personnage")
    assert "Torvald ne porte rien." in club.play("Léa", "!inventaire")[-1]
    chronicle = Visitor().open(address(club.campaign)).text
    assert [
        text for text in ("achète 2 potions", "vers Bree", "termine son activité") if text not in chronicle
    ] == []
    assert not club.campaign.entries.filter(kind=Entry.Kind.EXPERIENCE, wounds=True).exists()
    assert_sheets_agree_with_the_log(club.campaign)


def test_an_edit_gives_nothing_twice(club):
    club.hero("Bram")
    club.play(GM, "!donne 1 corde à Bram\n!xp Bram 5")
    [answer] = club.edit(club.last, "!donne une corde à Bram\n!xp Bram 50")
    assert (answer.count("ne rejoue pas"), owned(club, "Bram")) == (2, ({"corde": 1}, 0, 5))


@pytest.mark.parametrize(
    "line",
    ["!donne 2 cordes et 3 po à Bram", "!xp Bram 5", "!Bram: repos à l'auberge", "!impose Bram maudit"],
)
def test_it_can_be_undone(club, line):
    before = club.hero("Bram").sheet
    club.play(GM, line)
    assert club["Bram"].sheet != before
    page(club, "history").press("Annuler ceci")
    assert (club["Bram"].sheet, club["Bram"].undertaken, "ne compte plus" in club.run()[0]) == (
        before,
        "",
        True,
    )


@pytest.mark.parametrize(("more", "posts"), [("", 0), ("\n!inventaire", 2)])
def test_an_undo_withdraws_an_unsent_post_only_if_it_tells_nothing_else(club, more, posts):
    club.hero("Bram")
    club.say(GM, f"!xp Bram 5{more}")
    club.campaign_thread.thread.store(next_read_at=club.campaign.entries.last().at)
    processing.process_thread(club.campaign_thread.thread_id)
    page(club, "history").press("Annuler ceci")
    assert len(club.run()) == posts


def test_undone_loot_is_offered_again(club):
    club.fight(foe={"max_hp": 1, "money_left": 9})
    club.play("Aldric", "!attaque")
    assert "9 pièces d'or" in club.play(GM, "!butin")[0]
    club.play(GM, "!butin Aldric")
    assert "Butin à" not in page(club, "index").text
    page(club, "history").press("Annuler ceci")
    assert ("Butin à" in page(club, "index").text, owned(club, "Aldric")[1]) == (True, 0)


def test_an_undone_night_takes_its_reward_back(club):
    club.hero("Bram")
    listing(club, activities=[{"name": "travail", "money": 6}])
    club.play("Bram", "!travaille")
    club.play(GM, "!nuit")
    page(club, "nights").press("Annuler cette nuit")
    assert (owned(club, "Bram")[1], club["Bram"].undertaken) == (0, "active")


def test_a_hidden_npc_keeps_its_belongings_to_itself(club):
    club.hero("Bram")
    club.hero("Vharn", npc=True)
    assert "C'est noté" in club.play(GM, "!donne 1 anneau à Vharn")[0]
    posts = [*club.play("Bram", "!inventaire Vharn"), *club.play(GM, "!Vharn: donne 1 luth à Bram")]
    assert ["anneau" in text for text in (*posts, Visitor().open(address(club.campaign)).text)] == [False] * 3


def test_a_thread_without_consequence_gives_nothing(club):
    club.hero("Bram")
    arena = club.open_thread("L'arène", "…", without_consequence=True)
    assert "sans conséquence" in club.play(GM, "!xp Bram 5", arena)[0]
    assert owned(club, "Bram") == ({}, 0, 0)


def test_a_fight_with_items_and_conditions_can_be_verified(club):
    hero = club.hero("Aldric", CHAMPION | {"hp": 50, "belongings": [{"name": "potion", "healing": "1d4"}]})
    club.fight(hero, foe={"belongings": [{"name": "lettre secrète"}], "money_left": 777})
    club.play(GM, "!impose Gobelin en feu, 1d4 par round\n!donne 1 corde à Aldric")
    club.play("Aldric", "!bois potion")
    assert "en feu" in club.play("Aldric", "!attaque")[-1]
    club.play(GM, "!fin")
    fights.close(club.encounter)
    record = fight_record(club.encounter)
    assert not verify(*read_record(record.encode(), games())).faults
    assert ("lettre" in record, "money_left" in record) == (False, False)


@pytest.mark.parametrize("settle", ["!résous", "Lancer les dés à leur place"])
def test_the_gm_need_not_wait_for_ever(club, settle):
    club.hero("Aldric")
    club.hero("Bram")
    club.play(GM, "!demande vigueur 99")
    assert "attendu pour Aldric et Bram" in club.play("Bram", "!état")[0]
    club.play("Bram", "!test")
    [post] = club.play(GM, settle) if settle[0] == "!" else page(club, "index").press(settle) and club.run()
    assert ("Aldric fait" in post, "Bram fait" in post, "Personne ne réussit" in post) == (True, False, True)
    assert "Un test est attendu" not in page(club, "index").text


def test_the_dashboard_does_what_the_thread_does(club):
    bram, gm = club.hero("Bram"), page(club, "scenes")
    who = {"who": [bram.pk]}
    gm.press("Modifier l'inventaire", lots="2 cordes, 10 po", **who).press(
        "Donner cette expérience", number="7", **who
    )
    gm.press("Modifier l'inventaire", verb="gm_take", lots="1 corde", **who)
    assert "n'en a pas assez" in gm.press("Modifier l'inventaire", verb="gm_take", lots="11 po", **who).text
    gm.press("Appliquer", dice="4", **who).press("Imposer cet état", name="maudit", bonus="-1", **who)
    gm.press("Faire ce test", skill="Esquive", rolled_by="check", **who)
    posts = club.run()
    assert (owned(club, "Bram"), len(posts), "− 1 pour « maudit »" in posts[-1]) == (
        ({"corde": 1}, 10, 7),
        6,
        True,
    )
    page(club, "health", bram).press("Retirer « maudit »")
    sheet = club["Bram"].sheet
    assert (sheet.status_effects, sheet.max_hp - sheet.hp) == ((), 4)


def test_carried_items_follow_the_list_and_survive_an_edit_of_the_sheet(club):
    bram = club.hero("Bram")
    club.play(GM, "!donne 2 cottes à Bram")
    page(club, "lists").press("Enregistrer", lists__items__new0__name="cotte", lists__items__new0__armour="2")
    older_tab = gm_of(club.campaign).open(bram)
    page(club, "inventory", bram).press("Équiper")
    older_tab.press("Enregistrer", sheet__force="3")
    sheet = club["Bram"].sheet
    assert (inventory.armour(sheet), inventory.counts(sheet), sheet.force) == (2, {"cotte": 2}, 3)


def test_a_creatures_loot_is_typed_and_shown_again(club):
    goblin = club.creature("Gobelin", {"max_hp": 3})
    gm = (
        gm_of(club.campaign)
        .open(goblin)
        .press("Enregistrer", loot="3 po, 2 clés")
        .press("Enregistrer", sheet__force="1")
    )
    assert gm.filled("Enregistrer")["creature-loot"] == ["3 pièces d'or, 2 × clé"]


def test_a_campaign_that_uses_none_of_it_stores_and_shows_nothing_more(club):
    bram = club.hero("Bram")
    assert {"belongings", "money_left", "status_effects"}.isdisjoint(bram.stored_sheet["data"])
    pages = [
        Visitor().open(f"{address(club.campaign)}{path}").text
        for path in (f"characters/{bram.pk}/", "rules/")
    ]
    assert [word for word in ("Inventaire", "En vente", "Activités") if word in " ".join(pages)] == []


@pytest.mark.parametrize(("fixture", "kind"), [("club", "grave"), ("tiers_age_club", "grave")])
def test_an_injury_carries_its_penalty_until_its_days_of_rest_are_over(request, fixture, kind):
    club = request.getfixturevalue(fixture)
    bram = club.hero("Bram")
    page(club, "health", bram).press(
        "Ajouter cette blessure", kind=kind, description="bras cassé", penalty="2", days="2"
    )
    assert "− 2 pour « bras cassé »" in club.play("Bram", "!test nage\n!actif 1 jour")[0]
    club.play(GM, "!nuit 2")
    assert "encore 1 jour de repos" in club.play("Bram", "!état")[0]
    assert "s'est remis de sa blessure (bras cassé)" in club.play(GM, "!nuit")[-1]
    assert "bras cassé" not in club.play("Bram", "!test nage")[0]
    assert fixture != "club" or not bram.injuries.filter(left__gt=0).exists()
    assert_sheets_agree_with_the_log(club.campaign)


def test_a_severed_hand_is_not_being_well_and_its_penalty_goes_with_it(club):
    bram = club.hero("Bram")
    gm = page(club, "health", bram).press(
        "Ajouter cette blessure", kind="mutilation", description="main tranchée"
    )
    assert "Bram 20/20 PV, main tranchée" in page(club, "index").text
    gm.follow("Décrire").press(
        "Enregistrer", description="main gauche tranchée", penalty="3", applies_to="tir"
    )
    rolls = club.play("Bram", "!test tir\n!test esquive")[0]
    assert rolls.count("− 3 pour « main gauche tranchée »") == 1
    gm.press("Guérir")
    assert club["Bram"].sheet.status_effects == ()
