"""Reading and replying on Discourse."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING
from urllib.parse import quote

from django.conf import settings
from django.views.decorators.debug import sensitive_variables

from forumsync.client import (
    ForumClient,
    ListedTopic,
    Receipt,
    Reply,
    SectionAddress,
    SectionPage,
    TopicAddress,
    TopicPage,
    Verdict,
)
from forumsync.engines.discourse import answers
from forumsync.engines.discourse.api import Api, outcome_of, why_not
from forumsync.engines.scraping.notices import explain_form_error
from forumsync.errors import ForumError, Trouble
from forumsync.escaping import JOINER
from forumsync.http.client import Client
from forumsync.messages import Message

if TYPE_CHECKING:
    from forumsync.engines.discourse import Discourse
    from forumsync.sessions import ForumSession

_IN_A_ROW = re.compile("consecutive repl|réponses? (?:consécutive|successive)", re.IGNORECASE)
_ALREADY_POSTED = re.compile("too similar|trop (?:similaire|semblable|proche)|ressemble trop", re.IGNORECASE)
_MENTIONS = re.compile("mention", re.IGNORECASE)
_BETWEEN_POSTS = "\n\n---\n\n"
# Raised before a request leaves, or by a limiter that lets none through.
_NEVER_HANDLED = (Trouble.RATE_LIMITED, Trouble.BUSY)


class DiscourseClient(ForumClient):
    def __init__(self, session: "ForumSession", engine: "Discourse") -> None:
        super().__init__(session)
        self.engine = engine

    @cached_property
    @sensitive_variables()
    def api(self) -> Api:
        forum, allow_private = self.forum, settings.CONTEUR_ALLOW_PRIVATE_FORUMS
        turn, validators = self.session.turn, self.session.validators
        http = Client(forum.base_url, allow_private=allow_private, turn=turn, validators=validators)
        api = Api(http, forum.base_url)
        if forum.has_account:
            if not forum.bot_password:
                raise ForumError(Trouble.PASSWORD_LOST)
            api.use_key(forum.bot_username, forum.bot_password)
        return api

    def log_in(self) -> None:
        if not self.forum.has_account:
            raise ForumError(Trouble.NO_ACCOUNT)
        with self.session.only_login():
            self._member()

    def fetch_page(self, topic: TopicAddress, offset: int) -> TopicPage:
        with self._blaming_the_key():
            return self.engine.page_of(self.api.topic(topic, offset), replace(topic, offset=offset))

    def fetch_section(self, section: SectionAddress) -> SectionPage:
        with self._blaming_the_key():
            listed = self.api.get(f"c/{section.slug or '-'}/{section.id}.json", answers.Category).topic_list
        # The list has the sub-categories' topics too, and those that are pinned everywhere.
        own = (ListedTopic(each.id, each.title) for each in listed.topics if each.category_id == section.id)
        return SectionPage(section.slug, tuple(own), self.engine.section_address(section))

    def prepare_reply(self, topic: TopicAddress, message: Message) -> Reply:
        """Discourse answers a repeated request with its first answer, then refuses the same text."""
        # A post that awaits approval is in no page. Asked first: once approved, it is in the topic.
        may_be_held = self._member().pending_posts_count > 0
        found = self.api.get(f"t/{topic.id}.json", answers.Topic, fresh=True)
        if message.blocks and (found.closed or found.archived):
            raise ForumError(Trouble.LOCKED)
        send = partial(self._send, topic, self.engine.render(message), found.last_post)
        return Reply(None if may_be_held else found.last_post, send)

    def _member(self) -> answers.Member:
        """Discourse checks the key of any request, even for what guests may see."""
        try:
            member = self.api.get(
                f"u/{quote(self.forum.bot_username, safe='')}.json", answers.Profile, fresh=True
            ).user
        except ForumError as error:
            if error.code is Trouble.FORBIDDEN:
                raise ForumError(Trouble.KEY_REFUSED, error.detail) from None
            raise
        if str(member.id) != self.forum.bot_user_id:
            self.forum.store(bot_user_id=str(member.id))
        return member

    @contextmanager
    def _blaming_the_key(self) -> Iterator[None]:
        """A revoked key and a private topic get the same status."""
        try:
            yield
        except ForumError as error:
            if error.code is Trouble.FORBIDDEN and self.forum.has_account:
                self._member()
            raise

    def _send(self, topic: TopicAddress, text: str, last_post: int | None) -> Receipt:
        try:
            answer = self.api.send("POST", "posts.json", topic_id=topic.id, raw=text)
        except ForumError as error:
            if error.code in _NEVER_HANDLED:
                return _put_off(error)
            raise
        outcome = outcome_of(answer)
        if outcome is None:
            raise why_not(answer)
        if answer.status == 200:
            if outcome.action == "enqueued":
                return Receipt(Verdict.HELD)
            return self._stored(topic, outcome.id) if outcome.id else Receipt(Verdict.UNKNOWN)
        words = " ".join(outcome.errors)
        if _ALREADY_POSTED.search(words):
            return Receipt(Verdict.UNKNOWN, notice=words)
        if _IN_A_ROW.search(words) and last_post:
            return self._add_to(topic, last_post, text, words)
        if _MENTIONS.search(words) and (silent := re.sub(r"@(?=\w)", f"@{JOINER}", text)) != text:
            return self._send(topic, silent, last_post)
        return Receipt(
            Verdict.REFUSED, explain_form_error(words) if answer.status == 422 and words else why_not(answer)
        )

    def _add_to(self, topic: TopicAddress, post_id: int, text: str, refusal: str) -> Receipt:
        """As Discourse advises whoever has replied too many times in a row."""
        waits = Receipt(Verdict.REFUSED, ForumError(Trouble.REPLIES_IN_A_ROW, refusal))
        try:
            last = self.api.get(f"posts/{post_id}.json", answers.Post, fresh=True)
        except ForumError as error:
            return _put_off(error)
        if str(last.user_id) != self.forum.bot_user_id or last.post_type != answers.REGULAR or not last.raw:
            return waits
        if text.strip() in last.raw:
            return self._stored(topic, post_id)
        edit = {"raw": last.raw + _BETWEEN_POSTS + text, "original_text": last.raw}
        try:
            answer = self.api.send("PUT", f"posts/{post_id}.json", post=edit)
        except ForumError as error:
            # Nothing would keep a late edit from doubling a new post, so it is never sent again unasked.
            return _put_off(error) if error.code in _NEVER_HANDLED else Receipt(Verdict.UNKNOWN)
        if outcome_of(answer) is None:
            return Receipt(Verdict.UNKNOWN)
        return self._stored(topic, post_id) if answer.status == 200 else waits

    def _stored(self, topic: TopicAddress, post_id: int) -> Receipt:
        return Receipt(Verdict.STORED, post_id=post_id, permalink=self.engine.permalink(topic, 0, post_id))


def _put_off(error: ForumError) -> Receipt:
    if error.code is Trouble.RATE_LIMITED:
        error = ForumError(Trouble.FLOOD, error.detail, error.retry_after)
    return Receipt(Verdict.REFUSED, error)
