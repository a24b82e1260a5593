"""What must be said of a forum software for its topics to be read."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from forumsync.markup import bbcode

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# CSS selectors, the best first. `a.name @href` takes an attribute of the tag, in place of its text.
Places = tuple[str, ...]


@dataclass(frozen=True)
class AddressForm:
    """One shape of a topic's address, from the board's folder on. It is written with `{id}` and `{slug}`."""

    # A regular expression, in which `…` stands for any parameters before the next.
    pattern: str
    first_page: str
    # With `{page}`, which counts from 1, or `{offset}`, which counts posts from 0. Unless it has the topic's
    # `{id}`, it is added to `first_page`.
    later_page: str


@dataclass(frozen=True)
class Description:
    name: str
    label: "StrOrPromise"
    # The ids that only this software's pages have, then classes of its posts: a copied page keeps no more.
    marks: tuple[str, ...] = ()

    # The first must need no slug.
    addresses: tuple[AddressForm, ...] = ()
    # A regular expression for the page's number, or its offset, in an address.
    page_in_address: str = r"[/?&-]page[-=/]?([0-9]{1,9})"
    # Written with `{id}`, `{post}` and `{first_page}`.
    permalink: str = ""
    reply_form: str = ""

    # The next eight are CSS selectors. A post is found by its text: `post` only bounds the search around it.
    post: str = ""
    body: str = ""
    # Quotes, code, signatures: whatever is in a post and is not its author's own words there.
    left_out: str = ""
    # These three match the post, or a tag in it.
    deleted: str = ""
    unapproved: str = ""
    whisper: str = ""
    locked: str = ""
    # Those of a sub-forum, or of similar topics.
    other_pagers: str = ""

    title: Places = ("h1",)
    # The digits that end it are taken. A post with none is an advert.
    number: Places = ()
    author: Places = ()
    date: Places = ("time",)
    # Besides the author's own link. `member_pattern` finds a number in either.
    member: Places = ()
    member_pattern: str = "(?!)()"

    dialect: bbcode.Dialect = bbcode.PLAIN
    # Its editor takes formatted text, and no markup.
    takes_rich_text: bool = False
