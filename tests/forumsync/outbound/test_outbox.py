from forumsync.adoption import adopt_topic
from forumsync.leases import lease
from forumsync.models import Forum
from forumsync.outbound import outbox
from tests.forumsync.practice_thread import message
from tests.practice import Status


def test_posts_go_out_in_order_each_with_its_reference(game, caplog):
    caplog.set_level("INFO")
    posts = [game.queue(f"Round {number}") for number in (1, 2, 3)]
    assert (outbox.forums_with_due_posts(), posts[2].parts.last().remote_id) == ([game.forum.pk], None)
    game.send(*posts)
    game.send()
    assert (game.published(), outbox.forums_with_due_posts()) == (["Round 1", "Round 2", "Round 3"], [])
    last = game.topic.last_post
    assert last.text.endswith(f"[size=10]réf. {posts[2].reference}[/size]")
    assert (posts[2].parts.last().remote_id, posts[2].permalink) == (
        4,
        game.practice.url + game.board.permalink(last),
    )
    assert f"Thread {game.thread.pk}, post {posts[2].reference}: sent as #4" in caplog.text


def test_a_board_that_confirms_with_a_page_gives_the_post_s_number_too(game):
    game.board.confirm_posts = True
    post = game.queue("Round 1")
    game.send(post)
    assert (post.status, post.remote_id, game.published()) == ("sent", 2, ["Round 1"])


def test_a_post_that_waits_holds_back_its_own_thread_alone(game):
    other = game.board.add_topic("Autre", game.practice.gm, "…")
    game.queue("Round 1")
    game.queue("Round 2")
    outbox.queue(adopt_topic(game.practice.url + other.path), message("Ailleurs"), "fr")
    game.practice.inject(Status(500), "GET", "/post")
    game.send()
    assert (game.published(), len(other.posts)) == ([], 2)
    game.send_later()
    assert game.published() == ["Round 1", "Round 2"]


def test_one_worker_at_a_time_sends_to_a_forum(game):
    game.queue("Round 1")
    with lease(Forum, game.forum.pk, "sending_until"):
        game.send()
        assert (outbox.forums_with_due_posts(), game.requests()) == ([], [])


def test_a_worker_leaves_a_long_queue_to_the_next_call(game, monkeypatch):
    game.queue("Round 1")
    game.queue("Round 2")
    game.practice.inject(lambda: monkeypatch.setattr(outbox, "LONGEST_RUN", 0))
    game.send()
    assert (game.published(), outbox.forums_with_due_posts()) == (["Round 1"], [game.forum.pk])


def test_only_an_unsent_post_can_be_cancelled(game):
    first, second = game.queue("Round 1"), game.queue("Round 2")
    assert outbox.cancel(first)
    game.send()
    assert (outbox.cancel(second), second.status, game.published()) == (False, "sent", ["Round 2"])


def test_the_gm_s_buttons_do_nothing_to_a_post_that_is_not_waiting_for_them(game):
    post = game.queue("Round 1")
    assert not outbox.confirm_sent(post)
    game.send()
    assert (outbox.send_again(post), post.status) == (False, "sent")


def test_the_hourly_cap_stops_a_runaway(game):
    game.forum.store(hourly_cap=2)
    posts = [game.queue(f"Round {number}") for number in range(5)]
    game.send(*posts)
    assert (len(game.published()), posts[2].trouble) == (2, "hourly_cap")
    game.send_later(seconds=3500)
    assert len(game.published()) == 2
    game.send_later(seconds=101)
    assert len(game.published()) == 4
    assert outbox.cancel(posts[4])


def test_a_cap_of_zero_is_no_cap(game):
    game.forum.store(hourly_cap=0)
    game.queue("Round 1")
    game.send()
    assert game.published() == ["Round 1"]


def test_a_post_waits_for_the_gm_where_the_bot_has_no_account(adopted):
    adopted.forum.store(bot_username="")
    post = adopted.queue("Round 1")
    assert (post.status, outbox.forums_with_due_posts()) == ("by_hand", [])
    adopted.read()
    pasted = adopted.say(
        f"Round 1\n[size=10]réf. {post.reference}[/size]\n!Orque: passe", adopted.practice.gm
    )
    adopted.say(f"Je recopie : réf. {post.reference}")
    adopted.read()
    post.refresh_from_db()
    assert (post.status, post.parts.last().remote_id, adopted.requests("POST")) == ("sent", pasted.id, [])
    assert adopted.played()[0].endswith("!Orque: passe")


def test_a_post_that_the_gm_confirmed_gets_its_number_from_the_next_poll(game):
    game.forum.store(posts_by_hand=True)
    post = game.queue("Round 1")
    assert outbox.confirm_sent(post)
    pasted = game.say(f"réf. {post.reference}", game.practice.gm)
    game.read()
    assert post.parts.last().remote_id == pasted.id


def test_switching_to_posting_by_hand_and_back_loses_nothing(game):
    post = game.queue("Round 1")
    game.forum.store(posts_by_hand=True)
    game.send(post)
    assert (post.status, game.requests()) == ("by_hand", [])
    game.forum.store(posts_by_hand=False)
    assert outbox.send_again(post)
    game.send()
    assert game.published() == ["Round 1"]
