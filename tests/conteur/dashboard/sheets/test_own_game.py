"""The form, the health page and the chronicle, for a character of a board's own game."""

import pytest
from django.urls import reverse

from campaign.models import Campaign, Creature
from conteur.chronicle.links import SiteLinks
from referee import fights
from tests.club import Club
from tests.ledgers import assert_sheets_agree_with_the_log
from tests.mists import MISTS, campaign_of, change, character_of, play, sheet_now, shrink
from tests.visitor import Visitor, gm_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def campaign():
    return campaign_of(audience=Campaign.Audience.PUBLIC)


@pytest.fixture
def gm(campaign):
    return gm_of(campaign)


def save(gm, **fields):
    return gm.press("Enregistrer", **{f"sheet__{name}": value for name, value in fields.items()})


def input_of(gm, name):
    return gm.page.select_one(f"[name$='-sheet-{name}']")


def said_at(gm, name):
    return " ".join(gm.page.find(id=input_of(gm, name)["aria-describedby"].split()[0]).text.split())


def health(gm, character):
    return gm.open(reverse("admin:health", args=[character.pk]))


def test_what_is_empty_shows_what_it_stands_for_and_saving_changes_nothing(campaign, gm):
    before = (hero := character_of(campaign)).sheet
    gm.open(hero)
    assert (input_of(gm, "gauges-pv")["placeholder"], said_at(gm, "gauges-pv")) == ("20", "20 sur 20")
    assert (input_of(gm, "gauges-rage")["placeholder"], said_at(gm, "gauges-rage")) == ("0", "0 sur 5")
    assert said_at(gm, "stats-esquive") == "10 + Agilité = 11"
    assert [each.text for each in input_of(gm, "stats-element")("option")] == ["Feu", "Eau", "Vent du nord"]
    assert input_of(gm, "defence").option.text == "Parade (par défaut)"
    save(gm)
    assert (sheet_now(hero), hero.changes.count()) == (before, 1)


@pytest.mark.parametrize(
    ("name", "typed", "cause"),
    [
        ("stats-esquive", "10 + Agilté", "Agilité"),
        ("stats-niveau", "1d6", "dé"),
        ("gauges-pv", "21", "le maximum, qui est de 20 (10 + 10*Niveau)"),
        ("gauges-rage", "6", "le maximum, qui est de 5."),
        ("days_left-fievre", "0", "minimum"),
    ],
)
def test_a_fault_is_said_at_its_input(campaign, gm, name, typed, cause):
    before = (hero := character_of(campaign)).sheet
    save(gm.open(hero), **{name: typed})
    assert cause in said_at(gm, name)
    assert (input_of(gm, name)["value"], sheet_now(hero)) == (typed, before)


def test_a_sheet_is_edited_mid_fight_under_a_raised_maximum(practice, traveller):
    club = Club(practice, traveller, ruleset="homebrew")
    play(club.campaign, MISTS)
    hero = club.character("Aldric", {"techniques": ["croc_et_griffe"]})
    foe = club.creature("Loup", {"stats": {"arme": "0", "force": "0"}})
    fight = club.prepare("Le gué", {"Héros": {hero: 1}, "Loups": {foe: 1}})
    fights.start(fight, club.campaign_thread, "MJ")
    club.run()
    club.play("Aldric", "!croc et griffe")
    assert sheet_now(hero).gauges == {"pv": 28}
    save(gm_of(club.campaign).open(hero), stats__force="5")
    assert (sheet_now(hero).stats["force"], sheet_now(hero).gauges) == ("5", {"pv": 28})
    assert "PV 28/30" in club.play("Aldric", "!frappe Loup")[-1]


def test_a_level_that_a_fight_has_raised_past_its_maximum_still_saves(campaign, gm):
    hero = character_of(campaign, gauges={"pv": 28})
    save(gm.open(hero), stats__force="5")
    assert (sheet_now(hero).stats["force"], sheet_now(hero).gauges) == ("5", {"pv": 28})
    save(gm, gauges__pv="25")
    assert sheet_now(hero).gauges == {"pv": 25}


@pytest.mark.parametrize(
    ("level", "rank", "left"), [(30, "3", {}), (12, "3", {"pv": 22}), (12, "1", {"pv": 12}), (25, "1", {})]
)
def test_a_gauge_follows_its_maximum(campaign, gm, level, rank, left):
    hero = character_of(campaign, stats={"niveau": "2"}, gauges={"pv": level})
    save(gm.open(hero), stats__niveau=rank)
    assert sheet_now(hero).gauges == left


def test_conditions_keep_their_order_and_lose_their_days_when_unticked(campaign, gm):
    hero = character_of(campaign, afflictions=("colosse", "fievre"), days_left={"fievre": 2})
    save(gm.open(hero), days_left__jambe_cassee="9")
    assert sheet_now(hero).afflictions == ("colosse", "fievre", "jambe_cassee")
    save(gm, afflictions=["jambe_cassee", "colosse"])
    assert (sheet_now(hero).afflictions, sheet_now(hero).days_left) == (
        ("colosse", "jambe_cassee"),
        {"jambe_cassee": 9},
    )
    assert_sheets_agree_with_the_log(campaign)


