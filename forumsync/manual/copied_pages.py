"""A topic selected and copied from a browser: each post's header, and the forum's own lines around."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from forumsync.manual.headings import LONGEST_NAME, Heading, has_an_order, heading_in
from forumsync.manual.names import KnownNames, folded
from forumsync.manual.stamped_headers import StampedHeaders

# In lines that are not blank, a profile included.
LONGEST_HEADER = 25
LONGEST_LINE = 300

# These patterns and phrases are spelt as `folded` does.
_DAY = (
    r"(?:(?:lun|mar|mer|jeu|ven|sam|dim|mon|tue|wed|thu|fri|sat|sun"
    r"|jan|fev|feb|avr|apr|mai|may|jui|jun|jul|aou|aug|sep|oct|nov|dec)[a-z]{0,6}"
    r"|aujourd'hui|hier|today|yesterday|le|on|a|at|\d{1,4}(?:er|st|nd|rd|th)?)[ ,./-]{1,4}"
)
_DATE = re.compile(
    rf"(?:{_DAY}){{1,7}}\d\d?[:h]\d\d(?::\d\d)?(?: ?[ap]m)?"
    r"|il y a (?:\d{1,2}|moins d'une) (?:minute|heure)s?|(?:\d{1,2}|less than a) (?:minute|hour)s? ago"
)
_SUBJECT = re.compile(r"(?:message ?)?(?:re|sujet|subject) ?: ?(?:re ?: ?)?(?P<title>.*)")
_BYLINE = re.compile(r"(?:message ?(?:non lu ?)?|(?:unread )?post ?)?(?:par|by) (?P<rest>.+)", re.IGNORECASE)
_FIELD = re.compile(r"[^:]{1,30}:.{0,80}|(?:contacter|contact) .+")
_BUTTONS = frozenset(
    [
        "citer",
        "repondre en citant",
        "modifier",
        "editer",
        "supprimer",
        "rapporter",
        "signaler",
        "informations",
        "j'aime",
        "je n'aime pas",
        "envoyer un message prive",
        "en ligne",
        "hors ligne",
        "+",
        "quote",
        "edit",
        "delete",
        "report",
        "like",
        "dislike",
        "information",
        "send private message",
        "online",
        "offline",
    ]
)
_AFTER_A_POST = frozenset(
    [
        "haut",
        "revenir en haut",
        "revenir en haut aller en bas",
        "contenu sponsorise",
        "voir les nouvelles reponses",
        "repondre",
        "se connecter pour repondre",
        "sujet precedent",
        "top",
        "back to top",
        "sponsored content",
        "post reply",
        "previous topic",
    ]
)
# On the engines whose headers have a stamp.
_AFTER_A_POST_ELSEWHERE = re.compile(
    r"(?:.{1,60} is o(?:ff|n)line )?(?:report post )?reply with quote.*|logged|ip archivee"
    r"|(?:e-?mail|pm|website|find|rate|edit|delete|reply|quote|report| ){0,20}findreply.{0,20}"
    r"|you must log in or register to reply here\.|join the conversation|« next oldest \| next newest »"
    r"|.{1,60}, .{3,30}\d (?:report|edit)\b.{0,40}"
)
_ENDS_A_POST = re.compile(
    rf"{_AFTER_A_POST_ELSEWHERE.pattern}|reactions ?:.*|last edited.*|#[\d,]+(?: like)?(?: reply)?"
    r"|(?:(?:like|quote|\+ quote|reply|report|find|share|bookmark|j'aime|citer|repondre|signaler) ?){1,6}"
)


@dataclass
class Layout:
    """By line number."""

    headings: dict[int, Heading] = field(default_factory=dict)
    # Subjects, dates, profiles, buttons and menus. None holds an order.
    forum_lines: set[int] = field(default_factory=set)


def layout_of(lines: Sequence[str], numbers: Sequence[int], names: KnownNames) -> Layout:
    """Among the lines of these `numbers`. It is empty if no post has a forum's header."""
    page = _Page([" ".join(lines[number].split()) for number in numbers], names)
    headers = page.headers()
    layout = Layout({numbers[header.start]: heading for header, heading in headers})
    if not headers:
        return layout
    left_out = [*page.menus(headers[0][0].start)]
    ends = [header.start for header, _ in headers[1:]] + [len(numbers)]
    for (header, _), end in zip(headers, ends, strict=True):
        left_out += [*header[1:], *page.after_the_text(range(header.stop, end))]
    layout.forum_lines = {numbers[at] for at in left_out}
    return layout


