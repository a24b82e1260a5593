"""A described engine's addresses. A topic's slug is here its first page's, from the board's folder on."""

import re
from dataclasses import dataclass
from urllib.parse import SplitResult, urlsplit

from forumsync.client import TopicAddress
from forumsync.engines.described.description import AddressForm, Description

LONGEST_SLUG = 280
_PARTS = {
    "{id}": "(?P<id>[1-9][0-9]{0,17})",
    "{slug}": "(?P<slug>[^/?&#]{1,1000})",
    "…": "(?:.*?[&;])?",
}
_ENDS = r"(?=$|[/?&;]|\.(?:[0-9]|msg|new|html))"
_TO_A_POST = re.compile("#.*[0-9]")


@dataclass(frozen=True)
class _Match:
    form: AddressForm
    folder: str
    id: int
    slug: str
    offset: int


class Addresses:
    def __init__(self, description: Description) -> None:
        self._forms = [(form, _compiled(form.pattern)) for form in description.addresses]
        self._page = re.compile(description.page_in_address)
        self.count_posts = any("{offset}" in form.later_page for form in description.addresses)

    def parse(self, site: str, url: SplitResult) -> TopicAddress | None:
        if (found := self._match(url)) is None:
            return None
        first_page = found.form.first_page.format(id=found.id, slug=found.slug)
        slug = first_page if len(first_page) <= LONGEST_SLUG else ""
        return TopicAddress(site + found.folder, found.id, slug, found.offset)

    def locate(self, link: str) -> tuple[int, int] | None:
        try:
            found = None if _TO_A_POST.search(link) else self._match(urlsplit(link))
        except ValueError:
            return None
        return (found.id, found.offset) if found else None

    def first_page(self, topic: TopicAddress) -> str:
        return topic.slug or (self._forms[0][0].first_page.format(id=topic.id) if self._forms else "")

    def is_usual(self, topic: TopicAddress) -> bool:
        """If not, only the forum's own links lead to its later pages."""
        return self._form_of(topic) is not None

    def page(self, topic: TopicAddress, offset: int) -> str:
        first_page, form = self.first_page(topic), self._form_of(topic)
        if not (offset and form):
            return topic.base_url + first_page
        later = form.later_page.format(id=topic.id, page=offset + 1, offset=offset)
        return topic.base_url + (later if "{id}" in form.later_page else first_page + later)

    def _form_of(self, topic: TopicAddress) -> AddressForm | None:
        found = self._match(urlsplit(f"//board/{self.first_page(topic)}"))
        return found.form if found and found.id == topic.id else None

    def _match(self, url: SplitResult) -> _Match | None:
        text = "/" + url.path.removeprefix("/") + (f"?{url.query}" if url.query else "")
        for form, pattern in self._forms:
            found = pattern.search(text)
            # Not within a parameter, such as the address to return to after a login.
            if found and "?" not in text[: found.start()]:
                slug = found.groupdict().get("slug") or ""
                without_slug = text[: found.start("slug")] + text[found.end("slug") :] if slug else text
                page = self._page.search(without_slug, found.start())
                offset = max(int(page[1]) - (not self.count_posts), 0) if page else 0
                return _Match(form, text[: found.start() + 1], int(found["id"]), slug, offset)
        return None


def _compiled(pattern: str) -> re.Pattern[str]:
    for name, part in _PARTS.items():
        pattern = pattern.replace(name, part)
    return re.compile(f"/{pattern}{_ENDS}")
