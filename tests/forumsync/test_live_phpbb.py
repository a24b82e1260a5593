"""Against a real phpBB with flood control on, where the bot is an ordinary member.

The first test adds two posts to the topic. Most others need a moderator, who opens topics beside it.
"""

from urllib.parse import urljoin

import pytest

from forumsync.engines.scraping.selectors import select
from forumsync.inbound.sections import address_of_section
from forumsync.sessions import ForumSession
from tests.forumsync.live_board import (
    AnyBoard,
    adopted_on,
    follow,
    from_environment,
    page_at,
    read_to_the_end,
)
from tests.forumsync.phpbb_member import Member

pytestmark = [pytest.mark.live_phpbb, pytest.mark.django_db]


@pytest.fixture
def thread():
    return adopted_on("PHPBB")


@pytest.fixture
def moderator(thread):
    return Member(thread.forum.base_url, *from_environment("PHPBB", "MODERATOR", "MODERATOR_PASSWORD"))


@pytest.fixture
def section_url(thread):
    page = page_at(thread, thread.url)
    return urljoin(page.url, select(".breadcrumbs [data-forum-id] a", page.root)[-1]["href"])


class TestPhpbb(AnyBoard):
    board, post, tags_in_post = "PHPBB", "#p{}", "#p{} .content *"


@pytest.mark.parametrize("may_log_in", [True, False])
def test_a_posts_address_leads_to_its_topic(thread, may_log_in):
    read_to_the_end(thread)
    assert follow(thread.posts.last().permalink, may_log_in=may_log_in) == thread


def test_a_topic_names_its_sub_forum_whose_list_gives_its_last_post(thread, moderator):
    last_post = moderator.reply(thread.topic_id, "Le vent tombe.")
    read_to_the_end(thread)
    listed = ForumSession(thread.forum).client.fetch_section(
        address_of_section(thread.forum, thread.section_url)
    )
    assert {topic.id: topic.last_post for topic in listed.topics}[thread.topic_id] == last_post
