"""A person at a real MyBB, who uses its forms as a browser does."""

import re
import secrets
from urllib.parse import urljoin

import requests
from bs4 import BeautifulSoup

from tests.forumsync.live_board import TITLE


class Member:
    def __init__(self, base_url, name, password):
        self._base_url, self._session = base_url, requests.Session()
        self._submit("member.php?action=login", "password", username=name, password=password)
        self.number = next(each.value for each in self._session.cookies if "mybbuser" in each.name).split(
            "_"
        )[0]

    def open_topic(self, forum_id, text):
        """Returns the address that the browser lands on. MyBB refuses the same opening twice."""
        text += f" ({secrets.token_hex(4)})"
        return self._submit(f"newthread.php?fid={forum_id}", "message", subject=TITLE, message=text)

    def reply(self, topic_id, text):
        """Returns the post's number."""
        return int(
            self._submit(f"newreply.php?tid={topic_id}", "message", message=text).rpartition("#pid")[2]
        )

    def delete(self, post_id, *, for_good):
        topic_id = self._page(f"showthread.php?pid={post_id}")[1].select_one('[name="tid"]')["value"]
        action = "do_multideleteposts" if for_good else "multisoftdeleteposts"
        self._session.cookies.set(f"inlinemod_thread{topic_id}", f"|{post_id}|")
        self._moderate(action, topic_id, posts=post_id)

    def lock(self, topic_id):
        self._moderate("openclosethread", topic_id)

    unlock = lock

    def pin(self, topic_id):
        self._moderate("stick", topic_id)

    def is_pinned(self, topic_id):
        return bool(self._page(f"newreply.php?tid={topic_id}")[1].select('[name*="stickthread"][checked]'))

    def _moderate(self, action, topic_id, **fields):
        key = re.search('my_post_key = "(\\w+)"', self._page("index.php")[0].text)[1]
        self._send("moderation.php", action=action, tid=topic_id, my_post_key=key, **fields)

    def _page(self, address):
        answer = self._session.get(self._base_url + address, timeout=30)
        return answer, BeautifulSoup(answer.text, "html.parser")

    def _submit(self, address, box, **typed):
        form = self._page(address)[1].select_one(f'form:has([name="{box}"])')
        kept = {each["name"]: each.get("value", "") for each in form.select("[type=hidden], [name=subject]")}
        return self._send(form["action"], **kept | typed)

    def _send(self, address, **fields):
        """Returns where the forum leads next."""
        answer = self._session.post(
            urljoin(self._base_url, address), fields, timeout=30, allow_redirects=False
        )
        page = BeautifulSoup(answer.text, "html.parser")
        onward = page.select_one('meta[http-equiv="refresh"]')
        assert answer.is_redirect or onward, page.select(".error, .trow1:only-child")
        return urljoin(
            self._base_url, answer.headers.get("Location") or onward["content"].partition("URL=")[2]
        )
