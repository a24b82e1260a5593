"""What MyBB and Discourse must both do, on loopback imitations of them."""

import pytest
from django.utils import timezone

from forumsync import checks
from forumsync.inbound import sections
from forumsync.outbound import outbox
from referee import rehearsals
from referee.models import ForumAccess
from tests.club import Club
from tests.factories import CampaignFactory
from tests.imitations.discourse import Discourse
from tests.imitations.mybb import Mybb
from tests.practice import Drop, Hold, Maintenance, Status, running_practice


@pytest.fixture(params=[Mybb, Discourse])
def game(request, played_on):
    return played_on(request.param)


@pytest.mark.parametrize("software", [Mybb, Discourse])
def test_a_round_is_read_played_and_posted(db, traveller, software):
    with running_practice(software) as practice:
        club = Club(practice, traveller)
        club.fight()
        [report] = club.play("Aldric", "[quote]!fuit[/quote]\nAldric charge.\n!attaque Gobelin")
    assert report.startswith("Round 1")
    assert (club.round.number, club.campaign_thread.thread.posts.count()) == (2, 3)


def test_pages_are_followed_through_an_edit_and_a_deletion(game):
    posts = game.chat(44)
    assert game.read()
    game.board.edit_post(posts[-1], "Corrigé")
    game.board.delete_post(posts[-2])
    assert game.read_twice()
    assert game.played() == [*(f"Message {number}" for number in range(2, 46)), None, "Corrigé"]
    assert len(game.requests_of(game.read)) == 1


def test_a_last_page_that_has_gone_is_left_for_the_one_before(game):
    posts = game.chat(20)
    assert game.read()
    game.board.delete_post(posts[-1])
    assert game.read_twice()
    assert game.played()[20:] == [None]


@pytest.mark.parametrize(
    "fault",
    [Drop(), Drop(after=True), Status(502), Status(502, after=True), Maintenance(after=True)],
    ids=repr,
)
def test_a_post_ends_up_there_once(game, fault):
    game.practice.inject(fault)
    post = game.queue("Round 1")
    game.send(post)
    game.send_later(post)
    assert (post.status, game.references()) == ("sent", [post.reference])


@pytest.mark.parametrize("stored", [True, False])
def test_an_old_copy_proves_nothing(game, stored):
    game.say("!passe")
    game.practice.cache_topics(600)
    game.practice.inject(Drop(after=stored))
    post = game.queue("Round 1")
    game.send(post)
    for _ in range(3):
        game.send_later(post, seconds=400)
    assert (post.status, game.references()) == ("sent", [post.reference])


def test_a_post_that_is_stored_as_the_next_try_arrives_is_not_doubled(game, monkeypatch):
    monkeypatch.setattr("forumsync.http.client.DEADLINE", 0.5)
    late = Hold()
    game.practice.inject(late)
    game.practice.inject(lambda: (late.release.set(), late.handled.wait(5)))
    post = game.queue("Round 1")
    game.send(post)
    game.send_later(post)
    assert late.handled.is_set()
    assert (post.status, game.references()) == ("sent", [post.reference])


def test_a_post_that_awaits_approval_is_sent_once_and_known_when_it_shows(game):
    game.practice.bot.moderated = True
    post = game.queue("Round 1")
    game.send(post)
    game.send_later(post)
    [held] = game.board.awaiting_approval
    assert post.status == "held"
    game.board.approve_post(held)
    game.read()
    post.refresh_from_db()
    assert (post.status, post.remote_id) == ("sent", held.id)


def test_a_report_is_split_at_the_limit_that_the_forum_names(game):
    game.board.max_length = 400
    post = game.queue(*["a" * 150] * 4)
    game.send(post)
    assert (post.status, game.forum.max_post_length, len(game.references())) == ("sent", 400, 2)


def test_a_locked_topic_holds_the_post_until_it_opens(game):
    game.topic.locked = True
    post = game.queue("Round 1")
    game.send(post)
    game.read()
    assert (post.trouble, game.thread.locked, game.references()) == ("locked", True, [])
    game.topic.locked = False
    game.read()
    game.send(post)
    assert post.status == "sent"


def test_a_wrong_secret_is_tried_once_and_pauses_the_forum(game):
    checks.try_login(game.forum)
    assert game.forum.bot_user_id == str(game.practice.bot.id)
    game.practice.bot.password = "changed"
    game.board.expire_sessions()
    assert not game.read()
    assert game.forum.paused
    assert game.forum.trouble == ("key_refused" if game.forum.engine == "discourse" else "password_refused")
    assert game.requests_of(game.read) == []


def test_a_hosts_maintenance_page_pauses_nothing(game):
    game.practice.inject(Maintenance(), "GET", "/t")
    assert not game.read()
    assert (game.thread.trouble, game.forum.paused) == ("board_closed", False)


def test_a_topic_that_has_gone_says_so(game):
    game.board.delete_post(game.topic.posts[0])
    assert not game.read()
    assert game.thread.trouble == "missing_topic"


def test_a_new_topic_is_found_in_its_sub_forum(game):
    path = "/c/jeux/la-lande/5" if game.forum.engine == "discourse" else "/forum-5-page-2.html"
    section = sections.watch(game.practice.url + path)
    assert sections.read_section(section.pk)
    game.board.add_topic("Le gué", game.practice.gm, "Il pleut.")
    assert sections.read_section(section.pk)
    [found] = section.found_topics.all()
    assert (found.title, sections.adopt(found).topic_id) == ("Le gué", 2)


def test_a_rehearsal_passes(game):
    access = CampaignFactory().forum_accesses.create(forum=game.forum, status=ForumAccess.Status.KEEPER)
    rehearsal = rehearsals.start(access, game.practice.topic_url, lambda campaign: True)
    for _ in range(3):
        rehearsal.store(next_try_at=timezone.now())
        rehearsals.advance(rehearsal.pk)
        outbox.send_pending(game.forum.pk)
    rehearsal.refresh_from_db()
    assert (rehearsal.state, rehearsal.trouble_text, rehearsal.failed_checks) == ("passed", "", [])
    assert game.practice.bot.password not in str(list(rehearsal.requests.values()))
