"""A scenario as its file spells it, and as it is once checked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, ConfigDict, Field, StrictInt, StringConstraints

from rulesets.downtime.records import MAX_BELONGINGS, NO_LISTS, Count, Lists
from rulesets.engine import MAX_FIGHTERS
from rulesets.fight import Entrant, Tactic
from rulesets.people import Article, Gender, Person
from rulesets.ruleset import AnyRuleset
from rulesets.scenario.faults import Lines
from rulesets.sheets import HouseRules, Name, Record

MAX_STEPS = 1000


class FighterTable(Record):
    """Any other key belongs to the game's sheet."""

    model_config = ConfigDict(extra="allow")

    name: Name
    side: Name
    npc: bool = False
    position: Annotated[int, Field(ge=-10_000, le=10_000)] = 0
    conditions: tuple[Name, ...] = ()
    gender: Gender = Gender.UNSTATED
    article: Article | None = None
    nicknames: tuple[Name, ...] = ()
    tactic: Tactic | None = None


class Possessions(Record):
    """A fighter's further keys, unless the game's sheet has one so named."""

    inventory: dict[Name, Annotated[Count, Field(ge=1)]] = Field({}, max_length=MAX_BELONGINGS)
    equipped: tuple[Name, ...] = ()
    money: Count = 0
    xp: Count = 0


class ScenarioFile(Record):
    ruleset: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=400)]
    first: Name | None = None
    seed: Annotated[str | None, BeforeValidator(lambda seed: None if seed is None else str(seed))] = None
    settings: dict[str, Any] = {}
    lists: Lists = NO_LISTS
    fighter: list[FighterTable] = Field(min_length=1, max_length=MAX_FIGHTERS)
    round: list[dict[str, str]] = Field([], max_length=MAX_STEPS)
    night: list[dict[str, str]] = Field([], max_length=MAX_STEPS)
    rolls: dict[str, dict[str, list[StrictInt]]] = {}
    expect: Any = None


class Post(NamedTuple):
    # A fighter's id, which is their name. None for the GM.
    author: str | None
    text: str


@dataclass(frozen=True)
class Scenario:
    game: AnyRuleset
    rules: HouseRules
    entrants: tuple[Entrant, ...]
    first: str | None
    seed: str | None
    rounds: Sequence[Sequence[Post]]
    nights: Sequence[Sequence[Post]]
    rolls: Mapping[str, Mapping[str, Sequence[int]]]
    lines: Lines
    # For each NPC, and anyone else who states one.
    articles: Mapping[str, Article] = field(default_factory=dict)
    lists: Lists = NO_LISTS

    def article_of(self, person: Person) -> Article:
        return self.articles.get(person.id, Article.NONE)
