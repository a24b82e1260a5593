"""What a game supplies. `rulesets.engine` plays any subclass; docs/rulesets.md walks through writing one."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, ClassVar, Generic, NamedTuple, cast

from rulesets import common_events
from rulesets.combat.powers import Power
from rulesets.conditions import LASTING, Condition
from rulesets.docket import Docket
from rulesets.downtime import events as downtime_events
from rulesets.downtime.records import Item
from rulesets.events import Event, events_in
from rulesets.fight import F, Fight, R
from rulesets.formulas import Formula
from rulesets.hurts import Ceiling, Gauge, Health, HurtKind
from rulesets.notation.tree import Node
from rulesets.orders.model import Order, Ruling
from rulesets.orders.stage import Figure, Vocabulary
from rulesets.people import Person
from rulesets.phrases import Labelled, Phrase
from rulesets.play import Play
from rulesets.rolls import Roll
from rulesets.schema.from_class import schema_of
from rulesets.schema.kinds import Group
from rulesets.sheets import Record, Sheet
from rulesets.story import common
from rulesets.story.beats import Beat
from rulesets.upgrades import Upgrade


class Turn(NamedTuple):
    # The game's own count, which goes up once everyone has played.
    round: int
    # In the order of play, from 1.
    place: int
    who: Person

    def __str__(self) -> str:
        return f"{self.round}.{self.place}"


class Section(NamedTuple):
    title: Phrase
    lines: Sequence[Phrase]


class Ruleset(ABC, Generic[F, R]):
    key: ClassVar[str]
    name: str
    # Its house rules describe the whole game: nothing about it holds until it is `under` some.
    made_of_its_rules: ClassVar[bool] = False
    # Raised by any change after which the same state, orders and dice could give other events.
    version: ClassVar[int] = 1
    # One for each change to what the game stores, oldest first. None is ever taken away.
    upgrades: ClassVar[Sequence[Upgrade]] = ()
    vocabulary: Vocabulary
    # Written as classes, or made from data by `schema.from_data.record_type`.
    sheet_type: type[Sheet]
    rules_type: type[R]
    fighter_type: type[F]
    # The game's own events by kind, from `events_in`, and the labels of its skills and modifiers.
    own_events: ClassVar[Mapping[str, type[Event]]] = {}
    reasons: Sequence[Labelled] = ()
    # The purposes of its dice, by which a scenario scripts them.
    purposes: ClassVar[frozenset[str]] = frozenset()
    # Distances are metres unless the game counts paces.
    in_paces: ClassVar[bool] = False
    # A night can leave someone dying or dead, which forecasts then look for.
    nights_kill: ClassVar[bool] = True
    # What its sheets count as wounds, lightest first. Their names belong among `reasons` too.
    hurt_kinds: Sequence[HurtKind] = ()
    # The sheet's fields that hold wounds, besides `conditions` and the values of `ceilings`.
    wound_fields: ClassVar[Sequence[str]] = ()
    # The few house rules that a GM settles before the first fight.
    key_rules: ClassVar[Sequence[str]] = ()
    # What spreadsheets call a sheet's field, where its label will not do: in French, in English, then others.
    sheet_words: ClassVar[Mapping[str, tuple[str, ...]]] = {}

    def __init__(self) -> None:
        self.events = events_in(common_events, downtime_events) | dict(self.own_events)

    def under(self, rules: R) -> "Ruleset[F, R]":
        """The game as these house rules make it."""
        return self

    def rules_from(self, content: bytes) -> R:
        """For a game `made_of_its_rules`: those in a file. Raises FaultyScenario."""
        raise NotImplementedError

    def description(self) -> list[Section]:
        """For the Rules page, in a game `made_of_its_rules`."""
        return []

    def explanation(self, verb: str) -> list[Phrase]:
        """For `!aide NAME`: the rule of one of its `own_verbs` that `prevails`."""
        return []

    # What forms, pages and spreadsheets go by

    @property
    def sheet_schema(self) -> Group:
        return schema_of(self.sheet_type)

    @property
    def rules_schema(self) -> Group:
        return schema_of(self.rules_type)

    @property
    def ceilings(self) -> Sequence[Ceiling]:
        """By default, each field `x` that has a `max_x`."""
        keys = [field.key for field in self.sheet_schema.fields]
        return [Ceiling((key,), (f"max_{key}",)) for key in keys if f"max_{key}" in keys]

    # New sheets

    def sheet_defaults(self, rules: R) -> dict[str, Any]:
        """What the house rules put on a new sheet, in place of its fields' own defaults."""
        return {}

    def plain_sheet(self, rules: R) -> Sheet:
        """An ordinary fighter, for a GM who wants to play first and fill sheets in later."""
        return self.sheet_type.model_validate(self.with_defaults(rules, {}))

    def with_defaults(self, rules: R, fields: Mapping[str, Any]) -> dict[str, Any]:
        """A new sheet's fields, ready for `sheet_type`, with `sheet_defaults` for those left out."""
        filled = dict(fields)
        for key, default in self.sheet_defaults(rules).items():
            given = filled.setdefault(key, default)
            if isinstance(default, dict) and isinstance(given, dict):
                filled[key] = default | given
        return filled

    def checked_sheet(self, fields: Mapping[str, Any]) -> Sheet:
        """From what a person wrote. Raises pydantic's ValidationError."""
        return cast(Sheet, self.sheet_schema.validate(fields))

    def take_sheet(self, fighter: F, sheet: Sheet) -> None:
        """On entering, and when the GM edits it."""
        fighter.take_sheet(sheet)

    # The fight

    def begin(self, play: Play[F, R], first: str | None) -> None:
        """Settles what comes before round 1. `first` is the side that the GM lets start."""

    def open_round(self, play: Play[F, R]) -> None:
        """Plays what the start of a round decides, before any order is asked for."""

    def initiative(self, fight: Fight[F, R], fighter: F) -> int | None:
        """For the GM's tracker, in a game where each fighter has a score. The highest acts first."""
        return None

    def order_of_play(self, fight: Fight[F, R]) -> list[str]:
        """Fighters' ids, in a game whose order is public and is more than `initiative`, then sides."""
        return []

    def turn(self, fight: Fight[F, R]) -> Turn | None:
        """Whose turn it is, in a game played post by post. Each `play_round` then plays from that turn on."""
        return None

    @abstractmethod
    def actions(self, fight: Fight[F, R], fighter: F) -> int:
        """How many actions a standing fighter can order this round. Nobody waits for one with none."""

    @abstractmethod
    def play_round(self, play: Play[F, R], docket: Docket) -> None: ...

    def objection(self, rules: R, fighter: F, order: Order) -> Phrase | None:
        """Why this order can never be played, if so. It is asked as the post is read."""
        return None

    def may_rise(self, fighter: F) -> bool:
        """Whether one who is out could be back by their turn, and so may give an order."""
        return False

    # Downtime

    def tend(self, play: Play[F, R], healer: F, order: Order) -> None:
        """Plays `!soigne` or `!utilise` outside a fight."""

    def spend_night(self, play: Play[F, R], sleeper: F, *, active: bool) -> None:
        """Plays the end of a day of rest or of activity. It tells nothing if there is nothing to roll."""

    def night_odds(self, rules: R, sheet: Sheet, *, active: bool) -> list[tuple[Fraction, Sheet]]:
        """Every sheet that `spend_night` can leave, with its exact chance."""
        return [(Fraction(1), sheet)]

    def healed_by(self, rules: R, sheet: Sheet, days: int) -> list[float] | None:
        """The chance of being healed after each night of rest, where `night_odds` is too slow a way to it."""
        return None

    def can_heal(self, rules: R, sheet: Sheet, *, active: bool) -> bool:
        """Whether such a day can make this sheet any better. A wounded traveller is told if not."""
        before = sum(self.hurts(sheet).values())
        nights = self.night_odds(rules, sheet, active=active)
        return any(sum(self.hurts(later).values()) < before for _, later in nights)

    def warnings(self, rules: R, fighter: F) -> list[Phrase]:
        """What the GM should know before nights are played, such as a wound that rest cannot heal."""
        return []

    def improved(self, sheet: Sheet, name: str, amount: int, *, may_be_new: bool) -> Sheet | None:
        """With what a player calls `name` raised by experience. None leaves the change to the GM."""
        return None

    def item_fault(self, item: Item) -> Phrase | None:
        """Why this game could not count what the GM's list says of an item, if so."""
        return None

    # Wounds, as the records of injuries count them

    def heals(self, kind: HurtKind) -> bool:
        """Whether `heal` can do anything for it."""
        return not kind.lasting

    def hurt_kind(self, key: str) -> HurtKind:
        return next(kind for kind in self.hurt_kinds if kind.name == key)

    def hurts(self, sheet: Sheet) -> dict[str, int]:
        """How many units of each of `hurt_kinds` the sheet carries."""
        return {}

    def hurt_descriptions(self, sheet: Sheet, kind: str) -> list[str]:
        """For a `described` kind, the text of each unit. It may be empty."""
        return []

    def with_hurt(self, rules: R, sheet: Sheet, kind: str, amount: int, description: str = "") -> Sheet:
        """The sheet with exactly that many units more or fewer. Raises Mistake if it has no room for it."""
        raise NotImplementedError

    # Free rolls

    def stat(self, rules: R, fighter: F, name: str) -> int | Node | None:
        """What a skill of `vocabulary` or `figure` adds in `!roll 1d20+NAME`: a number, or dice to roll."""
        return None

    def check(self, play: Play[F, R], fighter: F, skill: str, difficulty: int | None) -> None:
        """Plays `!test`. It may raise Mistake."""
        self.modified_check(play, fighter, skill, difficulty, 0)

    def modified_check(
        self, play: Play[F, R], fighter: F, skill: str, difficulty: int | None, modifier: int
    ) -> float:
        """Plays a `!test` that has a modifier or an opponent. Of two results, the higher wins.

        A game that does not compare a total with the difficulty gives True for a success, or False.
        """
        roll = self.test(play, fighter, skill)
        if modifier:
            roll = replace(roll, total=roll.total + modifier, modifiers=(*roll.modifiers, (modifier, "")))
        play.tell(common_events.Checked(fighter.person, skill, roll, difficulty))
        return roll.total

    # What the GM's rulings do

    def passes(self, play: Play[F, R], fighter: F, ruling: Ruling) -> bool:
        """Plays the test that a ruling with a difficulty calls for."""
        test, difficulty = self.test(play, fighter, ruling.skill, ruling.modifier), ruling.difficulty or 0
        play.tell(common_events.Tested(fighter.person, test, difficulty))
        return test.total >= difficulty

    @abstractmethod
    def test(self, play: Play[F, R], fighter: F, skill: str, modifier: int = 0) -> Roll: ...

    @abstractmethod
    def harm(self, play: Play[F, R], source: F, target: F, damage: Formula) -> None: ...

    @abstractmethod
    def heal(self, play: Play[F, R], source: F, target: F, amount: Formula) -> None: ...

    def drain(self, play: Play[F, R], fighter: F, amount: Formula) -> None:
        """A toll or a power's cost, which nobody deals and no armour stops."""
        self.harm(play, fighter, fighter, amount)

    def allows_a_defence(self, rules: R, power: Power) -> bool:
        return power.defended

    def defend(self, play: Play[F, R], fighter: F) -> Roll | None:
        """Against a power. None for someone who cannot."""
        return self.test(play, fighter, "")

    def impose(self, play: Play[F, R], fighter: F, condition: Condition) -> None:
        if condition is Condition.HELD and (holder := play.ground.nearest_enemy(fighter)):
            play.hold(holder, fighter)
        elif condition in (Condition.DISARMED, Condition.SHEATHED) and fighter.in_hand is not None:
            if condition is Condition.DISARMED:
                fighter.dropped += (fighter.in_hand,)
            fighter.in_hand = None
        play.gain(fighter, condition)

    def lift(self, play: Play[F, R], fighter: F, condition: Condition) -> None:
        if (
            condition in (Condition.DISARMED, Condition.SHEATHED)
            and fighter.has(condition)
            and fighter.weapons
        ):
            fighter.in_hand = fighter.dropped[-1] if fighter.dropped else 0
            fighter.dropped = fighter.dropped[:-1]
        play.lose(fighter, condition)

    def on_release(self, fighter: F) -> None:
        """Ends whatever lasts only as long as a hold on this fighter."""

    # How a fighter is seen

    def figure(self, fighter: F) -> Figure:
        weapons = tuple(weapon.name for weapon in fighter.weapons)
        in_party = not fighter.npc and not fighter.has(Condition.DEAD)
        return Figure(
            fighter.person, fighter.side, fighter.standing, fighter.nicknames, weapons, in_party=in_party
        )

    def sheet_of(self, fighter: F) -> Sheet:
        """The sheet that the fighter would leave the fight with."""
        lasting = tuple(condition for condition in LASTING if fighter.has(condition))
        return fighter.sheet.model_copy(update={"conditions": lasting})

    @abstractmethod
    def wounds(self, fighter: F, *, in_figures: bool) -> list[Phrase]:
        """The fighter's health for a report: in figures, or in words that give nothing away."""

    def health(self, fighter: F) -> Health:
        """The same figures, for a story."""
        sheet = self.sheet_of(fighter)
        share = self.vitality(sheet) if self.gauges(sheet) else None
        return Health(share, notes=self.wounds(fighter, in_figures=True))

    def narrate(self, action: Sequence[Event]) -> Iterable[Beat]:
        """An event that opens a line and those that follow it, for a story. The sums are told apart."""
        return common.narrate(action)

    def gauges(self, sheet: Sheet) -> list[Gauge]:
        return []

    def vitality(self, sheet: Sheet) -> float:
        """From 1, unhurt, to 0, for charts."""
        return 0 if Condition.DEAD in sheet.conditions else 1

    def sturdier(self, sheet: Sheet, hurt: str, amount: int) -> Sheet:
        """The same wounds, with room for up to `amount` more of this kind. A record hides health so."""
        raise NotImplementedError

    def choices(self, fight: Fight[F, R], fighter: F) -> list[Order]:
        """The fighting orders that make sense for this fighter now, for menus. They give nothing away."""
        return []

    def hit_chance(self, fight: Fight[F, R], fighter: F, order: Order) -> Fraction | None:
        """An attack's exact chance as far as players can know it: it uses no hidden fighter's figures.

        In a game where the defender may have no defence left, it is the chance before any.
        """
        return None

    def catalogues(self, rules: R) -> Mapping[str, Sequence[Record]]:
        """The house rules' ready-made rows, by the name of the sheet's field that they suit."""
        return {}

    def is_maimed(self, fighter: F) -> bool:
        """Whether this fight gave the fighter a wound that a GM would want to look at."""
        return False

    def summary(self, fighter: F) -> dict[str, Any]:
        """The game's own keys in `conteur simulate --json`."""
        return {}


AnyRuleset = Ruleset[Any, Any]
