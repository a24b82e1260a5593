"""What is Discourse's own: whispers, quiet edits, held posts, rate limits and the cap on replies in a row."""

import json
from html import escape

import pytest

from conteur.web_server import serve_wsgi
from forumsync import checks
from forumsync.client import NO_SELECTORS
from forumsync.engines import read_saved
from forumsync.errors import ForumError
from forumsync.inspection import inspect_page
from forumsync.messages import Block, Message
from forumsync.outbound import outbox
from forumsync.sessions import ForumSession
from forumsync.spans import Line, Span
from tests.practice import Drop, Status


def fill_the_row(game):
    posts = [game.queue(f"Nuit {number}") for number in range(3)]
    game.send(*posts)
    return [post.reference for post in posts]


@pytest.mark.parametrize(
    "marks",
    [{"post_type": 2}, {"post_type": 3}, {"post_type": 4}, {"hidden": True}, {"user_deleted": True}],
    ids=str,
)
def test_only_a_regular_post_that_shows_is_played(game, marks):
    game.say("!passe")
    game.practice.marks[game.say("!lance 1d6").id] = marks
    assert game.read(at_deadline=True)
    assert (game.played(), game.thread.posts.count()) == (["!passe"], 2)


def test_a_whole_page_of_whispers_is_gone_past(game):
    for post in game.chat(40):
        game.practice.marks[post.id] = {"post_type": 4}
    game.say("!passe")
    assert game.read()
    game.say("!fuit")
    assert game.read()
    assert game.played() == ["!passe", "!fuit"]


def test_an_edit_that_leaves_no_trace_is_seen(game):
    post = game.say("Il frappe.\n!attaque Gobelin")
    game.read()
    post.text = "Il frappe.\n!attaque Orque"
    game.read()
    assert game.played() == ["Il frappe.\n!attaque Gobelin", "Il frappe.\n!attaque Orque"]


def test_quotes_code_and_struck_orders_are_left_out(game):
    game.say(
        '[quote="MJ, post:1"]\n!fuit\n[/quote]\n> !passe\n\n`!lance 1d4`\n\n~~!fuit~~\n**!attaque Orque**'
    )
    game.read()
    assert game.played() == ["!attaque Orque"]


def test_a_held_post_whose_answer_is_lost_is_not_sent_again(game):
    game.practice.bot.moderated = True
    game.practice.inject(Drop(after=True))
    post = game.queue("Round 1")
    game.send(post)
    game.send_later(post)
    assert (post.status, len(game.board.awaiting_approval)) == ("unsure", 1)


def test_a_rate_limit_is_waited_out(game):
    game.practice.inject(Status(429, retry_after=30))
    post = game.queue("Round 1")
    game.send(post)
    assert (post.trouble, post.doubts) == ("flood", 0)
    assert game.requests_of(lambda: game.send_later(post, seconds=25)) == []
    game.send_later(post, seconds=10)
    assert (post.status, game.references()) == ("sent", [post.reference])


@pytest.mark.parametrize(
    "faults", [[], [None, Drop(after=True)], [None, Status(429, retry_after=5)]], ids=repr
)
def test_past_the_cap_a_post_is_added_to_the_bot_s_last_one(game, faults):
    before = fill_the_row(game)
    for fault in faults:
        game.practice.inject(fault)
    post = game.queue("Round 1")
    game.send(post)
    game.send_later(post)
    assert (post.status, post.remote_id, len(game.topic.posts)) == ("sent", game.topic.last_post.id, 4)
    assert game.references() == [*before, post.reference]


def test_an_edit_that_may_still_arrive_is_left_to_the_gm(game):
    before = fill_the_row(game)
    game.practice.inject(None)
    game.practice.inject(Drop())
    post = game.queue("Round 1")
    game.send(post)
    game.say("Alors ?")
    game.send_later(post)
    assert (post.status, game.references()) == ("unsure", before)


def test_a_post_that_cannot_be_added_leaves_once_someone_has_replied(game):
    fill_the_row(game)
    game.practice.may_edit = False
    post = game.queue("Round 1")
    game.send(post)
    for _ in range(6):
        game.send_later(post)
    assert (post.status, post.trouble) == ("pending", "replies_in_a_row")
    game.wait(seconds=121)
    game.say("Alors ?")
    game.read()
    game.send(post)
    assert (post.status, game.references()[-1]) == ("sent", post.reference)


def test_a_newcomer_s_limits_on_mentions_and_links_are_met(game):
    game.practice.most_mentions, game.board.takes_links = 0, False
    blocks = (
        Block((Line([Span("Aldric", mention="Aldric")]),)),
        Block(("Détails",), link="https://a.invalid/1"),
    )
    post = outbox.queue(game.thread, Message(blocks), "fr")
    game.send(post)
    assert (post.status, game.forum.links) == ("sent", "as_text")
    assert game.topic.last_post.text.startswith("@\u2060Aldric")


def test_a_private_topic_is_read_with_the_key_and_not_without(game):
    game.topic.members_only = True
    assert game.read()
    game.forum.store(bot_username="")
    assert not game.read()
    assert (game.thread.trouble, game.forum.paused) == ("missing_topic", False)


def test_a_name_with_accents_and_a_key_pasted_with_spaces_work(game):
    game.practice.bot.name = game.forum.bot_username = "Maëlle"
    game.forum.bot_password = f" {game.practice.bot.password}\n"
    checks.try_login(game.forum)
    assert game.forum.bot_user_id == str(game.practice.bot.id)


def test_a_key_cannot_add_a_header(game):
    game.forum.bot_password = "key\r\nApi-Username: admin"
    with pytest.raises(ForumError, check=lambda error: error.code == "key_refused"):
        checks.try_login(game.forum)
    assert game.requests() == []


def test_the_key_does_not_follow_a_redirect_to_another_site(game):
    heard = []

    def elsewhere(environ, start_response):
        heard.append([name for name in environ if "API" in name])
        start_response("200 OK", [])
        return [b"{}"]

    class Redirect(Status):
        def strike(self, start_response, closing):
            start_response("302 Found", [("Location", url)])
            return []

    with serve_wsgi(elsewhere) as url:
        game.practice.inject(Redirect(), "GET", "/t")
        assert not game.read()
    assert heard == [[]]


def test_an_address_is_inspected_as_a_guest(game):
    page = inspect_page(f"{game.practice.topic_url}/7?u=aldric")
    assert (page.engine, [post.text for post in page.posts]) == (
        "discourse",
        ["La brume monte de la rivière."],
    )


def test_a_page_saved_before_its_scripts_ran_is_read_from_its_data(game):
    data = ForumSession(game.forum).client.api.http.get(f"{game.practice.url}/t/1.json").body.decode()
    preloaded = escape(json.dumps({"site": "{}", "topic_1": data}))
    holder = f'<div id="data-preloaded" data-preloaded="{preloaded}"></div>'
    page = read_saved(
        f'<link rel="canonical" href="{game.practice.topic_url}">{holder}'.encode(), NO_SELECTORS
    )
    assert [(post.id, post.author, post.author_id) for post in page.posts] == [(1, "Maître du jeu", "1")]
    assert page.address.id == 1
