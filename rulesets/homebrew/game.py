"""A board's own game as the engine sees it."""

import math
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, cast

from rulesets.conditions import Condition
from rulesets.docket import Docket
from rulesets.downtime.records import Item
from rulesets.events import Event, events_in
from rulesets.formulas import Formula
from rulesets.homebrew import (
    checks,
    description,
    directions,
    equipment,
    events,
    file,
    health,
    menus,
    nights,
    objections,
    recovery,
    round,
    state,
    story,
)
from rulesets.homebrew.actions import PREFIX
from rulesets.homebrew.definition import Pace
from rulesets.homebrew.fighter import Battle, Fighter, Scene
from rulesets.homebrew.naming import plain_number, word_for
from rulesets.homebrew.reckoning import maximum
from rulesets.homebrew.sheet import Rules, Sheet
from rulesets.homebrew.sheet_schema import labelled, names_of, schema_for
from rulesets.homebrew.stats import for_a_free_roll
from rulesets.homebrew.vocabulary import vocabulary_of
from rulesets.hurts import Gauge, Health, HurtKind
from rulesets.notation.tree import Node
from rulesets.orders.model import Order, Ruling
from rulesets.phrases import N_, Labelled, Mistake, Phrase, Verbatim
from rulesets.rolls import CommonReason, Roll
from rulesets.ruleset import Ruleset, Section, Turn
from rulesets.schema.kinds import Group
from rulesets.sheets import Sheet as AnySheet
from rulesets.story.beats import Beat


def _own(sheet: AnySheet) -> Sheet:
    return cast(Sheet, sheet)


