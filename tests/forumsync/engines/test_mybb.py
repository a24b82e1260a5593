"""What is MyBB's own: it adds a reply to its author's last post, and its form names no last post."""

import pytest

from forumsync.engines import ENGINES
from forumsync.html.page import Page
from forumsync.outbound import outbox
from tests.forumsync.practice_thread import message
from tests.imitations.mybb import Mybb
from tests.practice import Drop

MYBB = ENGINES["mybb"]
LOGOUT = '<a href="member.php?action=logout">x</a>'


@pytest.fixture
def game(played_on):
    """The bot has the last word."""
    game = played_on(Mybb)
    game.first = game.queue("Un jet")
    game.send(game.first)
    game.read()
    return game


def test_a_post_that_is_added_to_the_last_one_is_sent_and_never_played(game):
    post = game.queue("Round 1", "!attaque Gobelin")
    game.send(post)
    game.read()
    assert (post.status, post.remote_id, game.played()) == ("sent", game.first.remote_id, [])
    assert game.references() == [game.first.reference, post.reference]


def test_an_old_copy_of_the_last_post_does_not_get_the_reply_added_twice(game):
    game.practice.cache_topics(600)
    game.practice.inject(Drop(after=True))
    post = game.queue("Round 1")
    game.send(post)
    game.send_later(post, seconds=60)
    assert post.status == "unsure"
    game.send_later(post)
    assert (post.status, game.references()) == ("sent", [game.first.reference, post.reference])


@pytest.mark.parametrize("settled_by", ["the GM", "a player's post"])
def test_a_lost_reply_that_could_still_be_added_is_not_sent_again_unasked(game, settled_by):
    game.practice.inject(Drop())
    post = game.queue("Round 1")
    game.send(post)
    game.send_later(post)
    assert (post.status, game.references()) == ("unsure", [game.first.reference])
    if settled_by == "the GM":
        outbox.send_again(post)
    else:
        game.say("Alors ?")
    game.send_later(post)
    assert (post.status, game.references()) == ("sent", [game.first.reference, post.reference])


def test_a_repeat_that_is_refused_in_an_unknown_language_is_looked_for(game):
    game.practice.already_posted = "Diese Antwort gibt es schon."
    game.say("!passe")
    post = game.queue("Round 1")
    text = MYBB.render(post.message)
    game.practice.inject(lambda: game.say(text, game.practice.bot))
    game.send(post)
    assert (post.status, game.references()) == ("sent", [game.first.reference, post.reference])


def test_a_session_that_is_lost_before_the_send_is_opened_again(game):
    game.practice.inject(game.board.expire_sessions)
    post = game.queue("Round 1")
    game.send(post)
    assert (post.status, game.references().count(post.reference)) == ("sent", 1)


def test_players_words_are_none_of_its_commands():
    shown = MYBB.render(message("/me danse (c) (TM)", "/slap Aldric"))
    assert shown == "/\u2060me danse (\u2060c) (\u2060TM)\n/\u2060slap Aldric"


def test_a_moderator_s_reply_leaves_the_topic_pinned():
    box = '<input type="checkbox" name="modoptions[stickthread]" value="1" checked="checked">'
    page = Page(
        f'{LOGOUT}<form name="input"><textarea></textarea>{box}</form>'.encode(), "https://a.invalid/"
    )
    assert ("modoptions[stickthread]", "1") in MYBB.reply_form(page, message("x")).fields


def test_a_members_link_does_not_pass_for_the_bot_s_session():
    assert not MYBB.logged_in(Page(LOGOUT.replace("<a ", '<a target="_blank" ').encode()))


def test_a_last_page_of_deleted_posts_holds_up_no_deadline(game):
    posts = game.chat(9)
    game.practice.soft_deleted = posts[-1:]
    assert game.read(at_deadline=True)
    assert game.played() == [post.text for post in posts[:-1]]
