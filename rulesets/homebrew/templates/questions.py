"""What a template asks, and the questions that most of them share."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from rulesets.homebrew import naming
from rulesets.homebrew.definition import Pace
from rulesets.phrases import N_, Mistake, Phrase, Verbatim
from rulesets.voice import Voice

# Short enough for the names that a template makes from them.
LONGEST_NAME = 40
LONGEST_TITLE = 120
MOST_STATS = 30


class Kind(Enum):
    TITLE = auto()
    # One that formulas read, or a list of them.
    NAME = auto()
    NAMES = auto()
    # An action's name.
    VERB = auto()
    NUMBER = auto()
    CHOICE = auto()
    FLAG = auto()


@dataclass(frozen=True)
class Question:
    key: str
    kind: Kind
    label: str
    # Names are translated into the game's language.
    default: str | int | bool
    help: str = ""
    choices: Mapping[str, str] = field(default_factory=dict)
    lowest: int = 3
    highest: int = 1000

    def read(self, given: Any) -> Any:
        """The answer, tidied. Raises Mistake."""
        if self.kind is Kind.FLAG:
            return bool(given)
        text = " ".join(str("" if given is None else given).split())
        if self.kind is Kind.NUMBER:
            if not re.fullmatch("[0-9]{1,9}", text) or not self.lowest <= int(text) <= self.highest:
                bounds = {"lowest": self.lowest, "highest": self.highest}
                raise Mistake(Phrase("Write a whole number from {lowest} to {highest}.", **bounds))
            return int(text)
        if self.kind is Kind.CHOICE:
            if text not in self.choices:
                raise Mistake(Phrase("Choose one of the answers offered."))
            return text
        if self.kind is Kind.NAMES:
            names = _listed(str(given or ""))
            if len(names) > MOST_STATS:
                raise Mistake(Phrase("List {limit} at most. You can add others later.", limit=MOST_STATS))
            if not names and self.lowest:
                raise Mistake(Phrase("Name one at least, for tests to be made with."))
            return [self._name(" ".join(each.split())) for each in names]
        return self._name(text)

    def _name(self, text: str) -> str:
        text = "".join(filter(str.isprintable, text)).strip()
        if not text:
            raise Mistake(Phrase("Write a name here."))
        if len(text) > (limit := LONGEST_TITLE if self.kind is Kind.TITLE else LONGEST_NAME):
            raise Mistake(Phrase("Shorten this name to {limit} characters.", limit=limit))
        if self.kind is Kind.VERB:
            naming.checked_verb(text)
        elif self.kind is Kind.NAME and re.search("[,;]", text):
            raise Mistake(Phrase("Write a single name here, with no comma."))
        elif self.kind is not Kind.TITLE:
            naming.checked_word(text)
        return text


def _listed(text: str) -> list[str]:
    """`A, B and C` is three names. With no comma, `Lock and key` is one."""
    names = list(filter(None, map(str.strip, re.split("[,;\n]", text))))
    if len(names) > 1 and "," in text and (last := re.fullmatch(r"(?i)(.*\s)?(?:et|and)\s(.+)", names[-1])):
        names[-1:] = [each.strip() for each in last.groups() if each]
    return names


def worded(text: str, voice: Voice) -> str:
    """A lone word says what it is, as in `action|attack`, since other catalogues translate it otherwise."""
    return voice.translate(text).rpartition("|")[2]


def which_die(default: str, *dice: str) -> Question:
    choices = {die: Verbatim(die.removeprefix("1")) for die in dice}
    return Question("die", Kind.CHOICE, N_("Which die is rolled?"), default, choices=choices)


def attacking_stat(default: str, help: str) -> Question:
    return Question("attack", Kind.NAME, N_("Which stat is used to attack?"), default, help)


def defending_stat(default: str, help: str) -> Question:
    return Question("defence", Kind.NAME, N_("Which stat is used to defend?"), default, help)


def life_points(default: int) -> Question:
    return Question("points", Kind.NUMBER, N_("How many does a new character have?"), default)


TITLE = Question("title", Kind.TITLE, N_("What is your system called?"), N_("Our house system"))
LIFE = Question("life", Kind.NAME, N_("What are hit points called?"), N_("gauge|HP"))
_FOR_TESTS = N_("Separate them with commas. Players test them with !check, then the name.")
STATS = Question(
    "stats", Kind.NAMES, N_("Which stats do characters have?"), N_("Body, Mind, Charm"), _FOR_TESTS, lowest=1
)
OTHER_STATS = Question(
    "stats", Kind.NAMES, N_("Which other stats are there?"), N_("Wits, Senses, Charm"), _FOR_TESTS, lowest=0
)
BLOWS = Question(
    "blows",
    Kind.CHOICE,
    N_("How many hits bring someone down?"),
    "3",
    N_("This sets the damage. On a forum, a round often takes days."),
    {"2": N_("about two"), "3": N_("about three"), "5": N_("about five"), "8": N_("about eight")},
)
CARE = Question("care", Kind.FLAG, N_("Characters can heal each other, once a fight and once a day"), True)
NIGHTS = Question(
    "nights",
    Kind.CHOICE,
    N_("How long does it take to heal fully, at rest?"),
    "7",
    N_("In story days. A night of rest gives back one point at least."),
    {
        "1": N_("a single night"),
        "3": N_("about three days"),
        "7": N_("about a week"),
        "14": N_("about two weeks"),
    },
)
PACE = Question(
    "pace",
    Kind.CHOICE,
    N_("How are fights played?"),
    Pace.ROUND.value,
    N_("In rounds, everyone posts, then all is played at once. Post by post, each waits for their turn."),
    {Pace.ROUND.value: N_("in rounds"), Pace.POST.value: N_("post by post")},
)


def around(*own: Question, points: int = 20) -> tuple[Question, ...]:
    """A template's own questions, among those of a game whose blows the dice settle."""
    return (TITLE, *own, LIFE, life_points(points), BLOWS, NIGHTS, CARE, PACE)
