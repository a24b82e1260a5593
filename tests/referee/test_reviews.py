"""Held rounds, rulings, the GM's changes, and undo."""

import pytest

from campaign import injuries, log
from campaign.errors import NotAllowed
from campaign.models import Entry
from combat import participants, retakes
from combat.models import Encounter, Round
from conteur.demo.driver import GM
from forumsync.models import OutgoingPost
from referee import fights, reviews
from referee.unit_of_work import unit_of_work
from rulesets.combat.amendments import Amendment
from rulesets.conditions import Condition
from tests.club import CHAMPION
from tests.factories import sheet_for

pytestmark = pytest.mark.slow

HELD = "Le gué\nRound 1 : en attente du MJ."


@pytest.fixture
def held(club):
    club.campaign.review = True
    club.campaign.save()
    club.fight()
    assert club.play("Aldric", "!attaque Gobelin") == [HELD]
    return club


@pytest.fixture
def played(club):
    club.fight()
    [club.report] = club.play("Aldric", "!attaque Gobelin")
    return club


def undo(club, **options):
    fights.undo(club.encounter, retakes.undoable(club.encounter), author=GM, **options)
    return club.run()


def test_a_held_round_touches_nothing_and_shows_nothing(held):
    assert (held["Gobelin"].sheet.hp, held.campaign.entries.filter(kind=Entry.Kind.ROUND).count()) == (100, 0)
    [status] = held.play("Aldric", "!état")
    assert status.endswith("Gobelin : indemne\nRound 1 : en attente du MJ.")
    assert held.wait(days=30) == []


def test_the_gm_adds_narration_and_approves_from_the_thread(held):
    reviews.narrate(held.round, "La lame siffle.\n!fuis")
    [report] = held.play(GM, "!valide")
    assert report.startswith("Round 1 · Le gué\nLa lame siffle.\ncf. !fuis\n\nAldric attaque")
    assert held["Gobelin"].sheet.hp == 93


def test_a_second_click_approves_nothing_more(held):
    seen = held.round
    reviews.approve(seen, GM)
    held.run()
    held.play("Aldric", "!attaque Gobelin")
    with pytest.raises(NotAllowed):
        reviews.approve(seen, GM)
    assert held.round.status == Round.Status.HELD


def test_orders_are_frozen_while_a_round_is_held(held):
    order, drafted = held.last, held.round.stored_events
    [answer] = held.play("Aldric", "!fuis")
    assert "attend le MJ" in answer
    assert held.edit(order, "!passe") == []
    assert held.round.stored_events == drafted
    assert held.campaign.notices.get().text == "!passe"


def test_a_change_of_outcome_is_shown_as_the_gm_s_and_keeps_the_dice(held):
    dice = held.round.dice
    reviews.amend(held.round, [Amendment(held["Gobelin"].key, "hp", -4, gain=Condition.PRONE)])
    assert held.round.dice == dice
    [report] = held.play(GM, "!valide")
    assert report.count("Modifié par le MJ") == 2
    assert (held["Gobelin"].sheet.hp, held["Gobelin"].injuries.values_list("amount", "left").get()) == (
        97,
        (3, 3),
    )


def test_an_impossible_change_is_refused_and_leaves_the_draft(held):
    drafted = held.round.stored_events
    with pytest.raises(NotAllowed):
        reviews.amend(held.round, [Amendment(held["Gobelin"].key, "hp", -50)])
    assert (held.round.stored_events, held.round.amendments) == (drafted, [])


def test_a_sheet_edited_during_the_review_is_never_overwritten(held):
    with unit_of_work(held.campaign):
        log.edit_sheet(held["Aldric"], sheet_for(held.campaign, **CHAMPION | {"force": 9}), author=GM)
    assert reviews.approve(held.round, GM) is False
    assert reviews.approve(held.round, GM) is True
    assert (held["Aldric"].sheet.force, held["Gobelin"].sheet.hp) == (9, 86)


def test_reopening_starts_a_take_with_new_dice_that_the_report_counts(held):
    dice = held.round.dice
    reviews.reopen(held.round, reason="Mauvaise cible.")
    [correction] = held.run()
    assert "Le MJ fait rejouer le round 1, avec de nouveaux dés.\nMauvaise cible." in correction
    held.play("Aldric", "!attaque Gobelin")
    assert held.round.dice != dice
    [report] = held.play(GM, "!valide")
    assert report.startswith("Round 1, prise 2")


def test_what_the_rules_leave_open_waits_for_a_ruling_and_keeps_the_other_dice(club):
    club.fight()
    assert club.play("Aldric", "!action renverse le tonneau") == [HELD]
    goblin_s = club.round.dice
    [refusal] = club.play(GM, "!valide")
    assert "arbitrage" in refusal
    [report] = club.play(GM, "!arbitre Aldric oui, sur Gobelin, dégâts 5 : le tonneau roule.")
    assert "le tonneau roule" in report
    assert club["Gobelin"].sheet.hp == 95
    assert club.encounter.rounds.get(number=1).dice == goblin_s


def test_a_player_character_s_death_is_always_held_and_can_be_spared(tiers_age_club):
    club = tiers_age_club
    hero = club.hero(
        "Aldric", {"ticked": {"fatigue": 4, "light": 3, "grave": 2}, "skills": {"endurance": 10}}
    )
    club.fight(hero, foe={"skills": {"melee": 30}})
    assert club.play("Aldric", "!passe") == [HELD]
    assert club.round.end.fighters["aldric"].has(Condition.DEAD)
    reviews.amend(club.round, [Amendment("aldric", lose=Condition.DEAD, gain=Condition.UNCONSCIOUS)])
    [report] = club.play(GM, "!valide")
    assert "Modifié par le MJ : Aldric n'est plus mort." in report
    assert club["Aldric"].sheet.conditions == (Condition.UNCONSCIOUS,)


