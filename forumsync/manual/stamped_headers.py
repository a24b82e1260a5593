"""In a copied page, the headers that are known by a stamp: a date with a post's rank, or with “Posted”.

Most engines put the author's profile above the stamp. vBulletin 3 and 4, and Jcink, put it below.
XenForo 1 ends the post with it.
"""

import re
from collections.abc import Iterator, Sequence

from forumsync.manual.headings import LONGEST_NAME, has_an_order
from forumsync.manual.names import KnownNames

LONGEST_PROFILE, LONGEST_FIELD = 25, 120

# These patterns are spelt as `folded` does.
_MONTH = r"(?:jan|fev|feb|mar|avr|apr|mai|may|jui|jun|jul|aou|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_TIME = r"\d\d?[:h]\d\d(?::\d\d)?(?: ?[ap]m)?"
_DAY = (
    rf"{_MONTH} \d\d?(?:st|nd|rd|th)?(?:,? '?\d\d(?:\d\d)?)?|\d\d?(?:st|nd|rd|th|er)? {_MONTH}(?:,? \d{{4}})?"
    r"|\d{1,4}[-/.]\d\d?[-/.]\d{2,4}|today|yesterday|aujourd'hui|hier|[a-z]{3,6}day|[a-z]{3,6}di|dimanche"
)
_DATE = (
    rf"(?:(?:{_DAY})(?:,? (?:at |a |- )?{_TIME})?|just now|a l'instant"
    r"|(?:less than )?(?:\d{1,3}|an?) [a-z]{3,7} ago|il y a (?:moins d')?(?:\d{1,3}|une?) [a-z]{3,8})"
)
_EDITED = r"(?: ?\(.{1,200}\))?"
_RANK = r"#[\d,. ]{1,7}"
_RANK_ALONE, _DATE_ALONE = re.compile(_RANK), re.compile(_DATE + _EDITED)
_UNDER_A_PROFILE = re.compile(
    rf"(?:posted|poste\(e\)|publie)(?: le)? {_DATE}{_EDITED}(?: .{{1,30}})?|{_RANK}{_DATE}{_EDITED}"
    rf"|« (?:(?:reply|reponse) {_RANK})?(?:on|le) ?: {_DATE} ?»?"
)
_OVER_A_PROFILE = re.compile(rf"(?:old |vieux )?{_DATE} ?(?:link )?{_RANK}|old (?:posted )?{_DATE}")
_NAME_THEN_POSTED = re.compile(rf"(?P<name>.{{1,{LONGEST_NAME}}}) posted: {_DATE}")
_POST_BY = re.compile(rf"post by (?P<name>.{{1,{LONGEST_NAME}}}) on {_DATE}")
_SIGNED = re.compile(rf"(?P<name>.{{1,{LONGEST_NAME}}}?), {_DATE}(?: (?:report|edit|delete|signaler).*)?")
# Discourse's, which tells nothing without a known name above it.
_SHORT_AGE = re.compile(rf"\d{{1,2}} ?(?:m|min|h|d|j)|{_MONTH} '?\d\d?|\d\d? {_MONTH}")
_STATUS = re.compile(r" (?:(?:is|est) )?(?:offline|online|away|deconnecte|connecte|hors ligne|en ligne)\b")
_AVATAR = re.compile(r".{1,60}'s avatar|avatar de .{1,60}|[a-z]")
_LABEL = (
    r"(?:posts|messages|threads|joined|join date|location|age|gender|group|member no\.|reputation|rep power"
    r"|likes received|trophy points|inscrit|inscription|date d'inscription|localisation|ville)"
)
_BARE_LABEL, _LABELLED = (
    re.compile(rf"{_LABEL} ?:?"),
    re.compile(rf"{_LABEL} ?:.+|[\d,. ]+ (?:posts?|messages?)"),
)
_NO_NAME = re.compile(
    rf"[\W\d_]*|[^:]{{1,80}}:.*|{_DATE}|{_LABEL}|[\d,.k ]+ (?:posts?|messages?)|(?:(?:off|on)line ?)+"
    r"|report post|share|tweet|original poster|author|new|members?|membres?"
)


