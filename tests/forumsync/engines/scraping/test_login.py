import pytest

from forumsync import checks
from forumsync.adoption import adopt_topic
from forumsync.client import Selectors
from forumsync.errors import ForumError
from forumsync.inbound.threads import read_thread
from forumsync.leases import lease
from forumsync.models import Forum, PostVersion
from forumsync.outbound import outbox
from tests.forumsync.practice_thread import due_threads
from tests.practice import BOT_PASSWORD, Captcha, Status


def trouble_of(check, *arguments):
    with pytest.raises(ForumError) as refusal:
        check(*arguments)
    return refusal.value.code


def test_the_session_is_kept_between_visits(adopted):
    adopted.read()
    adopted.send(adopted.queue("Round 1"))
    adopted.read()
    assert (adopted.requests("POST", "/login"), adopted.forum.bot_user_id) == (["/login"], "2")


@pytest.mark.parametrize(
    ("trouble", "advice"), [("password_refused", "mot de passe"), ("captcha", "résolvez-le")]
)
def test_a_refused_login_is_never_retried_and_pauses_the_forum(adopted, trouble, advice, settings):
    settings.LANGUAGE_CODE = "fr"
    if trouble == "captcha":
        adopted.practice.inject(Captcha(), path="/login")
    else:
        adopted.practice.bot.password = "changé"
    other = adopt_topic(
        adopted.practice.url + adopted.board.add_topic("Autre", adopted.practice.gm, "…").path
    )
    post = adopted.queue("Round 1")
    adopted.read()
    read_thread(other.pk)
    adopted.send_later()
    assert (adopted.requests("POST"), due_threads(), outbox.forums_with_due_posts()) == (["/login"], [], [])
    assert (adopted.forum.paused, adopted.forum.trouble) == (True, trouble)
    assert advice in adopted.forum.trouble_text
    adopted.practice.bot.password = BOT_PASSWORD
    checks.resume(adopted.forum)
    adopted.send(post)
    assert (post.status, adopted.forum.trouble, len(due_threads())) == ("sent", "", 2)


def test_an_outage_during_the_login_does_not_pause_the_forum(adopted):
    adopted.practice.inject(Status(503), path="/login")
    assert (adopted.read(), adopted.forum.paused, adopted.read()) == (False, False, True)


def test_a_worker_does_not_wait_for_another_s_login(adopted):
    with lease(Forum, adopted.forum.pk, "logging_in_until"):
        assert not adopted.read()
    assert (adopted.requests("POST"), adopted.thread.trouble) == ([], "")


def test_a_new_secret_key_pauses_the_forum_without_sending_anything(game, settings):
    settings.SECRET_KEY = "another"
    game.read()
    assert (game.forum.paused, game.forum.trouble, game.requests("POST")) == (True, "password_lost", [])


def test_trying_the_login_sends_the_password_once_even_with_a_session_open(game):
    game.practice.bot.password = "changé"
    assert trouble_of(checks.try_login, game.forum) == "password_refused"
    assert (game.requests("POST"), game.forum.paused) == (["/login"], True)


def test_a_login_can_be_tried_on_a_paused_forum_and_its_session_is_kept(adopted):
    adopted.forum.store(paused=True)
    checks.try_login(adopted.forum)
    checks.resume(adopted.forum)
    adopted.read()
    assert (adopted.requests("POST"), adopted.forum.bot_user_id) == (["/login"], "2")


@pytest.mark.parametrize(
    ("change", "trouble"), [({"bot_username": ""}, "no_account"), ({"reads_by_hand": True}, "by_hand")]
)
def test_no_login_is_tried_without_an_account_or_where_bots_are_unwelcome(adopted, change, trouble):
    adopted.forum.store(**change)
    assert (trouble_of(checks.try_login, adopted.forum), adopted.requests()) == (trouble, [])


def test_a_preview_shows_what_selectors_read_and_stores_nothing(adopted):
    adopted.say("[b]Fiche[/b]\n!passe")
    page = checks.preview(adopted.thread, Selectors(ignore="strong"))
    assert (page.posts[-1].text, PostVersion.objects.count()) == ("!passe", 0)
    assert trouble_of(checks.preview, adopted.thread, Selectors(post=".nulle-part")) == "bad_selector"
    adopted.thread.refresh_from_db()
    assert (adopted.thread.last_read_at, adopted.thread.trouble) == (None, "")


def test_resuming_polls_a_thread_that_was_locked(game):
    game.thread.store(locked=True)
    checks.resume(game.forum)
    assert due_threads() == [game.thread.pk]
