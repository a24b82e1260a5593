"""A game as its file spells it. `compiling` checks what its names and formulas mean."""

import math
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Field, StrictBool, StringConstraints

from rulesets.notation.limits import MAX_FACES, MAX_NUMBER
from rulesets.phrases import N_, Labelled, Mistake, Phrase
from rulesets.sheets import Record
from rulesets.text.spelling import normalised

MAX_NAME = 60
MAX_SENTENCE = 400
MAX_WORDS = 40


def as_text(given: Any) -> Any:
    """A formula that is a plain number may be written with no quotes."""
    if isinstance(given, bool) or not isinstance(given, int | float):
        return given
    if abs(given) > MAX_NUMBER or math.isnan(given):
        raise Mistake(Phrase("A number goes past {limit}, which is the limit.", limit=MAX_NUMBER))
    return format(Decimal(str(given)), "f")


def _on_one_line(given: Any) -> Any:
    if not isinstance(given, str):
        return given
    spaced = " ".join(normalised("NFC", given).split())
    return "".join(each for each in spaced if each.isprintable() or each == "\u200d")


def _words_or_formula(given: Any) -> Any:
    """Checked by hand, since a union would report a fault for each of its members."""
    if isinstance(given, list | tuple) and 0 < len(given) <= MAX_WORDS:
        if all(isinstance(word, str) and 0 < len(_on_one_line(word)) <= MAX_NAME for word in given):
            return tuple(map(_on_one_line, given))
    elif isinstance(text := as_text(given), str):
        return _on_one_line(text)
    raise Mistake(Phrase("Write a number, a formula, or a list of {limit} words at most.", limit=MAX_WORDS))


_ONE_LINE = BeforeValidator(_on_one_line)
Name = Annotated[str, StringConstraints(min_length=1, max_length=MAX_NAME), _ONE_LINE]
Sentence = Annotated[str, StringConstraints(max_length=MAX_SENTENCE), _ONE_LINE]
Formula = Annotated[str, _ONE_LINE, BeforeValidator(as_text)]
Stat = Annotated[str | tuple[str, ...], BeforeValidator(_words_or_formula)]
Count = Annotated[int, Field(ge=0, le=1000)]


class Reach(Labelled):
    ENEMY = "enemy", N_("one enemy")
    ALLY = "ally", N_("one ally, or oneself")
    SELF = "self", N_("oneself")
    ENEMIES = "enemies", N_("every enemy")
    ALLIES = "allies", N_("every ally, and oneself")

    @property
    def hostile(self) -> bool:
        return self in ("enemy", "enemies")


class Pace(Labelled):
    ROUND = "round", N_("in rounds: everyone posts, then the round is played")
    POST = "post", N_("post by post: each turn is played as it is posted")


class Part(Record):
    model_config = ConfigDict(validate_default=False)


class Effect(Part):
    """It has one of `lose`, `gain`, `give` and `lift`."""

    lose: Name | None = None
    gain: Name | None = None
    give: Name | None = None
    lift: Name | None = None
    by: Formula | None = None
    turns: Formula | None = None
    days: Formula | None = None
    on: Literal["target", "self"] = "target"


class Roll(Part):
    name: Name
    formula: Formula


class Outcome(Part):
    name: Name
    when: Formula | None = None
    says: Sentence = ""
    effects: tuple[Effect, ...] = Field((), max_length=20)
    # Whether it counts as a failure, for a GM's ruling and for the odds. It is guessed if left out.
    fails: StrictBool | None = None


class Rule(Part):
    rolls: tuple[Roll, ...] = Field((), max_length=20)
    outcomes: tuple[Outcome, ...] = Field((), max_length=100)
    effects: tuple[Effect, ...] = Field((), max_length=20)


class Amount(Part):
    """A number that the player gives with the order."""

    name: Name
    min: Formula = "1"
    max: Formula = "100"


class Action(Rule):
    name: Name
    words: tuple[Name, ...] = Field((), max_length=20)
    target: Reach = Reach.ENEMY
    cost: dict[Name, Formula] = Field({}, max_length=20)
    needs: Formula | None = None
    cooldown: Count = 0
    per_fight: Count | None = None
    says: Sentence = ""
    help: Sentence = ""
    # With either of these two, it is only for the sheets that list it, or for which `known_when` holds.
    technique: StrictBool = False
    known_when: Formula | None = None
    amount: Amount | None = None
    # After its rule, the GM is asked what comes of it.
    ruled: StrictBool = False
    between_fights: StrictBool = False


class Gauge(Part):
    name: Name
    max: Formula
    start: Formula | None = None
    vital: StrictBool = False
    overflow: Name | None = None
    # Whether what it loses is kept among the injuries. It is guessed if left out.
    wound: StrictBool | None = None


class Condition(Part):
    name: Name
    stats: dict[Name, Formula] = Field({}, max_length=100)
    blocks: StrictBool = False
    each_turn: Rule | None = None
    each_night: Rule | None = None
    wound: StrictBool | None = None


class Defence(Part):
    """A fighter has one at a time: the first, until they choose another."""

    name: Name
    words: tuple[Name, ...] = Field((), max_length=20)
    stats: dict[Name, Formula] = Field({}, max_length=100)


class Face(Part):
    says: Annotated[Sentence, StringConstraints(min_length=1)]
    weight: Annotated[int, Field(ge=1, le=MAX_FACES)] = 1
    # Its place in the list, from 1, if left out.
    value: Annotated[int, Field(ge=-MAX_NUMBER, le=MAX_NUMBER)] | None = None


class Die(Part):
    name: Name
    faces: tuple[Face, ...] = Field(min_length=1, max_length=100)


class Victory(Part):
    # A fighter is out while this holds, as when a vital gauge is at 0.
    out: Formula | None = None
    # A side wins as soon as this holds for one of its standing fighters.
    wins: Formula | None = None
    # After so many rounds, the side whose standing fighters have the highest `score` in all wins.
    rounds: Annotated[int, Field(ge=1, le=1000)] | None = None
    score: Formula = "1"


class Definition(Part):
    name: Annotated[str, StringConstraints(min_length=1, max_length=120), _ONE_LINE]
    language: Annotated[str, StringConstraints(min_length=2, max_length=10)] = "fr"
    about: Annotated[str, StringConstraints(strip_whitespace=True, max_length=4000)] = ""
    pace: Pace = Pace.ROUND
    initiative: Formula | None = None
    # Whoever flees and one pursuer each work it out, and the higher wins. Without it, fleeing succeeds.
    flight: Formula | None = None
    difficulty: Formula | None = None
    stats: dict[Name, Stat] = Field({}, max_length=100)
    gauge: tuple[Gauge, ...] = Field((), max_length=20)
    condition: tuple[Condition, ...] = Field((), max_length=100)
    defence: tuple[Defence, ...] = Field((), max_length=20)
    die: tuple[Die, ...] = Field((), max_length=40)
    action: tuple[Action, ...] = Field((), max_length=200)
    each_turn: Rule | None = None
    rest: Rule | None = None
    active: Rule | None = None
    check: Rule | None = None
    victory: Victory | None = None
