import re
from dataclasses import dataclass, field
from functools import cached_property

from bs4 import BeautifulSoup, Tag

from forumsync.pages.charsets import decode
from forumsync.pages.index import Index, attribute

MAX_PAGE_BYTES = 5_000_000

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

    @cached_property
    def _decoded(self) -> tuple[str, str]:
        return decode(self.body, self.content_type)

    @property
    def charset(self) -> str:
        return self._decoded[1]

    @cached_property
    def index(self) -> Index:
        # The doctype spares BeautifulSoup's warnings about text that looks like XML or a file name.
        return Index(BeautifulSoup("<!DOCTYPE html>" + self._decoded[0], "lxml"))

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
