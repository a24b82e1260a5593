"""Slips and ordinary turns of phrase between fights: each is understood, or its effect is said."""

import pytest

from conteur.chronicle.links import address
from conteur.demo.driver import GM
from tests.referee.test_between_fights import listing, page
from tests.visitor import Visitor

pytestmark = pytest.mark.journey

POISON = {"name": "empoisonné", "toll": "2", "each": "night"}


def test_each_cause_has_a_wound_of_its_own(club):
    club.hero("Bram", {"max_hp": 30})
    listing(club, conditions=[POISON])
    club.play(GM, "!blesse Bram 4 : le piège\n!blesse Bram 3\n!impose Bram empoisonné\n!nuit 2")
    wounds = club["Bram"].injuries.order_by("pk")
    assert [(each.description, each.amount) for each in wounds] == [
        ("le piège", 4),
        ("", 3),
        ("empoisonné", 4),
    ]


def test_the_chronicle_does_not_tell_an_undone_gift_as_a_second_one(club):
    club.hero("Bram")
    club.play(GM, "!donne 1 corde à Bram")
    page(club, "history").press("Annuler ceci")
    assert "a annulé ce qui suit" in Visitor().open(address(club.campaign)).text


def test_a_slip_answers_the_gms_call(club):
    club.hero("Bram")
    club.play(GM, "!demande perception 12")
    club.play("Bram", "!jet de percepton")
    assert not club.campaign_thread.called_checks.exists()


def test_a_slip_makes_no_clock(club):
    assert "hors du temps" in club.play(GM, "!horloge hors du temp")[0]
    assert club.campaign.clocks.count() == 1


def test_the_gm_is_told_whether_what_is_used_is_there(club):
    club.hero("Bram")
    club.play(GM, "!donne 3 fioles à Bram")
    club.play("Bram", "!utilise fiole\n!utilise grappin")
    gm = page(club, "index")
    assert ("l'inventaire : 3." in gm.text, "pas cet objet" in gm.text) == (True, True)
    assert [each.text for each in gm.page.select(".item summary")] == ["Rendre cet arbitrage"]


@pytest.mark.parametrize(
    ("field", "typed", "warning"),
    [("applies_to", "esquiv", "« esquive »"), ("cures", "poison", ": empoisonné.")],
)
def test_a_list_that_would_do_nothing_draws_a_warning(club, field, typed, warning):
    listing(club, conditions=[POISON])
    row = {"lists__items__new0__name": "fiole", f"lists__items__new0__{field}": typed}
    assert warning in page(club, "lists").press("Enregistrer", **row).text


def test_only_a_co_gm_is_told_that_the_forms_are_reserved(club):
    told = ["Seul un MJ" in page(club, "scenes", sees_secrets=sees).text for sees in (True, False)]
    assert told == [False, True]


def test_a_wounded_traveller_is_warned_whether_or_not_they_say_where_to(story_club):
    story_club.hero("Bram", {"hp": 2})
    [plain], [purposeful] = (story_club.play("Bram", each) for each in ("!voyage", "!voyage vers Bree"))
    assert "repos" in (warning := plain.splitlines()[-1])
    assert purposeful.splitlines()[-1] == warning
