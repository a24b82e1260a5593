"""Tiers Age as the engine sees it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, cast

from rulesets.combat import casting
from rulesets.docket import Docket
from rulesets.downtime import inventory
from rulesets.events import Event, events_in
from rulesets.formulas import Formula
from rulesets.hurts import Ceiling, Gauge, Health
from rulesets.notation.parser import parse
from rulesets.notation.tree import Node
from rulesets.orders.keys import Option, Verb
from rulesets.orders.model import Order
from rulesets.orders.stage import Figure, Vocabulary
from rulesets.phrases import Phrase
from rulesets.rolls import CommonReason, Roll
from rulesets.ruleset import Ruleset
from rulesets.sheets import Record
from rulesets.sheets import Sheet as AnySheet
from rulesets.story.beats import Beat
from rulesets.tiers_age import (
    action_events,
    blow_events,
    care,
    care_events,
    health,
    menus,
    nights,
    progress,
    remedies,
    story,
)
from rulesets.tiers_age.boxes import MAX_BOXES, ROWS, Row
from rulesets.tiers_age.checks import Reason, named_check
from rulesets.tiers_age.commitment import PLANS
from rulesets.tiers_age.cures import cure_by_dice
from rulesets.tiers_age.damage import LIMBS, VITALS, Hit, deal
from rulesets.tiers_age.defence import dodge_a_power
from rulesets.tiers_age.fighter import Battle, Fighter, Scene
from rulesets.tiers_age.house_rules import HouseRules
from rulesets.tiers_age.initiative import actions, initiative
from rulesets.tiers_age.morale import roll_morale
from rulesets.tiers_age.round import play_round
from rulesets.tiers_age.sheet import CONDITIONS, Sheet, Stance
from rulesets.tiers_age.skills import WORDS, Skill, Trait
from rulesets.tiers_age.states import passing_states


class TiersAge(Ruleset[Fighter, HouseRules]):
    key = "tiers-age"
    name = "Tiers Age"
    vocabulary = Vocabulary(
        verbs=frozenset({*PLANS, Verb.PASS, Verb.DEFEND}),
        options=frozenset({*LIMBS, *VITALS, Option.BARE_HANDS, *Stance, *care.CARES}),
        skills=WORDS,
        conditions=CONDITIONS,
        takes_status_effects=True,
    )
    sheet_type = Sheet
    rules_type = HouseRules
    fighter_type = Fighter
    own_events = events_in(action_events, blow_events, care_events)
    reasons = (*Reason, *Skill, *Trait, *Row)
    purposes = frozenset(
        {
            *("attack", "defence", "damage", "endurance", "morale", "wrestling", "strength", "flight"),
            *("intimidation", "care", "night", "test"),
        }
    )
    in_paces = True
    hurt_kinds = health.HURT_KINDS
    key_rules = ("attack_must_exceed", "separate_defence_pool")

    @property
    def ceilings(self) -> Sequence[Ceiling]:
        return [Ceiling(("ticked", row.value), ("boxes", row.value), counts_losses=True) for row in ROWS]

    def sheet_defaults(self, rules: HouseRules) -> dict[str, Any]:
        return {
            "traits": {trait.value: rules.default_trait.value for trait in Trait},
            "boxes": rules.default_boxes.model_dump(),
            "running": rules.default_running,
            "damage_bonus": rules.default_damage_bonus,
        }

    def plain_sheet(self, rules: HouseRules) -> Sheet:
        fields = {"skills": {"melee": 2, "dodge": 2, "endurance": 2}, "weapons": rules.weapons[2:3]}
        return Sheet.model_validate(self.with_defaults(rules, fields))

    def open_round(self, play: Scene) -> None:
        for fighter in play.fighters.values():
            roll_morale(play, fighter)

    def initiative(self, fight: Battle, fighter: Fighter) -> int:
        return initiative(fighter)

    def actions(self, fight: Battle, fighter: Fighter) -> int:
        return actions(fight, fighter)

    def play_round(self, play: Scene, docket: Docket) -> None:
        play_round(play, docket)

    def objection(self, rules: HouseRules, fighter: Fighter, order: Order) -> Phrase | None:
        place = remedies.carried(fighter, order)
        has_more = order.thing in inventory.counts(fighter.sheet)
        if place is not None and not fighter.sheet.remedies[place].doses and not has_more:
            return care_events.OutOfDoses(fighter.person, order.thing).words()
        return casting.objection(fighter, order, fighter.sheet.powers)

    def tend(self, play: Scene, healer: Fighter, order: Order) -> None:
        care.tend(play, healer, order)

    def spend_night(self, play: Scene, sleeper: Fighter, *, active: bool) -> None:
        nights.spend_night(play, sleeper, active=active)

    def night_odds(
        self, rules: HouseRules, sheet: AnySheet, *, active: bool
    ) -> list[tuple[Fraction, AnySheet]]:
        return [*nights.night_odds(rules, cast(Sheet, sheet), active=active)]

    def warnings(self, rules: HouseRules, fighter: Fighter) -> list[Phrase]:
        return nights.warnings(rules, fighter)

    def improved(self, sheet: AnySheet, name: str, amount: int, *, may_be_new: bool) -> AnySheet | None:
        return progress.improved(cast(Sheet, sheet), name, amount, may_be_new=may_be_new)

    def hurts(self, sheet: AnySheet) -> dict[str, int]:
        return {row.value: cast(Sheet, sheet).ticked.of(row) for row in ROWS}

    def with_hurt(
        self, rules: HouseRules, sheet: AnySheet, kind: str, amount: int, description: str = ""
    ) -> Sheet:
        return health.with_hurt(cast(Sheet, sheet), Row(kind), amount)

    def stat(self, rules: HouseRules, fighter: Fighter, name: str) -> int | Node:
        """A trait is its die, and a skill its score."""
        check = named_check(rules, fighter.sheet, name)
        if name not in list(Trait):
            return check.bonus
        return parse(f"d{check.faces}{'!' if check.open_ended else ''}")

    def test(self, play: Scene, fighter: Fighter, skill: str, modifier: int = 0) -> Roll:
        check = named_check(play.rules, fighter.sheet, skill, (modifier, CommonReason.GM))
        return check.roll(play, fighter, "test")

    def harm(self, play: Scene, source: Fighter, target: Fighter, damage: Formula) -> None:
        deal(play, Hit(source, target, damage))

    def heal(self, play: Scene, source: Fighter, target: Fighter, amount: Formula) -> None:
        cure_by_dice(play, source, target, "", amount)

    def drain(self, play: Scene, fighter: Fighter, amount: Formula) -> None:
        nights.wear_out(play, fighter, play.roll(fighter, "damage", amount, at_least=0).total)

    def defend(self, play: Scene, fighter: Fighter) -> Roll | None:
        return dodge_a_power(play, fighter)

    def figure(self, fighter: Fighter) -> Figure:
        sheet = fighter.sheet
        powers = tuple(power.name for power in sheet.powers)
        items = (*(remedy.name for remedy in sheet.remedies), *powers)
        skills = tuple(skill for skill in sheet.skills if skill not in WORDS)
        return replace(super().figure(fighter), powers=powers, items=items, skills=skills)

    def wounds(self, fighter: Fighter, *, in_figures: bool) -> list[Phrase]:
        sheet = fighter.sheet
        state = (
            health.health_in_figures(sheet) if in_figures else health.health_in_words(sheet, fighter.person)
        )
        return [state, *passing_states(fighter)]

    def health(self, fighter: Fighter) -> Health:
        ticked = story.boxes_in_words({row: fighter.sheet.ticked.of(row) for row in ROWS})
        notes = ticked or [health.health_in_words(fighter.sheet, fighter.person)]
        # Grave wounds kill, however many lighter boxes are left.
        graves_left = 1 - fighter.sheet.ticked.grave / (fighter.sheet.boxes.grave + 1)
        return Health(
            min(self.vitality(self.sheet_of(fighter)), graves_left), notes=[*notes, *passing_states(fighter)]
        )

    def narrate(self, action: Sequence[Event]) -> Iterable[Beat]:
        return story.narrate(action)

    def gauges(self, sheet: AnySheet) -> list[Gauge]:
        return health.gauges(cast(Sheet, sheet))

    def vitality(self, sheet: AnySheet) -> float:
        return health.vitality(cast(Sheet, sheet))

    def sturdier(self, sheet: AnySheet, hurt: str, amount: int) -> AnySheet:
        boxes, row = cast(Sheet, sheet).boxes, Row(hurt)
        return sheet.model_copy(update={"boxes": boxes.plus(row, min(amount, MAX_BOXES - boxes.of(row)))})

    def choices(self, fight: Battle, fighter: Fighter) -> list[Order]:
        return menus.choices(fight, fighter)

    def hit_chance(self, fight: Battle, fighter: Fighter, order: Order) -> Fraction | None:
        return menus.hit_chance(fight, fighter, order)

    def catalogues(self, rules: HouseRules) -> Mapping[str, Sequence[Record]]:
        return {"weapons": rules.weapons, "protections": rules.protections, "remedies": rules.remedies}

    def is_maimed(self, fighter: Fighter) -> bool:
        return fighter.gravely_struck and fighter.sheet.ticked.grave > 0

    def summary(self, fighter: Fighter) -> dict[str, Any]:
        return {"ticked": self.hurts(fighter.sheet)}
