"""A sheet's form saves only what was changed in it, and a gauge follows its maximum."""

import pytest

from campaign import log
from conteur.dashboard.record_edits import laid_over
from tests.factories import CampaignFactory, CharacterFactory, CreatureFactory, sheet_for
from tests.ledgers import assert_sheets_agree_with_the_log
from tests.visitor import Visitor, gm_of

pytestmark = pytest.mark.django_db


def saved_from_two_tabs(row, first, second):
    gm = gm_of(row.campaign).open(row)
    Visitor(gm.user).open(row).press("Enregistrer", **first)
    assert "enregistré" in gm.press("Enregistrer", **second).text
    row.refresh_from_db()
    return row


@pytest.mark.parametrize("factory", [CharacterFactory, CreatureFactory])
def test_an_older_tab_keeps_what_another_changed_in_a_column_a_table_or_a_row(factory):
    row = saved_from_two_tabs(
        factory(),
        {"name": "Brune", "sheet__skills__melee": "3", "sheet__weapons__0__damage": "2d6"},
        {"notes": "Boite.", "sheet__skills__dodge": "1", "sheet__weapons__0__hands": "2"},
    )
    [sword] = row.sheet.weapons
    assert (row.name, row.notes, row.sheet.skills) == ("Brune", "Boite.", {"melee": 3, "dodge": 1})
    assert (str(sword.damage), sword.hands) == ("2d6", 2)


@pytest.mark.parametrize(
    ("typed", "current", "result"),
    [("abc", "abd", "abcd"), ("b", "abb", "bb"), ("abc", "b", "bc"), ("abc", "abc", "abc"), ("b", "b", "b")],
)
def test_a_plain_list_takes_what_each_side_added_or_removed(typed, current, result):
    assert laid_over(list("ab"), list(typed), list(current)) == list(result)


@pytest.mark.parametrize(
    ("shown", "meanwhile", "top", "left"),
    [(20, 20, 12, 12), (15, 15, 12, 12), (8, 8, 12, 8), (20, 5, 12, 5), (20, 5, 30, 15), (8, 20, 12, 12)],
)
def test_hit_points_follow_a_maximum_that_moves(shown, meanwhile, top, left):
    hero = CharacterFactory(sheet={"hp": shown})
    gm = gm_of(hero.campaign).open(hero)
    with log.locked(hero.campaign):
        log.edit_sheet(hero, sheet_for(hero.campaign, hp=meanwhile), author="")
    gm.press("Enregistrer", sheet__max_hp=str(top))
    hero.refresh_from_db()
    assert (hero.sheet.hp, hero.sheet.max_hp) == (left, top)
    assert_sheets_agree_with_the_log(hero.campaign)


def test_ticks_follow_a_row_of_boxes_that_shrinks():
    hero = CharacterFactory(campaign=CampaignFactory(ruleset="tiers-age"), sheet={"ticked": {"light": 2}})
    saved_from_two_tabs(hero, {"sheet__ticked__fatigue": "1"}, {"sheet__boxes__light": "1"})
    assert (hero.sheet.boxes.light, hero.sheet.ticked.light, hero.sheet.ticked.fatigue) == (1, 1, 1)


def test_the_gm_s_notes_are_not_replaced_unseen():
    character = CharacterFactory()
    older = gm_of(character.campaign).open(character)
    Visitor(older.user).open(character).press("Enregistrer", notes="Boite.")
    assert "« Boite. »" in older.press("Enregistrer", notes="Louche.").text
    character.refresh_from_db()
    assert character.notes == "Boite."
