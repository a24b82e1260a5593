"""One request to a board: who makes it, what it names, and the pages that answer it."""

import re
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.template import Context, Engine
from django.utils.translation import gettext as _

from conteur.base_settings import PACKAGE
from conteur.demo.forum.board import Board
from conteur.demo.forum.contents import Member, Post, Session, Topic, slug_of

# A wheel holds the templates inside the package, a checkout beside it.
TEMPLATES: list[Path] = [PACKAGE / "templates", PACKAGE.parent / "templates"]
ENGINE = Engine(dirs=[str(folder) for folder in TEMPLATES], libraries={"i18n": "django.templatetags.i18n"})


class Refusal(Exception):
    """Answered as Forumactif does: an information page, with status 200."""


class LoginNeeded(Exception):
    pass


def number(text: str | None) -> int:
    """Anything that is no id reads as 0, which names nothing."""
    return int(text) if text and re.fullmatch(r"[0-9]{1,9}", text) else 0


class Visit:
    def __init__(self, board: Board, request: HttpRequest) -> None:
        self.board = board
        self.request = request
        self.section = 1
        self.submitted = request.method == "POST"
        # Browsers share cookies between ports, so each board puts its own in the name.
        self.cookie_prefix = f"fa_127_0_0_1_{request.META['SERVER_PORT']}"
        self.session_key = request.COOKIES.get(f"{self.cookie_prefix}_sid", "")
        self.session = board.sessions.get(self.session_key)
        self.member: Member | None = self.session.member if self.session else None

    @property
    def fields(self) -> QueryDict:
        return self.request.POST if self.submitted else self.request.GET

    def field(self, name: str) -> str:
        return self.fields.get(name, self.request.GET.get(name, ""))

    @property
    def draft(self) -> str:
        return self.request.POST.get("message", "").replace("\r\n", "\n").strip()

    @property
    def forum_path(self) -> str:
        return f"/f{self.section}-" + slug_of(_("The gaming table"))

    def require_session(self) -> Session:
        if self.session is None:
            raise LoginNeeded
        return self.session

    def topic(self, topic_id: str) -> Topic:
        topic = self.board.topics.get(number(topic_id))
        if topic is None:
            raise self._missing()
        if topic.members_only:
            self.require_session()
        self.section = topic.section
        return topic

    def post(self, post_id: str) -> Post:
        post = self.board.posts.get(number(post_id))
        if post is None:
            raise self._missing()
        if post.topic.members_only:
            self.require_session()
        return post

    def render(self, template: str, status: int = 200, **context: Any) -> HttpResponse:
        shared = {"visit": self, "board": self.board, "member": self.member, "session": self.session}
        page = ENGINE.get_template(f"practice/{template}").render(Context(shared | context, use_l10n=False))
        return HttpResponse(page, status=status)

    def inform(self, notice: str, status: int = 200, **context: Any) -> HttpResponse:
        return self.render("information.html", status, notice=notice, **context)

    @property
    def login_path(self) -> str:
        return "/login?" + urlencode({"redirect": self.request.get_full_path()})

    def ask_to_log_in(self) -> HttpResponse:
        if not self.submitted:
            return HttpResponseRedirect(self.login_path)
        form = urlencode({name: self.field(name) for name in ("f", "t", "p", "mode") if self.field(name)})
        return self.render("login.html", redirect=f"/post?{form}", draft=self.draft)

    @staticmethod
    def _missing() -> Refusal:
        return Refusal(_("The topic or post you requested does not exist."))
