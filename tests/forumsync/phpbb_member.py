"""A person at a real phpBB, who uses its forms as a browser does."""

import re
import time
from urllib.parse import urljoin

import requests
from bs4 import BeautifulSoup

from tests.forumsync.live_board import TITLE

# Before 3.3.5, some sub-forum must be named.
_FORUM = "f=1"


class Member:
    def __init__(self, base_url, name, password):
        self._base_url, self._session = base_url, requests.Session()
        self._submit("ucp.php?mode=login", "#login", login="1", username=name, password=password)
        self.number = next(cookie.value for cookie in self._session.cookies if cookie.name.endswith("_u"))

    def open_topic(self, forum_id, text):
        """Returns the address that the browser lands on."""
        address = f"posting.php?mode=post&f={forum_id}"
        return self._submit(address, "#postform", post="1", subject=TITLE, message=text).url

    def reply(self, topic_id, text):
        """Returns the post's number, or None if it awaits approval."""
        answer = self._submit(
            f"posting.php?mode=reply&{_FORUM}&t={topic_id}", "#postform", post="1", message=text
        )
        found = answer.history and re.search("#p([0-9]+)", answer.history[0].headers["Location"])
        return int(found[1]) if found else None

    def delete(self, post_id, *, for_good):
        choice = {"delete_permanent": "1"} if for_good else {}
        self._confirm(f"posting.php?mode=delete&{_FORUM}&p={post_id}", **choice)

    def lock(self, topic_id):
        self._confirm(f"mcp.php?quickmod=1&action=lock&t={topic_id}")

    def unlock(self, topic_id):
        self._confirm(f"mcp.php?quickmod=1&action=unlock&t={topic_id}")

    def merge(self, topic_id, into, forum_id):
        query = f"action=merge_topic&f={forum_id}&t={topic_id}&to_topic_id={into}"
        self._confirm(f"mcp.php?i=main&mode=forum_view&{query}")

    def move(self, topic_id, post_ids, into):
        self._with_posts(topic_id, post_ids, f"action=merge_posts&to_topic_id={into}")

    def split(self, topic_id, post_ids, forum_id):
        """Returns the new topic's address."""
        answer = self._with_posts(
            topic_id, post_ids, f"action=split_all&subject=Suite&to_forum_id={forum_id}"
        )
        onward = BeautifulSoup(answer.text, "html.parser").select("#message a")[-1]
        return urljoin(answer.url, onward["href"])

    def _with_posts(self, topic_id, post_ids, query):
        chosen = "".join(f"&post_id_list[]={each}" for each in post_ids)
        return self._confirm(f"mcp.php?i=main&mode=topic_view&t={topic_id}&{query}{chosen}")

    def _confirm(self, address, **typed):
        page, form = self._form(address, "#confirm")
        return self._send(page, form, confirm=form.select_one("[name=confirm]")["value"], **typed)

    def _submit(self, address, selector, **typed):
        page, form = self._form(address, selector)
        # phpBB refuses a form sent in the second it was made, or in the next one if it has this field.
        time.sleep(2.1 if form.select_one("[name=lastclick]") else 1.1)
        return self._send(page, form, **typed)

    def _form(self, address, selector):
        page = self._session.get(self._base_url + address, timeout=30)
        html = BeautifulSoup(page.text, "html.parser")
        form = html.select_one(f"form{selector}")
        assert form, html.select_one("#message")
        return page, form

    def _send(self, page, form, **typed):
        kept = {box["name"]: box.get("value", "") for box in form.select("[type=hidden], [name=subject]")}
        answer = self._session.post(urljoin(page.url, form["action"]), kept | typed, timeout=30)
        assert not (errors := BeautifulSoup(answer.text, "html.parser").select("form .error")), errors
        return answer
