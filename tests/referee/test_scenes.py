"""Between fights, from the thread to the GM's pages and back."""

import pytest
from django.urls import reverse

from campaign.games import games
from campaign.models import Entry, Injury
from combat.fight_records import fight_record
from conteur.chronicle.links import address
from conteur.demo.driver import GM
from referee import fights
from referee.models import Notice
from rulesets.verification.loading import read_record
from rulesets.verification.verdict import verify
from tests.club import CHAMPION
from tests.visitor import Visitor, gm_of

pytestmark = pytest.mark.journey


def history(club, **seat):
    return gm_of(club.campaign, **seat).open(reverse("admin:history", args=[club.campaign.pk]))


def inbox(club, **seat):
    return gm_of(club.campaign, **seat).open(reverse("admin:index"))


def chronicle(club):
    return Visitor().open(address(club.campaign)).text


def let_the_bot_see_hidden_blocks(club):
    """A forum shows them to those who have replied."""
    club.play("Aldric", "!aide")


def test_an_opposed_check_names_its_winner_and_what_a_sheet_lacks(club):
    club.hero("Aldric")
    club.hero("Bram", {"skills": {"Discrétion": 50}})
    [post] = club.play("Aldric", "!test perception +2 contre discrétion de Bram")
    assert " + 2). Aldric n'a pas « perception » sur sa fiche" in post
    assert post.endswith(" + 50).\nBram l'emporte.")


def test_a_roll_of_a_skill_that_holds_no_dice_is_its_check(club):
    club.hero("Aldric", {"skills": {"Perception": 50}})
    club.hero("Bram")
    assert " + 50 + 2)." in club.play("Aldric", "!jet de perception +2")[0]
    assert club.play("Aldric", "!jet de perception +2 contre Bram")[0].endswith("Aldric l'emporte.")


def test_a_hidden_opponent_shows_a_total_and_nothing_of_its_sheet(club):
    club.fight(club.hero("Aldric", CHAMPION), foe={"max_hp": 9})
    [post] = club.play("Aldric", "!test esquive contre pistage du gobelin")
    assert "fiche" not in post
    assert post.count("d20") == 1


@pytest.mark.parametrize(
    "line", ["!jet secret 1d1+776 pour le voler", "[hide]!jet 1d1+776 pour le voler[/hide]"]
)
def test_a_secret_roll_is_for_the_gm_until_they_reveal_it(club, line):
    club.hero("Aldric")
    let_the_bot_see_hidden_blocks(club)
    assert club.play("Aldric", line) == ["Aldric fait un jet secret, réservé au MJ."]
    unseen = (chronicle(club), inbox(club, sees_secrets=False).text, history(club, sees_secrets=False).text)
    assert not [page for page in unseen if "777" in page or "voler" in page]
    assert "777" in inbox(club).text
    inbox(club).press("C'est vu")
    assert "Dévoiler ce jet" not in history(club).press("Dévoiler ce jet").text
    [post] = club.run()
    assert post.startswith("Le MJ dévoile un jet secret.\nAldric lance les dés")
    assert "777" in post
    assert "777" in chronicle(club)


@pytest.mark.parametrize("line", ["!jet voler Bram", "!jet (Force*50)d6 voler Bram"])
def test_a_hidden_roll_that_fails_is_not_quoted(club, line):
    club.hero("Aldric", {"max_hp": 9, "force": 3})
    let_the_bot_see_hidden_blocks(club)
    [answer] = club.play("Aldric", f"[hide]{line}[/hide]")
    assert "Ce jet secret n'a pas pu être fait" in answer
    assert "voler" not in answer


def test_an_edit_neither_rolls_again_nor_quotes_a_hidden_roll(club):
    club.hero("Aldric")
    let_the_bot_see_hidden_blocks(club)
    club.play("Aldric", "[hide]!jet 1d20[/hide]")
    [answer] = club.edit(club.last, "[hide]!jet 1d20 voler[/hide]")
    assert "voler" not in answer
    assert club.campaign.entries.filter(secret=True, kind=Entry.Kind.ROLL).count() == 1


@pytest.mark.parametrize(
    "line", ["!action je force le coffre", "!fouille le coffre", "!incante ouvre-coffre"]
)
def test_an_action_between_fights_waits_for_a_ruling(club, line):
    club.hero("Aldric", {"max_hp": 9})
    assert "Le MJ dira" in club.play("Aldric", line)[0]
    assert line in inbox(club).text
    [post] = club.play(GM, "!arbitre Aldric oui, sur Aldric, dégâts 2 : une aiguille")
    assert "coffre" in post
    assert (club["Aldric"].sheet.hp, club.campaign.entries.last().kind) == (7, Entry.Kind.ACTION)
    assert not Notice.objects.filter(settled=False)


def test_the_gm_wounds_once_heals_and_undoes(club):
    club.hero("Bram", {"max_hp": 20})
    assert "Le MJ blesse Bram (le piège)." in club.play(GM, "!blesse Bram 7 : le piège")[0]
    assert "ne rejoue pas" in club.edit(club.last, "!blesse Bram 8")[0]
    assert "le piège" in chronicle(club)
    club.play(GM, "!soigne Bram 2")
    assert club["Bram"].sheet.hp == 15
    assert "Annulez d'abord" in history(club).press("Annuler ceci", rank=1).text
    for left in (13, 20):
        history(club).press("Annuler ceci")
        assert "Le MJ a annulé ce qui suit" in club.run()[0]
        assert club["Bram"].sheet.hp == left
    assert "Annuler ceci" not in history(club).text
    assert not Injury.objects.filter(undone=False)


def test_in_a_fight_wounds_add_up_before_the_round(club):
    club.fight()
    club.play(GM, "!blesse Gobelin 3")
    club.play(GM, "!blesse Gobelin 1000 : l'éboulement")
    [report, *_] = club.play("Aldric", "!passe")
    assert report.count("Le MJ blesse Gobelin") == 2
    assert "Victoire" in report
    fights.close(club.encounter, GM)
    club.encounter.refresh_from_db()
    assert not verify(*read_record(fight_record(club.encounter).encode(), games())).faults