class _Page:
    def __init__(self, lines: list[str], names: KnownNames) -> None:
        self.lines, self.names = lines, names
        self.keys = [folded(line).strip("↻‹› ") if len(line) <= LONGEST_LINE else "" for line in lines]
        # The first post's subject has no `Re:`.
        self.titles = {found["title"] for key in self.keys if (found := _SUBJECT.fullmatch(key))} - {""}

    def headers(self) -> list[tuple[range, Heading]]:
        """On phpBB and Forumactif, a header ends with its date."""
        found: list[tuple[range, Heading]] = []
        for at in range(len(self.lines)):
            floor = found[-1][0].stop if found else 0
            if header := self._ending_with_a_byline(at, floor) or self._ending_with_a_date(at, floor):
                found.append((range(header[0], at + 1), Heading(header[1], explicit=True, of_a_page=True)))
        stamped = list(StampedHeaders(self.lines, self.keys, self.names, _ENDS_A_POST))
        # A date under a name is a header to both. Subjects tell those two engines.
        if len(stamped) > len(found) or (len(stamped) == len(found) and not self.titles):
            return [(lines, Heading(name, explicit=True, of_a_page=True)) for lines, name in stamped]
        return found

    def menus(self, end: int) -> range:
        """What precedes the first header, unless it may be a post."""
        first = self.lines[0]
        opener = heading.name if (heading := heading_in(first)) else first
        is_a_post = self.names.find(opener) or any(map(has_an_order, self.lines[:end]))
        return range(0 if is_a_post else end)

    def after_the_text(self, body: range) -> range:
        start = body.stop
        for at in reversed(body):
            if has_an_order(self.lines[at]) or self._is_typed_heading(at):
                break
            is_buttons = self.keys[at] in _BUTTONS or _ENDS_A_POST.fullmatch(self.keys[at])
            is_last = self.keys[at] in _AFTER_A_POST or _AFTER_A_POST_ELSEWHERE.fullmatch(self.keys[at])
            if is_last or (is_buttons and start == at + 1):
                start = at
        return range(start, body.stop)

    def _is_typed_heading(self, at: int) -> bool:
        heading = heading_in(self.lines[at])
        return bool(heading and self.names.find(heading.name))

    def _ending_with_a_byline(self, at: int, floor: int) -> tuple[int, str] | None:
        """`par Aldric » 25 décembre 2026, 16:34`, under a subject and perhaps a profile."""
        byline = _BYLINE.fullmatch(self.lines[at]) if self.keys[at] else None
        name = _before_a_date(byline["rest"]) if byline else ""
        if not name or len(name) > LONGEST_NAME or has_an_order(self.lines[at]):
            return None
        above = [each for each in self._above(at, floor) if self.keys[each] not in _BUTTONS]
        has_subject = bool(above) and self._is_subject(above[0])
        profile = above[1:]
        for rank, each in enumerate(profile):
            if self.keys[each] == folded(name) and self._is_profile(profile[:rank], has_subject):
                return self._with_avatar(each, floor), name
        if has_subject:
            return above[0], name
        return (at, name) if "»" in self.lines[at] or self.names.find(name) else None

    def _ending_with_a_date(self, at: int, floor: int) -> tuple[int, str] | None:
        """The name, perhaps a profile, the subject, then the date, which may be on the subject's line."""
        has_subject = bool(_SUBJECT.fullmatch(self.keys[at]) and _before_a_date(self.lines[at]))
        if not (has_subject or _DATE.fullmatch(self.keys[at])) or has_an_order(self.lines[at]):
            return None
        above = [each for each in self._above(at, floor) if self.keys[each] not in _BUTTONS]
        if not has_subject and above and not self.names.find(self.lines[above[0]]):
            has_subject = self._is_subject(above[0])
            above = above[1:]
        plain = [each for each in above if not _FIELD.fullmatch(self.keys[each])]
        if not plain:
            return None
        # Between a name and the fields of its profile, there may be a rank.
        for each in plain[: 1 if plain[0] == above[0] else 3]:
            if self.names.find(self.lines[each]) and (has_subject or each == above[0]):
                return self._with_avatar(each, floor), self.lines[each]
        if has_subject and len(self.lines[plain[0]]) <= LONGEST_NAME:
            return self._with_avatar(plain[0], floor), self.lines[plain[0]]
        return None

    def _above(self, at: int, floor: int) -> list[int]:
        """The lines that may be of the same header, the nearest first."""
        found = []
        for each in range(at - 1, max(floor, at - LONGEST_HEADER) - 1, -1):
            if not self.keys[each] or self.keys[each] in _AFTER_A_POST or has_an_order(self.lines[each]):
                break
            found.append(each)
        return found

    def _is_subject(self, at: int) -> bool:
        return self.keys[at] in self.titles or bool(_SUBJECT.fullmatch(self.keys[at]))

    def _is_profile(self, between: list[int], has_subject: bool) -> bool:
        fields = sum(bool(_FIELD.fullmatch(self.keys[each])) for each in between)
        return len(between) - fields <= 2 if fields else has_subject and not between

    def _with_avatar(self, at: int, floor: int) -> int:
        """A picture is copied as its description, here the member's name."""
        return at - 1 if at > floor and self.keys[at - 1] == self.keys[at] else at


def _before_a_date(line: str) -> str:
    """Nothing if the line does not end with one."""
    if "»" in line:
        before, _, date = line.rpartition("»")
        if _DATE.fullmatch(folded(date)):
            return before.strip()
    words = line.split()
    for size in range(max(1, len(words) - 10), len(words)):
        if _DATE.fullmatch(folded(" ".join(words[size:]))):
            return " ".join(words[:size])
    return ""
