"""A board's own game on the practice forum: it gets what the shipped games get."""

import json

import pytest

from campaign.games import games
from combat.fight_records import fight_record
from combat.models import Encounter, Round
from conteur.demo.driver import GM
from referee import fights
from rulesets.verification.loading import read_record
from rulesets.verification.verdict import verify
from tests.club import SEED, Club
from tests.referee.test_deadlines import TO_DEADLINE, TO_REMINDER
from tests.rulesets.homebrew.tourney import BY_POST, TOURNEY, game_of
from tests.visitor import Visitor, gm_of

# Always hits, for 7.

pytestmark = pytest.mark.slow

SURE = {"stats": {"force": "30", "arme": "-23"}}


class OwnClub(Club):
    def describe(self, text):
        self.campaign.rules = game_of(text).rules
        self.campaign.save()
        return self

    def fight(self, *names, foe=None, **fields):
        heroes = [self.character(name, SURE, gender="f") for name in names or ["Ada"]]
        sides = {"Héros": dict.fromkeys(heroes, 1), "Bêtes": {self.creature("Loup", foe or {}): 1}}
        self.encounter = self.prepare("Le gué", sides, seed=SEED, **fields)
        self.encounter.participants.filter(character__npc=True).update(tactic="hold")
        fights.start(self.encounter, self.campaign_thread, GM)
        self.opening = self.run()[0]
        return self

    def record(self):
        self.encounter.refresh_from_db()
        if self.encounter.status == Encounter.Status.RUNNING:
            fights.stop(self.encounter, GM)
        fights.close(self.encounter, GM)
        return fight_record(self.encounter)

    def let_the_deadline_pass(self):
        self.wait(**TO_REMINDER)
        return self.wait(**TO_DEADLINE)


@pytest.fixture
def club(db, practice, traveller):
    return OwnClub(practice, traveller, ruleset="homebrew").describe(TOURNEY)


def verdict_on(record):
    return verify(*read_record(record.encode(), games()))


def test_a_fight_is_played_from_the_thread_and_its_record_hides_a_villains_health(club):
    club.fight(foe={"gauges": {"pv": 19}})
    [report] = club.play("Ada", "Elle bondit.\n!attaque le loup")
    assert "Loup perd 7 PV" in report
    assert "Loup : blessé\n" in report
    assert list(club["Loup"].injuries.filter(source="Ada").values_list("kind", "left")) == [("pv", 7)]
    club.play("Ada", "!passe")
    verdict = verdict_on(record := club.record())
    assert (verdict.faults, verdict.remarks[1:], verdict.dice_alone) == ([], [], False)
    takes = json.loads(record)["takes"]
    assert takes[1]["start"]["data"]["fighters"][club["Loup"].key]["levels"]["pv"] > 9000
    assert takes[1]["start"]["data"]["rules"]["file"] == TOURNEY


def test_a_record_whose_game_changes_on_the_way_does_not_verify(club):
    club.fight().play("Ada", "!passe")
    record = json.loads(club.record())
    record["takes"][1]["start"]["data"]["rules"]["file"] = TOURNEY.replace("1d4", "9d4")
    [fault] = verdict_on(json.dumps(record)).faults
    assert club.campaign.voice("en")(fault).endswith("its rules are not those of the round before.")


def test_a_fight_keeps_its_version_of_the_game(club):
    club.fight().describe(
        TOURNEY.replace('"attaque"', '"estoc"').replace('max = "20"', 'max = "13"').replace("1d20", "1d8")
    )
    assert "(d20 :" in club.play("Ada", "!test force")[0]
    assert "ce combat garde les ordres de son début" in club.play("Ada", "!estoc")[0]
    assert "!attaque CIBLE" in club.play("Ada", "!aide")[0]
    assert "Ada : PV 20/20" in club.play("Ada", "!attaque")[0]
    club.play("Ada", "!passe")
    assert club.round.start.fighters[club["Loup"].key].levels["pv"] == 13
    assert "Estoc" not in gm_of(club.campaign).open(club.encounter).text
    assert verdict_on(club.record()).faults == []
    assert "!estoc CIBLE" in club.play("Ada", "!aide")[-1]


def test_help_and_status_describe_this_game(club):
    club.character("Ada", {"gauges": {"pv": 16}})
    [answer] = club.play("Ada", "!aide")
    assert "!attaque CIBLE, !boule de feu PUISSANCE CIBLE, !massue CIBLE" in answer
    assert "!soin [ALLIÉ], !En garde." in answer.replace("\u200a", "")
    assert "« soin » : Rend 5 PV." in answer
    assert "!parade ou !esquive" in answer
    [answer] = club.play("Ada", "!aide venin")
    assert ("« empoisonné » pour 2 tours" in answer, "!repos" in answer) == (True, False)
    [answer] = club.play("Ada", "!état")
    assert "Ada : PV 16/20, Mana 6/6, défense : parade" in answer
    assert "2 jours de repos" in answer


def test_between_fights_care_conditions_tests_and_nights_change_the_sheet(club):
    club.character("Ada", {"gauges": {"pv": 5}})
    assert "Ada gagne 5 PV." in club.play("Ada", "!soin")[0]
    club.play(GM, "!impose Ada fracture")
    assert "+ 10 garde). Échec. Ada perd 1 Mana." in club.play("Ada", "!test garde 40")[0]
    assert (club["Ada"].sheet.gauges, club["Ada"].sheet.afflictions) == ({"pv": 10, "mana": 5}, ("fracture",))
    assert "Destin : Ada " in club.play("Ada", "!jet destin")[0]
    assert " arme)" in club.play("Ada", "!jet 1d8 + arme")[0]
    assert "Ada se repose. Ada gagne " in club.play(GM, "!nuit")[0]
    assert 11 <= club["Ada"].sheet.gauges["pv"] <= 14


