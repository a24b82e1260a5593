"""The bot and the practice forum, face to face."""

from datetime import timedelta

from forumsync.adoption import adopt_topic
from forumsync.inbound.threads import due_for_a_poll, playable_versions, read_thread
from forumsync.messages import Block, Message
from forumsync.models import Thread
from forumsync.outbound import outbox
from forumsync.outbound.references import references_in
from tests.practice import BOT_PASSWORD


def message(*lines):
    return Message((Block(lines),))


class PracticeThread:
    """A practice forum whose topic is adopted, with the bot's account and no gap between requests."""

    def __init__(self, practice, clock):
        self.practice, self.board, self.topic = practice, practice.board, practice.topic
        self.clock = clock
        self.thread = adopt_topic(practice.topic_url)
        self.forum = self.thread.forum
        self.forum.bot_username, self.forum.bot_password = "Conteur", BOT_PASSWORD
        self.forum.request_gap = 0
        self.forum.save()

    def say(self, text, author=None):
        return self.board.add_post(self.topic, author or self.practice.player, text)

    def chat(self, count):
        return [self.say(f"Message {len(self.topic.posts) + 1}") for _ in range(count)]

    def read(self, **options):
        done = read_thread(self.thread.pk, **options)
        self._refresh()
        return done

    def read_twice(self):
        """As a deletion needs."""
        if self.read():
            return True
        self.wait(minutes=2)
        return self.read()

    def played(self):
        """The texts to play, with None for a deletion."""
        return [None if version.deleted else version.text for version in playable_versions(self.thread)]

    def queue(self, *lines, key=""):
        return outbox.queue(self.thread, message(*lines), "fr", key)

    def send(self, *posts):
        outbox.send_pending(self.forum.pk)
        self._refresh(*posts)

    def send_later(self, *posts, seconds=3600):
        self.wait(seconds=seconds)
        self.send(*posts)

    def wait(self, **duration):
        self.clock.shift(timedelta(**duration))

    def published(self):
        """The bot's posts, without their references."""
        texts = (post.text for post in self.topic.posts if post.author is self.practice.bot)
        return [text.rpartition("\n\n")[0] for text in texts]

    def references(self):
        """Those of the bot's posts, which a forum may have added to one another."""
        texts = (post.text for post in self.topic.posts if post.author is self.practice.bot)
        return [reference for text in texts for reference in references_in(text)]

    def requests(self, method=None, path=""):
        return [
            r.path for r in self.practice.requests if method in (None, r.method) and r.path.startswith(path)
        ]

    def requests_of(self, action):
        before = len(self.practice.requests)
        action()
        return self.requests()[before:]

    def _refresh(self, *others):
        for row in (self.thread, self.forum, *others):
            row.refresh_from_db()


def due_threads():
    due = Thread.objects.filter(due_for_a_poll())
    return list(due.order_by("next_read_at", "pk").values_list("pk", flat=True))
