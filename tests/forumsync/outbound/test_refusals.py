import pytest

from forumsync.outbound import outbox
from forumsync.outbound.delivery import MAX_REFUSALS
from tests.forumsync.practice_thread import due_threads
from tests.practice import Captcha, FormAgain, Notice, Status


def test_a_flood_wait_is_sat_out_by_the_whole_forum(game):
    game.board.flood_seconds = 60
    _, second = game.queue("Round 1"), game.queue("Round 2")
    game.send(second)
    assert (second.status, second.trouble) == ("pending", "flood")
    assert game.requests_of(lambda: game.send_later(seconds=45)) == []
    game.send_later(seconds=16)
    assert game.published() == ["Round 1", "Round 2"]


def spoil_the_token(game):
    for session in game.board.sessions.values():
        session.auth = ["a", "b"]


@pytest.mark.parametrize(
    "meanwhile",
    [spoil_the_token, lambda game: game.say("Plus rapide"), lambda game: game.board.expire_sessions()],
    ids=["stale token", "post meanwhile", "session lost"],
)
def test_a_form_gone_stale_is_fetched_again_at_once(game, meanwhile):
    game.practice.inject(lambda: meanwhile(game))
    game.send(game.queue("Round 1"))
    assert (game.published(), len(game.requests("POST", "/post"))) == (["Round 1"], 2)


def test_a_bot_that_is_always_overtaken_backs_off(game):
    game.practice.inject(lambda: game.say("Plus rapide"), times=3)
    post = game.queue("Round 1")
    game.send(post)
    assert (post.status, post.trouble, game.published()) == ("pending", "posted_meanwhile", [])


@pytest.mark.parametrize("when", ["GET", "POST"])
@pytest.mark.parametrize(
    ("what", "flag", "trouble"),
    [("topic", "locked", "locked"), ("bot", "muted", "forbidden"), ("board", "closed", "board_closed")],
)
def test_a_closed_door_is_named_and_the_post_goes_out_once_it_opens(game, what, flag, trouble, when, caplog):
    door = getattr(game.practice, what)
    game.practice.inject(lambda: setattr(door, flag, True), when)
    post = game.queue("Round 1")
    game.send(post)
    assert (post.trouble, game.forum.paused, outbox.forums_with_due_posts()) == (trouble, False, [])
    assert f"Thread {game.thread.pk}, post {post.reference}: {trouble}" in caplog.text
    setattr(door, flag, False)
    game.send_later(post)
    assert (post.status, post.trouble, game.published()) == ("sent", "", ["Round 1"])


def test_a_post_that_gets_through_restarts_the_polls_of_a_locked_thread(game):
    game.thread.store(locked=True)
    game.send_later(game.queue("Round 1"))
    assert due_threads() == [game.thread.pk]


def test_a_post_held_for_approval_is_not_sent_again_and_is_published_once_approved(game):
    game.practice.bot.moderated = True
    first, second = game.queue("Round 1"), game.queue("Round 2")
    game.send()
    game.send_later(first)
    assert (first.status, first.remote_id, len(game.board.awaiting_approval)) == ("held", None, 2)
    assert not outbox.cancel(first)
    game.board.approve_post(game.board.awaiting_approval[0])
    game.read()
    game.send(first, second)
    assert (first.status, first.remote_id, second.status) == ("sent", 2, "held")


def test_a_captcha_is_never_retried(game):
    game.practice.inject(Captcha())
    game.send(game.queue("Round 1"))
    game.send_later()
    assert (game.forum.paused, game.forum.trouble, game.requests("POST")) == (True, "captcha", ["/post"])


def test_a_post_that_the_forum_keeps_refusing_goes_to_the_gm(game):
    game.practice.inject(Notice("Ces caractères sont interdits."), times=MAX_REFUSALS)
    post = game.queue("Round 1")
    for _ in range(MAX_REFUSALS + 1):
        game.send_later(post)
    assert (post.status, post.trouble_detail) == ("refused", "Ces caractères sont interdits.")
    assert game.published() == []
    assert outbox.send_again(post)
    game.send()
    assert game.published() == ["Round 1"]


def test_failures_back_off(game):
    game.practice.inject(Status(503), "GET", "/post", times=3)
    game.send(game.queue("Round 1"))
    tried = [bool(game.requests_of(lambda s=s: game.send_later(seconds=s))) for s in (2, 4, 7, 4, 17, 4)]
    assert (tried, game.published()) == ([False, True] * 3, ["Round 1"])


@pytest.mark.parametrize("box", ["", "Vous ne pouvez pas écrire ce mot."])
def test_a_form_that_comes_back_while_nobody_has_posted_is_a_refusal(game, box):
    game.practice.inject(FormAgain(box), times=10)
    post = game.queue("Round 1")
    for _ in range(MAX_REFUSALS + 1):
        game.send_later(post)
    assert (post.status, post.trouble, post.trouble_detail) == ("refused", "refused", box)
    assert len(game.requests("POST")) == MAX_REFUSALS


def test_a_post_made_meanwhile_is_known_in_any_words(game):
    game.practice.inject(FormAgain("Alguien se ha adelantado."))
    game.practice.inject(lambda: None, "GET", "/post")
    game.practice.inject(lambda: game.say("Plus rapide"), "GET", "/post")
    game.send(game.queue("Round 1"))
    assert game.published() == ["Round 1"]


def test_a_form_that_comes_back_although_the_post_was_stored_sends_no_second_one(game):
    game.practice.inject(FormAgain("Trop de liens.", after=True))
    game.send(post := game.queue("Round 1"))
    assert (post.status, game.published()) == ("sent", ["Round 1"])


def test_an_answer_that_is_not_understood_is_shown_to_the_gm(game):
    game.practice.inject(Notice("Le dragon dort."))
    game.send(post := game.queue("Round 1"))
    assert (post.status, post.trouble_detail) == ("unsure", "Le dragon dort.")


def test_a_bot_with_a_moderator_s_rights_waits_for_a_locked_topic(game):
    game.practice.bot.staff = game.topic.locked = True
    game.send(post := game.queue("Round 1"))
    assert (post.trouble, game.requests("POST")) == ("locked", [])
    game.topic.locked = False
    game.send_later()
    assert game.published() == ["Round 1"]
