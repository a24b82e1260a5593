import re
from dataclasses import dataclass, field
from functools import cached_property

from bs4 import Tag

from forumsync.client import MAX_PAGE_BYTES
from forumsync.errors import ForumError, Trouble, UnreadablePage
from forumsync.html.charsets import decode
from forumsync.html.index import Index, attribute
from forumsync.html.saved_files import SavedPage, saved_file, unpack
from forumsync.html.tree import parse

_OPENING = re.compile("<html", re.IGNORECASE)
_CLOSING = re.compile("</(?:body|html)", re.IGNORECASE)


@dataclass(frozen=True)
class Page:
    """A forum's answer, or a saved copy of one. It is parsed when first searched."""

    body: bytes = field(repr=False)
    url: str = ""
    status: int = 200
    content_type: str = ""
    # Where a redirect leads, as a whole address.
    location: str = ""
    sets_cookies: bool = False
    # The attribute that keeps one of them from ever coming back to the forum.
    cookie_fault: str = ""

    @cached_property
    def _saved(self) -> SavedPage:
        if len(self.body) > MAX_PAGE_BYTES:
            raise UnreadablePage(Trouble.TOO_LARGE, source=self.body)
        return unpack(self.body)

    @cached_property
    def _decoded(self) -> tuple[str, str]:
        return decode(self._saved.html, self.content_type)

    @property
    def charset(self) -> str:
        return self._decoded[1]

    @cached_property
    def root(self) -> Tag:
        text = self._decoded[0]
        try:
            return parse(text)
        except ForumError as error:
            raise UnreadablePage(error.code, source=self.body) from None

    @cached_property
    def index(self) -> Index:
        return Index(self.root)

    @cached_property
    def addresses(self) -> list[str]:
        """Where the page comes from, the surest first. A saved copy may say so, or not."""
        links = (link for link in self.index.all("link") if attribute(link, "rel").lower() == "canonical")
        return list(filter(None, (self.url or self._saved.url, attribute(next(links, None), "href"))))

    @property
    def cut_short(self) -> bool:
        text = self._decoded[0]
        return bool(_OPENING.search(text)) and not _CLOSING.search(text)

    @property
    def refresh(self) -> str:
        """What a meta refresh says, such as `2;url=/t1-`."""
        tags = (meta for meta in self.index.all("meta") if attribute(meta, "http-equiv").lower() == "refresh")
        return attribute(next(tags, None), "content")

    def form_named(self, name: str) -> Tag | None:
        return next((form for form in self.index.all("form") if attribute(form, "name") == name), None)

    def as_saved(self) -> bytes:
        return saved_file(self._decoded[0], self.url)
