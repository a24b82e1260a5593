"""A topic's address in a shape that no description has. Its pages count from 0, and are found by links."""

import re
from hashlib import sha256
from urllib.parse import SplitResult, unquote, urlsplit

from forumsync.client import TopicAddress
from forumsync.engines.described.addresses import LONGEST_SLUG

_PAGE_IN_PATH = re.compile(r"/(?:page[-/]?|p)[0-9]{1,6}/?$|[-_]page[-_]?[0-9]{1,6}(?=\.html?$)")
_PAGE_OR_SESSION = re.compile(
    r"(?:page|pageno|pg|start|st|offset)=[0-9]*|(?:s|sid|phpsessid|utm_\w+)=.*", re.IGNORECASE
)
_HTML_ENDING = re.compile(r"(?:-[0-9]{1,3})?\.html?$")
# A number of its own, and not a part of a session's id.
_NUMBER = re.compile(r"(?:(?<![0-9A-Za-z%])|(?<=page)|(?<=\bp))[0-9]{1,9}(?![0-9A-Za-z])")


def parse(site: str, url: SplitResult) -> TopicAddress | None:
    """Its number is made from its address, since nothing tells which of the address's own is the topic's."""
    slug = _first_page(url)
    if not 0 < len(slug) <= LONGEST_SLUG:
        return None
    digest = sha256(unquote(slug).rstrip("/").encode(errors="replace")).hexdigest()
    return TopicAddress(f"{site}/", int(digest[:12], 16) + 1, slug)


def same_topic(one: str, other: str) -> bool:
    return _stem(one) == _stem(other) != ""


def may_be_one_topic(one: str, other: str) -> bool:
    """Either may have a slug that the other lacks, or a page's number with no word to say so."""
    shorter, longer = sorted((_HTML_ENDING.sub("", _stem(each)) for each in (one, other)), key=len)
    is_numbered = any(map(str.isdigit, shorter))
    return same_topic(one, other) or (is_numbered and f"{longer}/".startswith((f"{shorter}/", f"{shorter}-")))


def later_page(first: str, second: str, offset: int) -> str | None:
    """Reckoned from the number by which the second page's address differs from the first's."""
    spare = list(_NUMBER.finditer(second))
    for number in _NUMBER.findall(first):
        if twin := next((each for each in spare if each[0] == number), None):
            spare.remove(twin)
    if not spare:
        return None
    step = int(spare[-1][0])
    wanted = offset + 1 if step == 2 else offset * step
    return f"{second[: spare[-1].start()]}{wanted}{second[spare[-1].end() :]}"


def _stem(address: str) -> str:
    try:
        return unquote(_first_page(urlsplit(address))).rstrip("/")
    except ValueError:
        return ""


def _first_page(url: SplitResult) -> str:
    kept = [each for each in url.query.split("&") if each and not _PAGE_OR_SESSION.fullmatch(each)]
    # `p` is a page where another parameter names the topic, and a post or the topic itself where none does.
    others = [each for each in kept if not re.fullmatch("p=[0-9]{1,6}", each)]
    query = "&".join(others or kept)
    return _PAGE_IN_PATH.sub("", url.path).lstrip("/") + (f"?{query}" if query else "")
