from datetime import timedelta

import pytest
from django.utils import timezone

from campaign import injuries, log
from campaign.locking import NotLocked
from combat.models import Round
from combat.state import current_fight
from conteur.demo.driver import GM
from forumsync.messages import Block, Message
from forumsync.models import Forum
from referee import fights, processing
from referee.failures import guarded
from referee.models import Failure
from referee.replies import Answer
from referee.scheduler import due_work
from referee.unit_of_work import thread_work, unit_of_work
from rulesets import storage
from rulesets.conditions import Condition
from tests.club import CHAMPION

HELLO = Message((Block(("Bonjour",)),))


def knock_out(hero):
    log.edit_sheet(hero, hero.sheet.model_copy(update={"conditions": (Condition.UNCONSCIOUS,)}), author=GM)


def second_fight(club):
    """In another thread. `club.round` is then this one's."""
    campaign_thread = club.open_thread("La tour", "Une porte grince.")
    sides = {"a": {club.hero("Brune", CHAMPION): 1}, "b": {club.campaign.creatures.get(): 1}}
    club.encounter = club.prepare("La tour", sides)
    fights.start(club.encounter, campaign_thread, GM)
    club.run(campaign_thread)
    return campaign_thread


@pytest.mark.parametrize("change", [knock_out, lambda hero: injuries.add(hero, "hp", author=GM)])
def test_a_sheet_cannot_be_changed_outside_a_unit_of_work(club, change):
    hero = club.hero("Aldric")
    with pytest.raises(NotLocked):
        change(hero)
    assert club["Aldric"].sheet == club.hero("Bram").sheet


def test_a_round_stops_waiting_for_a_fighter_whose_sheet_was_changed(club):
    club.fight(club.hero("Aldric", CHAMPION), club.hero("Brune", CHAMPION))
    assert club.play("Aldric", "!attaque Gobelin") == []
    with unit_of_work(club.campaign):
        knock_out(club["Brune"])
    assert club.round.due
    assert club.run()[0].startswith("Round 1 ·")


def test_a_round_is_loaded_once_and_follows_a_sheet_that_changes_meanwhile(club):
    club.fight()
    with thread_work(club.campaign_thread) as work:
        round_ = work.round_in(club.campaign_thread)
        assert work.round_in(club.campaign_thread) is round_
        assert current_fight(round_) is current_fight(round_)
        knock_out(club["Aldric"])
        assert not current_fight(round_).fighters["aldric"].standing


def test_a_whole_round_reads_three_stored_fights(club, monkeypatch):
    """Its start, its end and the next one's start."""
    club.fight()
    loads, load_fight = [], storage.load_fight
    monkeypatch.setattr(storage, "load_fight", lambda *given: loads.append(1) or load_fight(*given))
    assert club.play("Aldric", "!attaque Gobelin")[0].startswith("Round 1 ·")
    assert len(loads) == 3


def test_replies_go_out_before_any_post_and_at_the_end(club):
    with unit_of_work(club.campaign) as work:
        work.replies.append(Answer(club.campaign_thread, "Aldric", "Un."))
        with unit_of_work(club.campaign) as inner:
            inner.post(club.campaign_thread, HELLO)
            inner.replies.append(Answer(club.campaign_thread, "Aldric", "Deux."))
        work.replies.append(Answer(club.campaign_thread, "Aldric", "Trois."))
    assert club.run() == ["Pour Aldric :\nUn.", "Bonjour", "Pour Aldric :\nDeux.\nTrois."]


def test_an_item_that_fails_leaves_nothing_and_keeps_the_replies_before_it(club):
    club.fight()
    aside = []
    with unit_of_work(club.campaign) as work:
        work.replies.append(Answer(club.campaign_thread, "Aldric", "Un."))
        with work.item(set_aside=aside.append):
            work.post(club.campaign_thread, HELLO)
            work.round_in(club.campaign_thread).narration = "Jamais."
            knock_out(club["Aldric"])
            raise ZeroDivisionError
        assert work.round_in(club.campaign_thread).narration == ""
    assert ([type(error) for error in aside], club["Aldric"].sheet.conditions) == ([ZeroDivisionError], ())
    assert club.run() == ["Pour Aldric :\nUn."]


def test_a_fight_that_cannot_be_scheduled_holds_up_no_other_and_the_gm_is_told(club):
    club.fight()
    Round.objects.filter(pk=club.round.pk).update(stored_start={"format": 1, "data": {}})
    second_fight(club)
    fights.set_holiday(club.campaign, True)
    assert club.round.deadline_at is None
    with guarded("thread", club.campaign_thread.thread_id):
        processing.process_thread(club.campaign_thread.thread_id)
    assert Failure.objects.get().thread == club.campaign_thread.thread


def test_late_fights_played_by_hand_do_not_keep_waking_each_other(club):
    club.fight()
    threads = [club.campaign_thread, second_fight(club)]
    Forum.objects.update(reads_by_hand=True)
    club.traveller.shift(timedelta(days=30))
    for campaign_thread in threads:
        processing.process_thread(campaign_thread.thread_id)
    fights.end_absence(club["Aldric"])
    assert not Round.objects.filter(wake_at__lte=timezone.now()).exists()
    assert due_work().threads == []
