"""MyBB's reply form names no last post, and a reply may be added to its author's last one."""

import re
import secrets
from dataclasses import replace
from typing import TYPE_CHECKING

from forumsync.client import Reply, TopicAddress, Visibility
from forumsync.engines.described.client import DescribedClient
from forumsync.engines.scraping.client import HtmlClient
from forumsync.errors import UnreadablePage
from forumsync.messages import Message

if TYPE_CHECKING:
    from forumsync.engines.mybb import Mybb

_POST = re.compile(r"#pid([0-9]{1,18})$")


class MybbClient(DescribedClient, HtmlClient):
    engine: "Mybb"

    def prepare_reply(self, topic: TopicAddress, message: Message) -> Reply:
        """MyBB refuses the text of a post made in the last ten minutes, unless it was added to another."""
        reply = super().prepare_reply(topic, message)
        # No cache knows this address, so the post that it redirects to is the last one now.
        address = f"{self.engine.page_address(topic, 0)}&action=lastpost&at={secrets.token_hex(4)}"
        try:
            page = self.browser.get(address)
            posts = self._posts_in(page).posts
        except UnreadablePage:
            return reply
        number = post_in(page.url)
        # It may be a deleted post's, or one that awaits approval.
        visible = [post for post in posts if post.visibility is Visibility.VISIBLE]
        if not (visible and any(post.id == number for post in posts)):
            return replace(reply, last_post=number, may_merge=True)
        last = visible[-1]
        return replace(reply, last_post=last.id, may_merge=self.forum.is_bot(last.author_id, last.author))


def post_in(address: str) -> int | None:
    found = _POST.search(address)
    return int(found[1]) if found else None
