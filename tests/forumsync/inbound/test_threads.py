import pytest
from django.utils import timezone

from conteur.demo.forum.board import Member
from forumsync.leases import lease
from forumsync.models import Thread
from tests.forumsync.practice_thread import due_threads
from tests.practice import Captcha, Drop, Status


def authors(adopted):
    return list(adopted.thread.posts.values_list("author_name", "author_id"))[1:]


def seconds_to_next_read(adopted):
    return pytest.approx((adopted.thread.next_read_at - timezone.now()).total_seconds(), abs=30)


def test_posts_older_than_the_adoption_are_stored_but_not_played(adopted):
    adopted.say("Avant")
    adopted.read()
    adopted.say("Après")
    adopted.read()
    assert (adopted.thread.posts.count(), adopted.played()) == (3, ["Après"])
    assert adopted.thread.title == "Le Vieux Pont"


def test_an_edit_to_an_old_post_is_not_played(game):
    game.board.edit_post(game.topic.posts[0], "!attaque")
    game.read()
    assert game.played() == []


def test_the_gm_can_pick_an_earlier_start(adopted):
    first, _ = adopted.say("Un"), adopted.say("Deux")
    adopted.thread.store(starts_after=first.id)
    adopted.read()
    assert adopted.played() == ["Deux"]
    adopted.thread.store(starts_after=0)
    assert adopted.played() == ["La brume monte de la rivière.", "Un", "Deux"]


def test_the_bot_s_own_posts_are_not_played(game):
    game.say("!attaque", game.practice.bot)
    game.read()
    assert game.played() == []


def test_a_guest_has_a_name_and_no_number(game):
    game.say("!passe", Member(-1, "Invité", ""))
    game.read()
    assert authors(game) == [("Invité", "")]


def test_a_forum_with_no_account_is_read_as_a_guest_without_its_advert(adopted):
    adopted.forum.store(bot_username="")
    adopted.read()
    adopted.say("!passe")
    adopted.read()
    assert (adopted.played(), authors(adopted), adopted.requests("POST")) == (
        ["!passe"],
        [("Aldric", "3")],
        [],
    )


def test_a_renamed_member_keeps_their_number_and_edits_nothing(game):
    game.say("!passe")
    game.read()
    game.practice.player.name, game.practice.player.signature = "Aldric II", "!fuis"
    game.board.expire_sessions()
    game.read()
    assert (game.played(), authors(game)) == (["!passe"], [("Aldric II", "3")])


def test_a_renamed_bot_still_knows_its_posts(game):
    game.practice.bot.name = "Arbitre"
    game.say("Round 1", game.practice.bot)
    game.read()
    assert game.played() == []


def test_a_silent_edit_and_a_deletion_each_add_one_version(game):
    post = game.say("!passe")
    game.read()
    game.board.edit_post(post, "!fuis")
    game.read()
    game.read()
    game.board.delete_post(post)
    game.read_twice()
    game.read()
    assert game.played() == ["!passe", "!fuis", None]


@pytest.mark.parametrize("members_only", [False, True])
def test_a_session_that_expired_silently_is_reopened(game, members_only):
    game.topic.members_only = members_only
    game.say("[hide]!passe[/hide]")
    game.say("Round 1", game.practice.bot)
    game.board.expire_sessions()
    assert game.read()
    assert (game.played(), game.requests("POST")) == (["!passe"], ["/login"])


def test_a_post_approved_late_is_found_by_the_daily_recheck(game):
    game.board.page_size = 3
    late = game.board.hold_post(game.topic, game.practice.player, "En retard")
    removed, *_ = game.chat(9)
    game.read()
    game.thread.store(recheck_from=1)
    # One in, one out: the last page has not moved.
    game.board.approve_post(late)
    game.board.delete_post(removed)
    assert len(game.requests_of(game.read)) == 1
    game.wait(days=1)
    game.read_twice()
    assert game.played()[9:] == [None, "En retard"]
    assert len(game.requests_of(game.read)) == 1


def test_polling_slows_as_a_thread_goes_quiet_and_picks_up_again(game):
    waits = []
    for days in (0, 2, 30):
        game.wait(days=days)
        game.read()
        waits.append(seconds_to_next_read(game))
    game.say("Me revoilà")
    game.read()
    assert [*waits, seconds_to_next_read(game)] == [120, 360, 1200, 120]


def test_a_thread_is_due_after_its_interval_unless_locked_or_paused(game):
    assert due_threads() == []
    game.wait(seconds=121)
    assert due_threads() == [game.thread.pk]
    game.forum.store(paused=True)
    assert (due_threads(), game.read(), game.requests()) == ([], False, [])
    game.forum.store(paused=False)
    game.topic.locked = True
    game.read()
    game.wait(days=1)
    assert due_threads() == []


def test_a_thread_is_read_by_one_worker_at_a_time(game):
    game.wait(hours=1)
    with lease(Thread, game.thread.pk, "reading_until"):
        assert (due_threads(), game.read(), game.requests()) == ([], False, [])
        game.wait(minutes=3)
        assert game.read()


@pytest.mark.parametrize(
    ("spoil", "trouble"),
    [
        (lambda game: game.board.topics.clear(), "missing_topic"),
        (lambda game: setattr(game.board, "closed", True), "board_closed"),
        (lambda game: game.practice.inject(Status(200), "GET", "/t"), "not_a_topic"),
        (lambda game: game.practice.inject(Status(403), "GET", "/t"), "forbidden"),
        (lambda game: game.practice.inject(Status(502), "GET", "/t"), "server_error"),
        (lambda game: game.practice.inject(Drop(), "GET", "/t"), "unreachable"),
        (lambda game: game.practice.inject(Captcha(), "GET", "/t"), "captcha"),
        (
            lambda game: (setattr(game.topic, "members_only", True), game.forum.store(bot_username="")),
            "login_required",
        ),
    ],
)
def test_a_page_that_is_no_topic_is_an_error_and_deletes_nothing(game, spoil, trouble, caplog):
    game.say("!passe")
    game.read()
    last_read = game.thread.last_read_at
    spoil(game)
    assert not game.read()
    assert (game.thread.trouble, game.thread.last_read_at, game.played()) == (trouble, last_read, ["!passe"])
    assert f"Thread {game.thread.pk} was not read: {trouble}" in caplog.text


def test_failed_reads_back_off_and_a_success_clears_them(game):
    game.practice.inject(Status(503), "GET", "/t", times=3)
    waits = []
    for _ in range(4):
        game.read()
        waits.append(seconds_to_next_read(game))
    assert waits == [120, 240, 480, 120]
    assert (game.thread.trouble, game.thread.failures) == ("", 0)


def test_the_forum_s_selectors_apply(game):
    game.forum.store(ignore_selector="strong")
    game.say("[b]Fiche du personnage[/b]\n!passe")
    game.read()
    assert game.played() == ["!passe"]