class StampedHeaders:
    """`keys` are the lines, folded. `ends_a_post` tells a line of buttons."""

    def __init__(
        self, lines: Sequence[str], keys: Sequence[str], names: KnownNames, ends_a_post: re.Pattern[str]
    ) -> None:
        self._lines, self._keys, self._names, self._ends_a_post = lines, keys, names, ends_a_post

    def __iter__(self) -> Iterator[tuple[range, str]]:
        floor = 0
        for at in range(len(self._lines)):
            if at >= floor and (header := self._at(at, floor)):
                yield header
                floor = max(header[0].stop, at + 1)

    def _at(self, at: int, floor: int) -> tuple[range, str] | None:
        key, before = self._keys[at], self._keys[at - 1] if at > floor else ""
        if has_an_order(self._lines[at]):
            return None
        if found := _NAME_THEN_POSTED.fullmatch(key):
            return range(at, self._end_of_profile(at + 1)), self._first_words(at, found["name"])
        if _OVER_A_PROFILE.fullmatch(key):
            return self._under(at - bool(_RANK_ALONE.fullmatch(before)), at + 1)
        if found := _POST_BY.fullmatch(key):
            name = " ".join(self._lines[at].split()[2:][: len(found["name"].split())])
            start = next(
                (each for each in reversed(self._above(at, floor)) if self._keys[each] == found["name"]), at
            )
            return range(start, at + 1), name
        # A title, or a button, may come between the rank and the date.
        for first in range(at - 1, max(at - 3, floor - 1), -1):
            if _are_rank_and_date(self._keys[first], key) and not has_an_order(self._lines[at - 1]):
                return self._over(first, at + 1, floor)
        if _UNDER_A_PROFILE.fullmatch(key):
            return self._over(at, at + 1, floor)
        if _SHORT_AGE.fullmatch(key) and before and self._names.find(self._lines[at - 1]):
            following = "".join(self._keys[at + 1 : at + 2])
            return None if _RANK_ALONE.fullmatch(following) else (range(at - 1, at + 1), self._lines[at - 1])
        return self._signed(at, floor)

    def _over(self, stamp: int, end: int, floor: int) -> tuple[range, str] | None:
        """The name is the nearest line that is surely one, or else the line above a title."""
        above = self._above(stamp, floor)
        sure = next((each for each in above if self._is_surely_a_name(each, stamp)), None)
        plain = [each for each in above if self._may_be_a_name(each)]
        if sure is None and not plain:
            return None
        at = plain[:2][-1] if sure is None else sure
        twins = [each for each in above if at - 2 <= each < at and self._keys[each] == self._keys[at]]
        start = min([at, *twins])
        return range(
            start - (start - 1 in above and bool(_AVATAR.fullmatch(self._keys[start - 1]))), end
        ), self._name(at)

    def _under(self, start: int, after: int) -> tuple[range, str] | None:
        lines = range(after, min(after + 2, len(self._lines)))
        at = next((each for each in lines if not _AVATAR.fullmatch(self._keys[each])), None)
        if at is None or not 0 < len(self._name(at)) <= LONGEST_NAME or has_an_order(self._lines[at]):
            return None
        return range(start, self._end_of_profile(at + 1)), self._name(at)

    def _signed(self, at: int, floor: int) -> tuple[range, str] | None:
        """`Aldric, Dec 25, 2026`, then `#3`. The same name heads the post, further up."""
        text, rank, _ = self._keys[at].partition(" #")
        following = "".join(self._keys[at + 1 : at + 2])
        if not (rank or re.match(r"#\d", following)) or not (found := _SIGNED.fullmatch(text)):
            return None
        heads = (each for each in range(floor, at) if f"{self._keys[each]} ".startswith(f"{found['name']} "))
        head = next((each for each in heads if self._keys[each] == found["name"]), None)
        if head is None:
            return None
        twin = f"{self._keys[head + 1]} ".startswith(f"{found['name']} ") and head + 1 < at
        return range(head, min(self._end_of_profile(head + 1 + twin), at)), self._lines[head]

    def _above(self, at: int, floor: int) -> list[int]:
        """The lines that may be of the same profile, the nearest first."""
        found = []
        for each in range(at - 1, max(floor, at - LONGEST_PROFILE) - 1, -1):
            key = self._keys[each]
            if len(self._lines[each]) > LONGEST_FIELD or has_an_order(self._lines[each]):
                break
            if self._ends_a_post.fullmatch(key) and not _NO_NAME.fullmatch(key):
                break
            found.append(each)
        return found

    def _end_of_profile(self, start: int) -> int:
        """After its last field. A few titles may come before one."""
        end = at = start
        while at < min(end + 4, start + LONGEST_PROFILE, len(self._lines)):
            if has_an_order(self._lines[at]) or self._ends_a_post.fullmatch(self._keys[at]):
                break
            if _BARE_LABEL.fullmatch(self._keys[at]) and not any(
                map(has_an_order, self._lines[at + 1 : at + 2])
            ):
                end = at = at + 2
            elif _LABELLED.fullmatch(self._keys[at]):
                end = at = at + 1
            else:
                at += 1
        return min(end, len(self._lines))

    def _is_surely_a_name(self, at: int, stamp: int) -> bool:
        """It is known, has a status, or is copied twice: a picture is copied as its description."""
        if not self._may_be_a_name(at):
            return False
        key = self._keys[at]
        repeated = any(f"{later} ".startswith(f"{key} ") for later in self._keys[at + 1 : min(at + 3, stamp)])
        after_an_initial = at > 0 and self._keys[at - 1] == key[0]
        return bool(self._names.find(self._name(at)) or _STATUS.search(key) or repeated or after_an_initial)

    def _may_be_a_name(self, at: int) -> bool:
        is_a_value = at > 0 and _BARE_LABEL.fullmatch(self._keys[at - 1])
        return 1 < len(self._name(at)) <= LONGEST_NAME and not (
            _NO_NAME.fullmatch(self._keys[at]) or is_a_value
        )

    def _name(self, at: int) -> str:
        """`Aldric Aldric is offline` gives `Aldric`."""
        status = _STATUS.search(self._keys[at])
        if status is None:
            return self._lines[at]
        words = self._first_words(at, self._keys[at][: status.start()]).split()
        half = len(words) // 2
        return " ".join(words[:half] if half and words[:half] == words[half:] else words)

    def _first_words(self, at: int, folded_words: str) -> str:
        return " ".join(self._lines[at].split()[: len(folded_words.split())])


def _are_rank_and_date(*keys: str) -> bool:
    return any(map(_RANK_ALONE.fullmatch, keys)) and any(map(_DATE_ALONE.fullmatch, keys))
