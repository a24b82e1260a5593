"""What the bot must do on a real board with flood control on, where it is an ordinary member."""

import os
import time

import pytest
from django.utils import timezone

from forumsync import checks
from forumsync.adoption import adopt_topic, follow_lead
from forumsync.engines import recognise_lead, recognise_section
from forumsync.engines.scraping.selectors import select
from forumsync.inbound import sections
from forumsync.inbound.threads import playable_versions, read_thread
from forumsync.messages import Block, Message, Style
from forumsync.outbound import outbox
from forumsync.sessions import ForumSession, TopicSession
from referee import rehearsals
from referee.models import ForumAccess
from tests.factories import CampaignFactory
from tests.forumsync.practice_thread import message

TITLE = "Essai près du gué"
LONGEST_FLOOD_WAIT = 60
PLAYERS_WORDS = (
    "[b]gras[/b] [quote]cité[/quote] [img]https://a.invalid/i.png[/img]",
    "[size=999]grand[/size] [flash=1,1]x[/flash]",
    "<b>html</b> <script>alert(1)</script> &amp; &#91;i&#93;x&#91;/i&#93;",
    "https://a.invalid/page www.a.invalid moi@a.invalid @admin :) :x 8-) Éloïse « cœur » ■□",
    "!attaque Gobelin",
)


def from_environment(board, *endings):
    names = [f"CONTEUR_TEST_{board}_{ending}" for ending in endings]
    if not all(map(os.environ.get, names)):
        pytest.skip(f"Set {', '.join(names)}")
    return [os.environ[name] for name in names]


def follow(url, *, may_log_in=True):
    """As the GM does, with any address that their browser shows."""
    if found := recognise_lead(url):
        url = follow_lead(*found, may_visit=True, may_log_in=may_log_in)
    return adopt_topic(url)


def adopted_on(board):
    url, user, password = from_environment(board, "TOPIC", "USER", "PASSWORD")
    adopted = follow(url)
    forum = adopted.forum
    forum.bot_username, forum.bot_password, forum.request_gap = user, password, 0.2
    forum.save()
    return adopted


def page_at(thread, url):
    return ForumSession(thread.forum).client.browser.get(url)


def played(thread):
    return [None if version.deleted else version.text for version in playable_versions(thread)]


def read_to_the_end(thread):
    for _ in range(20):
        done = read_thread(thread.pk)
        thread.refresh_from_db()
        assert thread.trouble_text == ""
        if done:
            return
    pytest.fail("Choose a shorter topic.")


def try_to_send(post):
    """At once, whatever wait the bot had set itself."""
    post.thread.forum.store(next_send_at=timezone.now())
    post.store(next_try_at=timezone.now())
    outbox.send_pending(post.thread.forum_id)
    post.refresh_from_db()


