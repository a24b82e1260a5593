"""The bot on one topic."""

from contextlib import suppress

from forumsync.engines import recognise_address
from forumsync.engines.base import TopicAddress, TopicPage
from forumsync.engines.selectors import Selectors
from forumsync.errors import ForumError, Trouble
from forumsync.leases import Lease
from forumsync.messages import Message
from forumsync.models import Forum, OutgoingPost, Thread
from forumsync.pages.forms import Form
from forumsync.visits import Visit


def selectors_of(forum: Forum) -> Selectors:
    return Selectors(
        post=forum.post_selector,
        author=forum.author_selector,
        body=forum.body_selector,
        ignore=forum.ignore_selector,
        next_page=forum.next_page_selector,
    )


class TopicVisit(Visit):
    def __init__(self, thread: Thread, held: Lease | None = None, *, patient: bool = True) -> None:
        super().__init__(thread.forum, held, patient=patient)
        self.selectors = selectors_of(self.forum)
        self.topic = TopicAddress("", thread.topic_id or 0).on(self.forum.base_url)
        self._follow(thread.url)
        self.recounts = False
        if thread.outgoing_posts.filter(status=OutgoingPost.Status.HELD).exists():
            self.start_recounting()

    def start_recounting(self) -> bool:
        """For when the bot may have posts awaiting approval. False if that changes nothing."""
        before, self.recounts = self.recounts, bool(self.engine.recount_suffix)
        return self.recounts != before

    def read_page(self, offset: int) -> TopicPage:
        suffix = self.engine.recount_suffix if self.recounts else ""
        page = self.get(self.engine.reading_address(self.topic, offset) + suffix)
        topic = self.engine.read_topic(page, self.selectors)
        if page.cut_short:
            raise ForumError(Trouble.CUT_SHORT)
        if not self._follow(page.url):
            raise ForumError(Trouble.MISSING_TOPIC)
        return topic

    def reply_form(self, message: Message) -> Form:
        form = self.engine.reply_form(self.get(self.engine.reply_address(self.topic)), message)
        self.require_home(form.action)
        return form

    def _follow(self, url: str) -> bool:
        """Learns the topic's slug, which spares a redirect. False if the address is another topic's."""
        with suppress(ForumError):
            _, found = recognise_address(url)
            if found.id != self.topic.id:
                return False
            self.topic = found.on(self.forum.base_url)
        return True