def test_labels_follow_a_rename_and_what_the_game_has_lost_survives(campaign, gm):
    before = (hero := character_of(campaign, **shrink(campaign))).sheet
    gm.open(hero)
    assert gm.page.find("label", {"for": input_of(gm, "stats-force")["id"]}).text == "Vigueur"
    save(gm, stats__force="5")
    assert sheet_now(hero) == before.model_copy(update={"stats": before.stats | {"force": "5"}})
    assert "Caractéristiques › Vigueur : 4 → 5" in health(gm, hero).text
    page = Visitor().open(SiteLinks(campaign).character(hero)).text
    assert "Vigueur : 5" in page
    assert not [word for word in ("force", "hance", "orsure", "jambe", "pas_de", "Rage") if word in page]


def test_a_word_that_the_game_has_dropped_is_not_replaced_unasked(campaign, gm):
    hero = character_of(campaign, stats={"element": "Terre"})
    save(gm.open(hero))
    assert "Terre" in said_at(gm, "stats-element")
    assert sheet_now(hero).stats["element"] == "Terre"


def test_an_older_tab_keeps_what_happened_meanwhile(campaign, gm):
    hero = character_of(campaign, stats={"niveau": "2"}, gauges={"pv": 28})
    gm.open(hero)
    change(hero, gauges={"pv": 5, "mana": 1}, afflictions=("fievre",), days_left={"fievre": 3})
    save(gm, stats__niveau="1", gauges__mana="10", afflictions=["colosse"])
    sheet = sheet_now(hero)
    assert (sheet.gauges, sheet.days_left) == ({"pv": 5}, {"fievre": 3})
    assert set(sheet.afflictions) == {"colosse", "fievre"}


def test_the_history_and_the_chronicle_use_the_games_words(campaign, gm):
    hero = character_of(campaign)
    changes = {"stats__element": "Eau", "gauges__pv": "12", "days_left__fievre": "2"}
    save(gm.open(hero), techniques=["boule_de_feu"], defence="pas_de_cote", stats__esquive="15", **changes)
    told = health(gm, hero).text
    for line in (
        "Feu → Eau",
        "PV : 20 → 12",
        "— → boule de feu",
        "parade → pas de côté",
        "10 + Agilité → 15",
    ):
        assert line in told
    page = Visitor().open(SiteLinks(campaign).character(hero)).text
    for fact in ("Élément : Eau", "PV : 12/20", "Rage : 0/5", "fièvre (2 jours)", "boule de feu"):
        assert fact in page


def test_a_hidden_npc_gives_nothing_away(campaign, gm):
    spy = character_of(campaign, "Espion", npc=True)
    save(gm.open(spy), stats__force="77", gauges__pv="13")
    assert "2 → 77" in health(gm, spy).text
    player = Visitor()
    assert "→ 77" not in player.open(reverse("chronicle:story", args=[campaign.pk])).text
    player.open(reverse("chronicle:character", args=[campaign.pk, spy.pk]), status=404)


def test_a_creature_is_made_in_the_same_form(campaign, gm):
    gm.open(f"{reverse('admin:campaign_creature_add')}?campaign={campaign.pk}")
    gm.press("Enregistrer", name="Loup", sheet__stats__arme="2d4 + Force", sheet__techniques=["morsure"])
    sheet = Creature.objects.get(name="Loup").sheet
    assert (sheet.stats["arme"], sheet.techniques, sheet.gauges) == ("2d4 + Force", ("morsure",), {})


def test_injuries_move_gauges_and_conditions(campaign, gm):
    hero = character_of(campaign)
    health(gm, hero).press("Ajouter cette blessure", kind="jambe_cassee")
    assert not gm.offers("Aggraver")
    gm.press("Ajouter cette blessure", kind="pv", amount="6").press("Aggraver")
    assert (sheet_now(hero).gauges, sheet_now(hero).afflictions) == ({"pv": 13}, ("jambe_cassee",))
    gm.press("Guérir").press("Guérir")
    assert (sheet_now(hero).gauges, sheet_now(hero).afflictions) == ({}, ())
    assert_sheets_agree_with_the_log(campaign)


@pytest.mark.parametrize(
    "text",
    [
        MISTS.replace("PV", "Vie"),
        MISTS.replace("vital = true", "wound = false"),
        MISTS.replace("10 + 10*Niveau", "15"),
    ],
    ids=["removed", "no wound", "lower maximum"],
)
@pytest.mark.parametrize("by_hand", [True, False])
def test_an_injury_can_still_end_once_the_game_has_changed(campaign, gm, text, by_hand):
    hero = character_of(campaign, gauges={"pv": 12})
    play(campaign, text)
    if by_hand:
        health(gm, hero).press("Guérir")
        assert not hero.injuries.filter(left__gt=0).exists()
    else:
        save(gm.open(hero), stats__force="3")
    assert_sheets_agree_with_the_log(campaign)
