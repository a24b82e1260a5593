"""Against a real phpBB 3.3 with flood control on. It adds two posts to the topic, as an ordinary member."""

import os
import time

import pytest
from django.utils import timezone

from forumsync import checks, outbox
from forumsync.engines.selectors import select
from forumsync.messages import Block, Message, Style
from forumsync.reading import playable_versions, read_thread
from forumsync.threads import adopt_topic
from forumsync.visits import Visit
from tests.forumsync.table import message

pytestmark = [pytest.mark.live_phpbb, pytest.mark.django_db]

PLAYERS_WORDS = (
    "[b]gras[/b] [quote]cité[/quote] [img]https://a.invalid/i.png[/img]",
    "[size=999]grand[/size] [flash=1,1]x[/flash]",
    "<b>html</b> <script>alert(1)</script> &amp; &#91;i&#93;x&#91;/i&#93;",
    "https://a.invalid/page www.a.invalid moi@a.invalid @admin :) :x 8-) Éloïse « cœur » ■□",
    "!attaque Gobelin",
)


@pytest.fixture
def thread():
    names = [f"CONTEUR_TEST_PHPBB_{name}" for name in ("TOPIC", "USER", "PASSWORD")]
    if not all(map(os.environ.get, names)):
        pytest.skip(f"Set {', '.join(names)}")
    url, user, password = map(os.environ.get, names)
    adopted = adopt_topic(url)
    forum = adopted.forum
    forum.bot_username, forum.bot_password, forum.request_gap = user, password, 1
    forum.save()
    return adopted


def read_to_the_end(thread):
    for _ in range(20):
        done = read_thread(thread.pk)
        thread.refresh_from_db()
        assert thread.trouble_text == ""
        if done:
            return
    pytest.fail("Choose a shorter topic.")


def deliver(post):
    """Returns the troubles met on the way."""
    troubles = set()
    for _ in range(8):
        time.sleep(max((post.next_try_at - timezone.now()).total_seconds(), 0))
        outbox.send_pending(post.thread.forum_id)
        post.refresh_from_db()
        if post.status != "pending":
            break
        troubles.add(post.trouble)
    assert (post.status, post.trouble_text) == ("sent", "")
    return troubles


def test_the_bot_logs_in_reads_posts_and_sits_out_flood_control(thread):
    checks.try_login(thread.forum)
    read_to_the_end(thread)
    assert thread.posts.exists()
    assert thread.forum.bot_user_id

    first = outbox.queue(thread, Message((Block(("Essai",), Style.HEADING), Block(PLAYERS_WORDS))), "fr")
    second = outbox.queue(thread, message("Second essai"), "fr")
    deliver(first)
    assert deliver(second) == {"flood"}

    read_to_the_end(thread)
    new = thread.posts.filter(remote_id__gt=thread.starts_after)
    assert [post.remote_id for post in new] == [first.remote_id, second.remote_id]
    assert not playable_versions(thread).exists()

    shown = new[0].versions.get().text.replace("\u2060", "").splitlines()
    assert shown == ["Essai", *PLAYERS_WORDS[:-1], "cf. !attaque Gobelin", f"réf. {first.reference}"]
    tags = select(f"#p{first.remote_id} .content *", Visit(thread.forum).get(first.permalink).root)
    assert [tag.name for tag in tags if tag.name != "br"] == ["span", "strong", "span"]
