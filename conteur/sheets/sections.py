"""What a posted sheet says besides its figures: an inventory, money, a description."""

import re
from dataclasses import dataclass, field

from conteur.sheets.headings import Headings
from rulesets.text.spelling import fold

_TITLES = {
    "belongings": "inventaire equipement possessions objets sac inventory equipment belongings",
    "money": "argent or bourse fortune money gold purse",
    "description": "description apparence physique appearance",
}
_SECTION = {title: key for key, titles in _TITLES.items() for title in titles.split()}
_HEADED = re.compile(r"\W*([^\W\d][^:：=]{0,40}?)[^\w:：=]*(?:([:：=])\s*(.*))?")
_ORDER = re.compile(r"\W*![^\W\d]")
_NOTHING = re.compile(r"\W*+(?:rien|aucune?|néant|vide|nothing|none|empty|0(?: \D*+)?)?\W*", re.I)


@dataclass
class Sections:
    # Every other line, at its place in the post.
    sheet: list[str] = field(default_factory=list)
    belongings: list[str] = field(default_factory=list)
    money: list[str] = field(default_factory=list)
    description: list[str] = field(default_factory=list)


def sections(text: str, headings: Headings) -> Sections:
    """A title that stands alone heads the next paragraph. One that names a stat of the game is that stat."""
    found, open_section, has_begun = Sections(), "", False
    for typed in text.splitlines():
        line = " ".join(typed.split())
        title, colon, value = headed.groups() if (headed := _HEADED.fullmatch(line)) else ("", "", "")
        section = "" if headings.key(title) else _SECTION.get(fold(title), "")
        is_order = _ORDER.match(line)
        if section and not is_order:
            open_section, has_begun, line = "" if value else section, False, value or ""
        elif is_order or colon or (has_begun and not line):
            open_section = section = ""
        else:
            section, has_begun = open_section, bool(line)
        found.sheet.append("" if section or is_order else typed)
        if section and not _NOTHING.fullmatch(line):
            getattr(found, section).append(re.sub(r"^[-–—•*·] ?", "", line))
    return found