def deliver(post):
    """Says whether flood control held it up. Any other trouble fails at once."""
    # It may have been tried along with the post before it.
    post.refresh_from_db()
    flooded = post.trouble == "flood"
    for _ in range(LONGEST_FLOOD_WAIT // 2):
        try_to_send(post)
        if post.trouble != "flood":
            break
        flooded = True
        time.sleep(2)
    assert (post.status, post.trouble_text) == ("sent", "")
    return flooded


class AnyBoard:
    """Its module has the fixtures `thread`, `moderator` and `section_url`."""

    # In the names of the environment's variables.
    board = ""
    # Selectors, given a post's number.
    post = tags_in_post = ""
    # What `between_two_posts` has someone write.
    said_between = []

    def between_two_posts(self, thread):
        """Keeps the forum from adding the bot's next post to its last."""

    def name_of(self, tag):
        """Some draw bold with a style."""
        return "strong" if "font-weight: bold" in tag.get("style", "") else tag.name

    def shows(self, thread, post):
        """Whether a post's link leads to the page that holds it."""
        return bool(select(self.post.format(post.remote_id), page_at(thread, post.permalink).root))

    @pytest.fixture
    def new_thread(self, moderator, section_url):
        """In the same sub-forum, and read once."""
        adopted = follow(moderator.open_topic(recognise_section(section_url)[1].id, "Le vent se lève."))
        read_to_the_end(adopted)
        return adopted

    def test_the_bot_logs_in_reads_posts_and_sits_out_flood_control(self, thread):
        checks.try_login(thread.forum)
        read_to_the_end(thread)
        assert thread.posts.exists()
        assert thread.forum.bot_user_id

        first = outbox.queue(thread, Message((Block(("Essai",), Style.HEADING), Block(PLAYERS_WORDS))), "fr")
        deliver(first)
        self.between_two_posts(thread)
        second = outbox.queue(thread, message("Second essai"), "fr")
        assert deliver(second)

        read_to_the_end(thread)
        new = thread.posts.filter(remote_id__gt=thread.starts_after, from_bot=True)
        assert [post.remote_id for post in new] == [first.remote_id, second.remote_id]
        assert not playable_versions(thread).filter(post__in=new).exists()
        assert played(thread) == self.said_between

        shown = new[0].versions.get().text.replace("\u2060", "").splitlines()
        assert shown == ["Essai", *PLAYERS_WORDS[:-1], "cf. !attaque Gobelin", f"réf. {first.reference}"]
        tags = select(self.tags_in_post.format(first.remote_id), page_at(thread, new[0].permalink).root)
        assert [name for name in map(self.name_of, tags) if name != "br"] == ["span", "strong", "span"]

    @pytest.mark.parametrize("for_good", [True, False])
    def test_a_deleted_last_post_is_believed_at_the_second_read(self, new_thread, moderator, clock, for_good):
        kept, gone = (moderator.reply(new_thread.topic_id, text) for text in ("!passe", "!fuis"))
        assert TopicSession(new_thread).last_post() == gone
        assert read_thread(new_thread.pk, at_deadline=True)

        moderator.delete(gone, for_good=for_good)
        assert TopicSession(new_thread).last_post() == kept
        assert (read_thread(new_thread.pk, at_deadline=True), played(new_thread)) == (
            False,
            ["!passe", "!fuis"],
        )
        clock.shift(120)
        assert read_thread(new_thread.pk, at_deadline=True)
        assert played(new_thread) == ["!passe", "!fuis", None]

    @pytest.mark.parametrize("lacks", ["an open topic", "an account"])
    def test_a_deadline_read_ends_with_no_reply_form(self, new_thread, moderator, lacks):
        moderator.reply(new_thread.topic_id, "[b]Action :[/b] !passe")
        if lacks == "an account":
            new_thread.forum.store(bot_username="")
        else:
            moderator.lock(new_thread.topic_id)
        assert TopicSession(new_thread).last_post() is None
        assert (read_thread(new_thread.pk, at_deadline=True), played(new_thread)) == (
            True,
            ["Action : !passe"],
        )
        new_thread.refresh_from_db()
        assert (new_thread.title, new_thread.locked) == (TITLE, lacks == "an open topic")

    def test_a_deadline_read_follows_the_pages(self, new_thread, moderator, clock):
        texts = []
        while not new_thread.posts.filter(page_offset__gt=0).exists():
            assert len(texts) < 50
            for _ in range(5):
                texts.append(f"Message {len(texts) + 1}")
                moderator.reply(new_thread.topic_id, texts[-1])
            assert read_thread(new_thread.pk, at_deadline=True)
        assert played(new_thread) == texts
        assert set(new_thread.posts.values_list("author_id", flat=True)) == {moderator.number}

        report = outbox.queue(new_thread, message("Round 1"), "fr")
        deliver(report)
        read_to_the_end(new_thread)
        report.refresh_from_db()
        assert self.shows(new_thread, report)
        assert self.shows(new_thread, new_thread.posts.filter(page_offset__gt=0).first())

        # The later posts slide towards the first page.
        moderator.delete(new_thread.posts.all()[1].remote_id, for_good=True)
        moderator.reply(new_thread.topic_id, "Dernier")
        assert not read_thread(new_thread.pk)
        clock.shift(120)
        read_to_the_end(new_thread)
        assert sorted(played(new_thread)[len(texts) :], key=bool) == [None, "Dernier"]

    def test_a_new_topic_is_found_in_its_sub_forum(self, moderator, section_url):
        section = sections.watch(section_url)
        assert sections.read_section(section.pk)
        opened = follow(moderator.open_topic(section.remote_id, "La nuit tombe."))
        assert sections.read_section(section.pk)
        assert [(found.title, found.url) for found in section.found_topics.all()] == [(TITLE, opened.url)]

    @pytest.mark.parametrize("stored", [True, False])
    def test_a_post_whose_answer_was_lost_ends_up_there_once(self, new_thread, stored):
        post = outbox.queue(new_thread, message("Round 1"), "fr")
        if stored:
            deliver(post)
        # As a worker leaves it when it dies before the answer.
        post.store(status="sending", doubts=1, remote_id=None, sent_at=None)
        deliver(post)
        read_to_the_end(new_thread)
        assert [own.remote_id for own in new_thread.posts.filter(from_bot=True)] == [post.remote_id]

    def test_a_bot_that_is_a_moderator_leaves_a_locked_topic_locked(self, new_thread, moderator):
        forum = new_thread.forum
        forum.bot_username, forum.bot_password = from_environment(
            self.board, "MODERATOR", "MODERATOR_PASSWORD"
        )
        forum.save()
        moderator.lock(new_thread.topic_id)
        post = outbox.queue(new_thread, message("Round 1"), "fr")
        try_to_send(post)
        read_to_the_end(new_thread)
        assert (post.status, post.trouble) == ("pending", "locked")
        assert (new_thread.locked, new_thread.posts.count()) == (True, 1)

        moderator.unlock(new_thread.topic_id)
        deliver(post)
        read_to_the_end(new_thread)
        assert (new_thread.locked, new_thread.posts.last().remote_id) == (False, post.remote_id)

    def test_a_rehearsal_passes(self, new_thread):
        access = CampaignFactory().forum_accesses.create(
            forum=new_thread.forum, status=ForumAccess.Status.KEEPER
        )
        rehearsal = rehearsals.start(access, new_thread.posts.get().permalink, lambda campaign: True)
        for _ in range(LONGEST_FLOOD_WAIT // 2):
            rehearsal.store(next_try_at=timezone.now())
            rehearsals.advance(rehearsal.pk)
            rehearsal.refresh_from_db()
            if not rehearsal.is_running:
                break
            for post in rehearsal.posts.filter(status="pending"):
                deliver(post)
        assert (rehearsal.state, rehearsal.trouble_text, rehearsal.failed_checks) == ("passed", "", [])
        read_to_the_end(new_thread)
        assert (new_thread.posts.count(), played(new_thread)) == (2, [])
