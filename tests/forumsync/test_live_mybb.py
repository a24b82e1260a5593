"""Against a real MyBB with flood control on, where the bot is an ordinary member.

Its moderator may delete posts, and is among the groups whose posts are never merged.
"""

import secrets
from urllib.parse import urljoin

import pytest

from forumsync.engines.scraping.selectors import select
from forumsync.outbound import outbox
from forumsync.outbound.references import references_in
from forumsync.sessions import TopicSession
from tests.forumsync.live_board import (
    AnyBoard,
    adopted_on,
    deliver,
    from_environment,
    page_at,
    read_to_the_end,
    try_to_send,
)
from tests.forumsync.mybb_member import Member
from tests.forumsync.practice_thread import message

pytestmark = [pytest.mark.live_mybb, pytest.mark.django_db]


@pytest.fixture
def thread():
    return adopted_on("MYBB")


@pytest.fixture
def moderator(thread):
    return Member(thread.forum.base_url, *from_environment("MYBB", "MODERATOR", "MODERATOR_PASSWORD"))


@pytest.fixture
def section_url(thread):
    page = page_at(thread, thread.url)
    return urljoin(page.url, select(".navigation > a", page.root)[-1]["href"])


def shown_references(thread):
    read_to_the_end(thread)
    own = thread.posts.filter(from_bot=True)
    return [reference for post in own for reference in references_in(post.versions.last().text)]


class TestMybb(AnyBoard):
    board, post, tags_in_post = "MYBB", "#post_{}", "#pid_{} *"

    @pytest.fixture(autouse=True)
    def _with_a_moderator(self, moderator, thread):
        self.moderator = moderator
        # MyBB refuses a member's same words twice.
        self.said_between = [f"Entre deux {secrets.token_hex(4)}"]
        moderator.reply(thread.topic_id, f"Avant {secrets.token_hex(4)}")

    def between_two_posts(self, thread):
        self.moderator.reply(thread.topic_id, self.said_between[0])

    def test_two_posts_in_a_row_become_one_and_a_lost_answer_doubles_neither(self, new_thread):
        posts = [outbox.queue(new_thread, message(f"Nuit {number}"), "fr") for number in (1, 2)]
        for post in posts:
            deliver(post)
        posts[1].store(status="sending", doubts=1, remote_id=None, sent_at=None)
        deliver(posts[1])
        assert posts[0].remote_id == posts[1].remote_id
        assert shown_references(new_thread) == [post.reference for post in posts]

    def test_a_lost_reply_that_could_be_merged_waits_for_another_s_post(self, new_thread, moderator):
        first = outbox.queue(new_thread, message("Nuit 1"), "fr")
        deliver(first)
        lost = outbox.queue(new_thread, message("Nuit 2"), "fr")
        lost.store(status="sending", doubts=1)
        try_to_send(lost)
        assert (lost.status, shown_references(new_thread)) == ("unsure", [first.reference])
        moderator.reply(new_thread.topic_id, "Alors ?")
        deliver(lost)
        assert shown_references(new_thread) == [first.reference, lost.reference]

    def test_the_forum_refuses_a_reply_that_an_earlier_try_has_just_stored(self, new_thread):
        post = outbox.queue(new_thread, message("Round 1"), "fr")
        late = TopicSession(new_thread).prepare_reply(post.message)
        deliver(post)
        assert (late.may_merge, late.send().verdict) == (False, "unknown")
        assert shown_references(new_thread) == [post.reference]

    def test_a_bot_that_is_a_moderator_leaves_a_pinned_topic_pinned(self, new_thread, moderator):
        forum = new_thread.forum
        forum.bot_username, forum.bot_password = from_environment("MYBB", "MODERATOR", "MODERATOR_PASSWORD")
        forum.save()
        moderator.pin(new_thread.topic_id)
        deliver(outbox.queue(new_thread, message("Round 1"), "fr"))
        assert moderator.is_pinned(new_thread.topic_id)