def test_an_action_that_reads_like_prose_is_ruled_on_amended_approved_and_undone(club):
    club.fight().play("Ada", "!En garde")
    gm = gm_of(club.campaign).open(club.encounter)
    gm.press("Rendre cet arbitrage", damage="3", target=club["Loup"].key, condition="own:fracture:fracture")
    gm.press("Modifier le résultat", who="ada", hurt="pv", amount=4, gain="own:sonne:sonné")
    gm.press("Valider et publier")
    assert "Ada : PV 16/20, Mana 6/6, sonné" in club.run()[0]
    assert (club["Loup"].sheet.gauges, club["Loup"].sheet.afflictions) == ({"pv": 17}, ("fracture",))


def test_a_round_is_undone(club):
    club.fight().play("Ada", "!attaque")
    gm_of(club.campaign).open(club.encounter).press("Annuler ce round")
    assert (club["Loup"].sheet.gauges, club.round.take, club["Loup"].injuries.filter(left__gt=0).count()) == (
        {},
        2,
        0,
    )


def test_a_limit_met_in_play_holds_the_round_for_the_gm_with_its_cause(club):
    club.describe(TOURNEY.replace('by = "destin"', 'by = "(10 * PV)d6"')).fight()
    assert club.play("Ada", "!pari") == ["Le gué\nRound 1 : en attente du MJ."]
    gm = gm_of(club.campaign).open(club.encounter)
    assert (club.round.status, "100 dés" in gm.text) == (Round.Status.RULING, True)
    gm.press("Rendre cet arbitrage", damage="2", target=club["Loup"].key).press("Valider et publier")
    assert club["Loup"].sheet.gauges == {"pv": 18}


def test_a_duel_stops_at_first_blood(club):
    for name in ("Ada", "Bran"):
        club.character(name, SURE)
    club.play("Ada", "!défie Bran au premier sang")
    club.play("Bran", "!accepte")
    club.play("Ada", "!attaque")
    assert "Premier sang" in club.play("Bran", "!passe")[0]


def test_the_order_builder_offers_what_can_be_afforded(club):
    club.fight()
    page = Visitor().open(gm_of(club.campaign).open(club.encounter).follow("ce que voient").address)
    offered = [option.text for option in page.page.select("select[name=do] option")]
    assert "Attaque Loup" in offered
    assert not [label for label in offered if label.startswith(("Massue", "Boule"))]


def test_post_by_post_the_report_says_whose_turn_it_is_and_the_deadline_is_that_turns(club):
    club.describe(BY_POST).fight("Ada", "Bran")
    assert club.opening.endswith("Round 1.1 : c'est au tour d'Ada, jusqu'au lundi 8 mars à 13 h.")
    club.wait(days=2)
    [report] = club.play("Ada", "!attaque")
    assert report.startswith("Round 1.1 · Le gué")
    assert report.endswith("Round 1.2 : c'est au tour de Bran, jusqu'au mercredi 10 mars à 13 h.")
    [report] = club.play("Bran", "!passe")
    assert "Loup passe son tour.\nLe round 2 commence." in report
    assert "Round 2.1 : c'est au tour d'Ada" in report
    assert "Round 1.2 · Le gué" in Visitor().open(f"/c/{club.campaign.link_token}/?q=1.2").text
    assert verdict_on(club.record()).faults == []


def test_post_by_post_a_silent_player_loses_the_turn_and_a_silent_side_pauses_the_fight(club):
    club.describe(BY_POST).fight("Ada", "Bran")
    [report] = club.let_the_deadline_pass()
    assert "Aucun ordre reçu pour Ada." in report
    assert "le combat est mis en pause" in club.let_the_deadline_pass()[0]
    club.play("Bran", "!passe")
    assert "Aucun ordre reçu pour Ada." in club.let_the_deadline_pass()[0]


def test_post_by_post_a_turn_that_needs_no_post_is_named_and_waits_for_no_typo(club):
    club.campaign.grace_seconds = 120
    club.describe(BY_POST).fight(first_side="Bêtes")
    assert club.opening.endswith("Round 1.1 : le tour de Loup sera joué sous peu.")
    club.wait(seconds=1)
    assert club.round.label == "1.2"
    assert club.play("Ada", "!passe") == []


def test_checks_between_fights_follow_the_games_own_rule(club):
    club.character("Ada", {"stats": {"force": "30"}})
    club.character("Bram", {"stats": {"force": "-30"}})
    mana = club["Bram"].sheet
    assert club.play("Ada", "!test force contre Bram")[0].endswith("Ada l'emporte.")
    assert club["Bram"].sheet == mana
    assert club.play("Ada", "!test force -60 contre Bram")[0].endswith("au MJ de trancher.")
    [lacking] = club.play("Ada", "!test perception +20")
    assert "réussite" in lacking.lower()
    assert "« perception » sur sa fiche" in lacking
    assert "7" in club.play(GM, "!blesse Ada 7")[0]
    assert club["Ada"].state == "wounded"
