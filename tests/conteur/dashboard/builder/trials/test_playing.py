"""A template's answers alone give a game that is played on a forum."""

import pytest
from django.urls import reverse

from conteur.demo.driver import GM
from referee import fights
from rulesets.homebrew.templates import TEMPLATES
from tests.club import SEED, Club
from tests.visitor import gm_of


@pytest.mark.parametrize("key", [key for key in TEMPLATES if key not in ("free-table", "blank")])
def test_a_test_a_blow_care_and_a_night_are_played(db, practice, key):
    club = started(practice, key)
    [test] = club.play("Aldric", "!test Ruse")
    assert test.endswith(("C'est réussi !", "C'est un échec."))
    [care] = club.play("Aldric", "!soigne Aldric")
    assert "Aldric donne les premiers soins." in care
    [night] = club.play(GM, "!nuit")
    assert "Aldric se repose. Aldric gagne 15 PV." in night
    open_a_fight(club)
    [report] = club.play("Aldric", "!coup puissant Gobelin" if key == "moves" else "!attaque Gobelin")
    assert "Aldric utilise « coup puissant »" in report or "Aldric attaque Gobelin." in report


def test_at_a_free_table_the_gm_s_ruling_is_the_blow(db, practice):
    club = started(practice, "free-table")
    open_a_fight(club)
    [held] = club.play("Aldric", "!attaque Gobelin")
    assert "en attente du MJ" in held
    gm = gm_of(club.campaign).open(club.encounter).press("Rendre cet arbitrage", damage="4")
    gm.press("Rendre cet arbitrage", damage="2").press("Valider et publier")
    [report] = club.run()
    assert ("Gobelin perd 4 PV." in report, "Aldric perd 2 PV." in report) == (True, True)


def test_a_blank_page_s_attack_is_played(db, practice):
    open_a_fight(club := started(practice, "blank"))
    [report] = club.play("Aldric", "!attaque Gobelin")
    assert "Aldric attaque Gobelin. Gobelin perd" in report


def started(practice, key):
    club = Club(practice, ruleset="homebrew")
    gm = gm_of(club.campaign).open(f"{reverse('admin:game_start', args=[club.campaign.pk])}?template={key}")
    gm.press("Créer le jeu", points="100", **({} if key == "blank" else {"stats": "Ruse"}))
    club.campaign.refresh_from_db()
    club.character("Aldric", {"gauges": {"pv": 30}})
    return club


def open_a_fight(club):
    sides = {
        "Héros": {club["Aldric"]: 1},
        "Gobelins": {club.creature("Gobelin", {"stats": {"degats": "1"}}): 1},
    }
    club.encounter = club.prepare("Le gué", sides, seed=SEED)
    fights.start(club.encounter, club.campaign_thread, GM)
    club.run()