def test_a_mutilation_is_always_held(club):
    hero = club.hero("Aldric", {"max_hp": 10, "hp": 1, "conditions": []})
    club.fight(hero, club.hero("Brune"))
    club.play(GM, "!impose Aldric ligoté\n!Gobelin: achève Aldric")
    club.play("Aldric", "!passe")
    assert club.play("Brune", "!passe") == [HELD]
    assert club.round.end.fighters["aldric"].injuries[0].mutilation


def test_an_objection_goes_before_the_gm_with_its_round(played):
    [answer] = played.play("Aldric", "!conteste j'avais un bonus")
    notice = played.campaign.notices.get()
    assert (notice.text, notice.round.number, "transmise au MJ" in answer) == ("j'avais un bonus", 1, True)


def test_undo_restores_sheets_injuries_and_fight_and_keeps_both_versions(club):
    club.fight()
    club.play("Aldric", "!attaque Gobelin")
    before = {each.pk: each.stored_sheet for each in club.campaign.characters.all()}, club.round.stored_start
    club.play("Aldric", "!attaque Gobelin")
    [correction] = undo(club, reason="Aldric était désarmé.")
    assert "Le MJ a annulé le round 2 : son compte rendu ne compte plus" in correction
    assert (
        {each.pk: each.stored_sheet for each in club.campaign.characters.all()},
        club.round.stored_start,
    ) == before
    assert list(club["Gobelin"].injuries.values_list("left", "undone")) == [(7, False), (0, True)]
    undone = club.encounter.rounds.get(number=2, take=1)
    assert (undone.status, undone.entry.undoing.by.author) == (Round.Status.UNDONE, GM)
    [report] = club.play("Aldric", "!attaque Gobelin")
    assert report.startswith("Round 2, prise 2")


def test_rounds_can_be_undone_one_after_the_other(played):
    played.play("Aldric", "!attaque Gobelin")
    undo(played)
    undo(played)
    assert (played.round.number, played["Gobelin"].sheet.hp, retakes.undoable(played.encounter)) == (
        1,
        100,
        None,
    )


def test_undo_can_keep_the_orders(played):
    _, report = undo(played, keep_orders=True)
    assert report.startswith("Round 1, prise 2 · Le gué\nAldric attaque Gobelin")


def test_after_an_undo_a_player_can_edit_their_post_instead_of_posting_again(played):
    undo(played)
    [report] = played.edit(played.last, "!passe")
    assert report.startswith("Round 1, prise 2")


def test_an_unsent_report_is_cancelled_rather_than_retracted(club):
    club.fight()
    club.board.flood_seconds = 3600
    club.play("Aldric", "!attaque Gobelin")
    fights.undo(club.encounter, retakes.undoable(club.encounter), author=GM)
    [correction] = club.wait(hours=2)
    assert "fait rejouer le round 1" in correction
    assert OutgoingPost.objects.filter(status=OutgoingPost.Status.CANCELLED).count() == 1


def test_a_second_click_undoes_nothing_more(played):
    played.play("Aldric", "!attaque Gobelin")
    seen = retakes.undoable(played.encounter)
    fights.undo(played.encounter, seen, author=GM)
    with pytest.raises(NotAllowed, match="dernier round"):
        fights.undo(played.encounter, seen, author=GM)


def test_undo_is_refused_with_the_reason_where_something_depends_on_the_round(played):
    played.play("Aldric", "!jet 1d6")
    with unit_of_work(played.campaign):
        injuries.add(played["Aldric"], "hp", 3, author=GM)
    with pytest.raises(NotAllowed, match=r"Aldric \(blessure modifiée par le MJ, jour 1\)"):
        undo(played)
    assert played.round.number == 2


def test_the_last_round_of_a_fight_that_has_ended_can_be_undone_until_it_is_closed(club):
    club.fight(foe={"max_hp": 1})
    club.play("Aldric", "!attaque Gobelin")
    undo(club)
    assert (club.round.number, club["Aldric"].participations.get().engaged) == (1, True)
    club.play(GM, "!Gobelin: abandonne\n!Aldric: passe")
    [closing] = club.play(GM, "!fin")
    assert f"Graine : {club.encounter.seed}" in closing
    with pytest.raises(NotAllowed, match="clos"):
        fights.undo(club.encounter, club.encounter.rounds.last().entry, author=GM)


def test_ending_a_fight_by_mistake_can_be_undone(played):
    assert played.play(GM, "!fin") == ["Le gué\nLe MJ met fin au combat."]
    [correction] = undo(played)
    assert "Le MJ relance le combat." in correction
    assert (played.round.number, played.round.take, played["Gobelin"].sheet.hp) == (2, 1, 93)


def test_a_fight_closes_by_itself_a_week_after_its_end(played):
    played.play(GM, "!fin")
    for days, status in (
        (6, Encounter.Status.ENDED),
        (2, Encounter.Status.CLOSED),
        (1, Encounter.Status.CLOSED),
    ):
        played.wait(days=days)
        fights.close_if_due(played.encounter)
        assert played.encounter.status == status
    assert played["Gobelin"].retired


def test_fighters_can_join_and_are_waited_for(played):
    brune = played.encounter.participants.create(character=played.hero("Brune", gender="f"), side="Héros")
    goblins = participants.add_creatures(played.encounter, played.campaign.creatures.get(), 2, "Gobelins")
    fights.join(played.encounter, [brune, *goblins], GM)
    [news] = played.run()
    assert "Brune, Gobelin 1 et Gobelin 2 rejoignent le combat." in news
    assert played.play("Aldric", "!attaque Gobelin 2") == []
    [report] = played.play("Brune", "!fuis")
    assert "Gobelin 1 attaque" in report