class Homebrew(Ruleset[Fighter, Rules]):
    key = "homebrew"
    name = N_("Our own system")
    made_of_its_rules = True
    nights_kill = False
    sheet_type = Sheet
    rules_type = Rules
    fighter_type = Fighter
    own_events = events_in(events)
    wound_fields = ("gauges", "afflictions", "days_left", "turns_left")
    purposes = frozenset({"initiative", "turn", "action", "night", "test", "tactic"})

    def __init__(self, rules: Rules | None = None) -> None:
        super().__init__()
        if rules:
            self.name = Verbatim(rules.system.definition.name)
        self.rules = rules = rules or Rules()
        self.system = system = rules.system
        self.vocabulary = vocabulary_of(system)
        self._schema = schema_for(rules)
        self._retired = {key.partition(":")[2]: name for key, name in rules.retired.items()}
        names = dict(self._retired)
        for kind in ("stat", "die", "gauge", "condition"):
            names |= names_of(system, kind)
        self.reasons = labelled(names)
        self._labels = {label.value: label for label in self.reasons}
        gauges = sorted((each for each in system.gauges.values() if each.wound), key=lambda each: each.vital)
        self.hurt_kinds = (
            *(HurtKind(self._labels[each.key], in_points=True, draws_blood=each.vital) for each in gauges),
            *(
                HurtKind(self._labels[key], single=True)
                for key, each in system.afflictions.items()
                if each.wound
            ),
        )

    def under(self, rules: Rules) -> "Homebrew":
        if rules is self.rules:
            return self
        return _bound(type(self), rules.file, rules.edition, *map(_pairs, (rules.stored_keys, rules.retired)))

    def rules_from(self, content: bytes) -> Rules:
        text = file.decoded(content)
        file.read(text)
        return Rules(file=text)

    def description(self) -> list[Section]:
        return description.sections(self.system, self.rules.edition)

    def explanation(self, verb: str) -> list[Phrase]:
        return description.passages(self.system).get(f"action:{verb.removeprefix(PREFIX)}", [])

    # Sheets

    @property
    def sheet_schema(self) -> Group:
        return self._schema

    def sheet_defaults(self, rules: Rules) -> dict[str, Any]:
        """Numbers and words are written down. Formulas are not, and so follow the game."""
        stats = rules.system.stats.values()
        return {
            "stats": {
                each.key: each.text for each in stats if each.words or plain_number(each.text) is not None
            }
        }

    def with_defaults(self, rules: Rules, fields: Mapping[str, Any]) -> dict[str, Any]:
        """A stat may be given by its name, and its default is under its key."""
        filled, given = super().with_defaults(rules, fields), fields.get("stats")
        if isinstance(given, dict):
            meanings = (rules.system.meanings.get(word_for(str(name))) for name in given)
            named = {meaning.key for meaning in meanings if meaning} - given.keys()
            filled["stats"] = {key: each for key, each in filled["stats"].items() if key not in named}
        return filled

    def take_sheet(self, fighter: Fighter, sheet: AnySheet) -> None:
        state.take_sheet(self.system, fighter, _own(sheet))

    def sheet_of(self, fighter: Fighter) -> AnySheet:
        return state.sheet_of(self.system, fighter)

    # The fight

    def begin(self, play: Scene, first: str | None) -> None:
        round.begin(play, self.system, first)

    def open_round(self, play: Scene) -> None:
        round.open_round(play, self.system)

    def initiative(self, fight: Battle, fighter: Fighter) -> int | None:
        return (
            math.floor(fighter.initiative)
            if self.system.initiative and fighter.initiative is not None
            else None
        )

    def order_of_play(self, fight: Battle) -> list[str]:
        return [fighter.id for fighter in round.in_order(fight)]

    def turn(self, fight: Battle) -> Turn | None:
        if self.system.definition.pace is Pace.POST and (fighter := round.whose_turn(fight)):
            return Turn(fighter.played + 1, round.in_order(fight).index(fighter) + 1, fighter.person)
        return None

    def actions(self, fight: Battle, fighter: Fighter) -> int:
        if self.system.definition.pace is Pace.POST and fighter is not round.whose_turn(fight):
            return 0
        return int(round.can_act(self.system, fighter))

    def play_round(self, play: Scene, docket: Docket) -> None:
        round.play_round(play, self.system, docket)

    def objection(self, rules: Rules, fighter: Fighter, order: Order) -> Phrase | None:
        return objections.objection(self.system, fighter, order)

    def may_rise(self, fighter: Fighter) -> bool:
        return objections.may_rise(self.system, fighter)

    # Downtime

    def tend(self, play: Scene, healer: Fighter, order: Order) -> None:
        nights.tend(play, self.system, healer, order)

    def spend_night(self, play: Scene, sleeper: Fighter, *, active: bool) -> None:
        nights.spend_night(play, self.system, sleeper, active=active)

    def night_odds(self, rules: Rules, sheet: AnySheet, *, active: bool) -> list[tuple[Fraction, AnySheet]]:
        return cast(
            list[tuple[Fraction, AnySheet]], nights.night_odds(self, rules, _own(sheet), active=active)
        )

    def can_heal(self, rules: Rules, sheet: AnySheet, *, active: bool) -> bool:
        return nights.can_heal(rules.system, _own(sheet), active=active)

    def healed_by(self, rules: Rules, sheet: AnySheet, days: int) -> list[float]:
        return recovery.healed_by(self, rules, _own(sheet), days)

    def improved(self, sheet: AnySheet, name: str, amount: int, *, may_be_new: bool) -> AnySheet | None:
        if not (key := equipment.stat_called(self.system, name)):
            return None
        own = _own(sheet)
        stats = own.stats | {key: equipment.raised(own.stats.get(key, self.system.stats[key].text), amount)}
        return self._schema.settled(own, self._schema.edited(own, dict(own) | {"stats": stats}))

    def item_fault(self, item: Item) -> Phrase | None:
        return equipment.item_fault(self.system, item)

    # Wounds

    def heals(self, kind: HurtKind) -> bool:
        return kind.in_points

    def hurt_kind(self, key: str) -> HurtKind:
        """Injuries outlive the gauge or the condition that they were of."""
        known = next((kind for kind in self.hurt_kinds if kind.name == key), None)
        is_affliction = key in self.system.afflictions or f"condition:{key}" in self.rules.retired
        return known or HurtKind(self._label(key), in_points=not is_affliction)

    def _label(self, key: str) -> Labelled:
        return self._labels.get(key) or labelled({key: key})[0]

    def hurts(self, sheet: AnySheet) -> dict[str, int]:
        return health.hurts(self.system, _own(sheet))

    def with_hurt(
        self, rules: Rules, sheet: AnySheet, kind: str, amount: int, description: str = ""
    ) -> AnySheet:
        return health.with_hurt(self.system, _own(sheet), kind, amount, self._retired)

    def sturdier(self, sheet: AnySheet, hurt: str, amount: int) -> AnySheet:
        return health.sturdier(self.system, _own(sheet), hurt, amount)

    # Tests and rulings

    def stat(self, rules: Rules, fighter: Fighter, name: str) -> int | Node | None:
        return for_a_free_roll(self.system, fighter, name)

    def check(self, play: Scene, fighter: Fighter, skill: str, difficulty: int | None) -> None:
        checks.check(play, self.system, fighter, skill, difficulty)

    def modified_check(
        self, play: Scene, fighter: Fighter, skill: str, difficulty: int | None, modifier: int
    ) -> float:
        """Its rule may want a low roll, or count successes, so a success beats a failure and no more."""
        if skill in self.system.dice:
            raise Mistake(Phrase("This die takes neither a modifier nor an opponent."))
        return checks.passes(
            play, self.system, checks.rule_of(self.system), fighter, skill, difficulty, modifier
        )

    def passes(self, play: Scene, fighter: Fighter, ruling: Ruling) -> bool:
        if not (rule := self.system.check):
            return super().passes(play, fighter, ruling)
        return checks.passes(
            play, self.system, rule, fighter, ruling.skill, ruling.difficulty, ruling.modifier
        )

    def test(self, play: Scene, fighter: Fighter, skill: str, modifier: int = 0) -> Roll:
        """For a ruling, in a game with no rule for tests."""
        bonus = checks.bonus(play, self.system, fighter, skill)
        return play.roll(fighter, "test", Formula.die(20), (bonus, ""), (modifier, CommonReason.GM))

    def harm(self, play: Scene, source: Fighter, target: Fighter, damage: Formula) -> None:
        directions.harm(play, self.system, source, target, damage)

    def heal(self, play: Scene, source: Fighter, target: Fighter, amount: Formula) -> None:
        directions.heal(play, self.system, source, target, amount)

    def impose(self, play: Scene, fighter: Fighter, condition: Condition) -> None:
        directions.impose(play, self.system, fighter, condition)

    def lift(self, play: Scene, fighter: Fighter, condition: Condition) -> None:
        directions.lift(play, self.system, fighter, condition)

    # How a fighter is seen

    def wounds(self, fighter: Fighter, *, in_figures: bool) -> list[Phrase]:
        return health.wounds(self.system, fighter, in_figures=in_figures)

    def health(self, fighter: Fighter) -> Health:
        return health.at_a_glance(self.system, fighter, self._labels)

    def narrate(self, action: Sequence[Event]) -> Iterable[Beat]:
        return story.narrate(action)

    def gauges(self, sheet: AnySheet) -> list[Gauge]:
        fighter = state.at_rest(self.system, _own(sheet))
        return [
            Gauge(self._labels[key], fighter.levels[key], top)
            for key, gauge in self.system.gauges.items()
            if (top := maximum(self.system, fighter, gauge))
        ]

    def vitality(self, sheet: AnySheet) -> float:
        return super().vitality(sheet) * health.share_left(
            self.system, state.at_rest(self.system, _own(sheet))
        )

    def choices(self, fight: Battle, fighter: Fighter) -> list[Order]:
        return menus.choices(self.system, fight, fighter)

    def hit_chance(self, fight: Battle, fighter: Fighter, order: Order) -> Fraction | None:
        return menus.hit_chance(self.system, fight, fighter, order)

    def summary(self, fighter: Fighter) -> dict[str, Any]:
        own = [self._labels[each.key].label for each in fighter.afflictions if each.key in self._labels]
        shared = [each.value for each in fighter.conditions if each.value not in self.system.meanings]
        return {
            "gauges": {gauge.name: fighter.levels[key] for key, gauge in self.system.gauges.items()},
            "conditions": [*shared, *map(str, own)],
        }


Pairs = tuple[tuple[str, str], ...]


def _pairs(table: dict[str, str]) -> Pairs:
    return tuple(sorted(table.items())) if table else ()


@lru_cache(maxsize=64)
def _bound(game: type[Homebrew], text: str, edition: int, stored_keys: Pairs, retired: Pairs) -> Homebrew:
    return game(Rules(file=text, edition=edition, stored_keys=dict(stored_keys), retired=dict(retired)))
