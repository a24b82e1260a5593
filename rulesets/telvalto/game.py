"""Telvalto as the engine sees it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, cast

from rulesets.combat import casting
from rulesets.combat.powers import Power
from rulesets.conditions import Condition
from rulesets.docket import Docket
from rulesets.events import Event, events_in
from rulesets.formulas import Formula
from rulesets.hurts import Gauge, Health, HurtKind
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order
from rulesets.orders.stage import Figure
from rulesets.phrases import Phrase
from rulesets.rolls import CommonReason, Roll
from rulesets.ruleset import Ruleset
from rulesets.sheets import Record
from rulesets.sheets import Sheet as AnySheet
from rulesets.story.beats import Beat
from rulesets.telvalto import critical_effects, events, harms, menus, nights, progress, recovery, story
from rulesets.telvalto.bleeding import bleed_as_round_opens
from rulesets.telvalto.checks import Reason, d20, defence_roll
from rulesets.telvalto.fighter import Battle, Fighter, Scene
from rulesets.telvalto.health import at_a_glance, health_in_figures, health_in_words
from rulesets.telvalto.hit_points import suffer
from rulesets.telvalto.house_rules import HouseRules
from rulesets.telvalto.initiative import settle_initiative
from rulesets.telvalto.round import play_round
from rulesets.telvalto.sheet import MAX_HP, Sheet, Skill, Trait
from rulesets.telvalto.vocabulary import VOCABULARY, bonus_in
from rulesets.telvalto.weapons import Grade


def _own(sheet: AnySheet) -> Sheet:
    return cast(Sheet, sheet)


class Telvalto(Ruleset[Fighter, HouseRules]):
    key = "telvalto"
    name = "Telvalto"
    vocabulary = VOCABULARY
    sheet_type = Sheet
    rules_type = HouseRules
    fighter_type = Fighter
    own_events = events_in(events)
    reasons = (*Reason, *Skill, *Trait, *harms.Harm, *harms.Reserve)
    hurt_kinds = harms.HURT_KINDS
    key_rules = ("confirm_night_deaths", "drop_on_fall", "zero_hp_penalty", "first_aid_difficulty")
    wound_fields = ("bleeding", "injuries")
    sheet_words = {
        "max_hp": ("PV", "HP", "points de vie", "hit points", "PV max", "max HP", "PdV", "vie"),
        "hp": ("PV actuels", "Current HP", "PV restants", "points de vie actuels", "current hit points"),
        "force": ("Force", "Strength", "for", "str"),
        "dexterity": ("Dextérité", "Dexterity", "dex"),
        "attacks": ("Attaques", "Attacks"),
    }
    purposes = frozenset(
        {
            *("initiative", "attack", "defence", "damage", "wrestling", "strength", "flight", "bleed"),
            *("drop", "vigour", "mutilation", "care", "night", "test"),
        }
    )

    def plain_sheet(self, rules: HouseRules) -> Sheet:
        return Sheet(max_hp=14, skills={"melee": 2, "dodge": 2}, weapons=rules.weapons[1:2])

    def begin(self, play: Scene, first: str | None) -> None:
        settle_initiative(play, first)

    def open_round(self, play: Scene) -> None:
        for fighter in play.fighters.values():
            bleed_as_round_opens(play, fighter)
            fighter.lay_senseless = fighter.has(Condition.UNCONSCIOUS)

    def actions(self, fight: Battle, fighter: Fighter) -> int:
        return 0 if fighter.loses_next_turn or (fighter.immobile and not fighter.held_by) else 1

    def play_round(self, play: Scene, docket: Docket) -> None:
        play_round(play, docket)

    def objection(self, rules: HouseRules, fighter: Fighter, order: Order) -> Phrase | None:
        if order.verb == Verb.SQUEEZE and not fighter.sheet.squeeze:
            return Phrase("{who} is not a creature that squeezes.", who=fighter.person)
        if order.verb == Verb.RELOAD and not any(weapon.reload for weapon in fighter.weapons):
            return Phrase("{who} has no weapon that needs reloading.", who=fighter.person)
        return casting.objection(fighter, order, fighter.sheet.powers)

    def tend(self, play: Scene, healer: Fighter, order: Order) -> None:
        if order.verb == Verb.HEAL:
            recovery.first_aid_in_downtime(play, healer, play.fighters[order.target or healer.id])
        else:
            recovery.improvise(play, healer, order)

    def spend_night(self, play: Scene, sleeper: Fighter, *, active: bool) -> None:
        nights.spend_night(play, sleeper, active=active)

    def night_odds(
        self, rules: HouseRules, sheet: AnySheet, *, active: bool
    ) -> list[tuple[Fraction, AnySheet]]:
        return [*nights.night_odds(rules, _own(sheet), active=active)]

    def warnings(self, rules: HouseRules, fighter: Fighter) -> list[Phrase]:
        return nights.warnings(fighter)

    def improved(self, sheet: AnySheet, name: str, amount: int, *, may_be_new: bool) -> AnySheet | None:
        return progress.improved(_own(sheet), name, amount, self.sheet_words, may_be_new=may_be_new)

    def heals(self, kind: HurtKind) -> bool:
        return kind.name is harms.Harm.HP

    def hurts(self, sheet: AnySheet) -> dict[str, int]:
        return harms.count(_own(sheet))

    def hurt_descriptions(self, sheet: AnySheet, kind: str) -> list[str]:
        return harms.descriptions(_own(sheet), kind)

    def with_hurt(
        self, rules: HouseRules, sheet: AnySheet, kind: str, amount: int, description: str = ""
    ) -> AnySheet:
        return harms.changed(rules, _own(sheet), harms.Harm(kind), amount, description)

    def stat(self, rules: HouseRules, fighter: Fighter, name: str) -> int:
        return bonus_in(fighter, name)

    def test(self, play: Scene, fighter: Fighter, skill: str, modifier: int = 0) -> Roll:
        return d20(play, fighter, "test", bonus_in(fighter, skill), (modifier, CommonReason.GM), of=skill)

    def harm(self, play: Scene, source: Fighter, target: Fighter, damage: Formula) -> None:
        roll = play.roll(source, "damage", damage, at_least=0)
        play.tell(events.Harmed(target.person, roll))
        suffer(play, target, roll.total, source)

    def heal(self, play: Scene, source: Fighter, target: Fighter, amount: Formula) -> None:
        recovery.heal(play, source, target, amount)

    def drain(self, play: Scene, fighter: Fighter, amount: Formula) -> None:
        roll = play.roll(fighter, "damage", amount, at_least=0)
        play.tell(events.Drained(fighter.person, roll))
        suffer(play, fighter, roll.total)

    def allows_a_defence(self, rules: HouseRules, power: Power) -> bool:
        hinders = bool(power.condition) and not (power.healing or power.bonus)
        return power.defended or (rules.powers_allow_a_defence and (power.is_hostile or hinders))

    def defend(self, play: Scene, fighter: Fighter) -> Roll | None:
        return None if fighter.immobile else defence_roll(play, fighter, from_behind=False)

    def impose(self, play: Scene, fighter: Fighter, condition: Condition) -> None:
        if condition is Condition.STUNNED:
            critical_effects.stun(play, fighter, Grade.AMATEUR)
        elif condition is Condition.IMMOBILE:  # The GM's word outlasts a pin, or a knockout.
            fighter.pinned = False
        elif condition is Condition.UNCONSCIOUS:
            fighter.knocked_out = False
        super().impose(play, fighter, condition)

    def lift(self, play: Scene, fighter: Fighter, condition: Condition) -> None:
        if condition is Condition.STUNNED:
            critical_effects.end_stun(fighter)
        elif condition is Condition.PRONE:
            fighter.lose(Condition.IN_PAIN)
        elif condition is Condition.UNCONSCIOUS:
            fighter.knocked_out = False
        super().lift(play, fighter, condition)
        if fighter.npc and fighter.hp == 0 and fighter.standing:
            play.gain(fighter, Condition.DEFEATED)

    def on_release(self, fighter: Fighter) -> None:
        if fighter.pinned:
            fighter.pinned = False
            fighter.lose(Condition.IMMOBILE)

    def figure(self, fighter: Fighter) -> Figure:
        powers = tuple(power.name for power in fighter.sheet.powers)
        skills = tuple(skill for skill in fighter.sheet.skills if skill not in VOCABULARY.skills)
        return replace(super().figure(fighter), powers=powers, items=powers, skills=skills)

    def sheet_of(self, fighter: Fighter) -> AnySheet:
        sheet = super().sheet_of(fighter)
        # A knockout in a grapple ends with the fight, as the hold does (TV-25).
        passing = (Condition.UNCONSCIOUS,) if fighter.knocked_out and fighter.hp > 0 else ()
        return sheet.model_copy(
            update={
                "hp": fighter.hp,
                "bleeding": fighter.bleeding,
                "injuries": fighter.sheet.injuries + fighter.injuries,
                "conditions": tuple(condition for condition in sheet.conditions if condition not in passing),
            }
        )

    def wounds(self, fighter: Fighter, *, in_figures: bool) -> list[Phrase]:
        return health_in_figures(fighter) if in_figures else health_in_words(fighter)

    def health(self, fighter: Fighter) -> Health:
        return at_a_glance(fighter)

    def narrate(self, action: Sequence[Event]) -> Iterable[Beat]:
        return story.narrate(action)

    def gauges(self, sheet: AnySheet) -> list[Gauge]:
        return [Gauge(harms.Reserve.HIT_POINTS, _own(sheet).hp, _own(sheet).max_hp)]

    def vitality(self, sheet: AnySheet) -> float:
        return super().vitality(sheet) * _own(sheet).hp / _own(sheet).max_hp

    def sturdier(self, sheet: AnySheet, hurt: str, amount: int) -> AnySheet:
        own = _own(sheet)
        more = min(amount, MAX_HP - own.max_hp) if hurt == "hp" else 0
        return own.model_copy(update={"max_hp": own.max_hp + more, "hp": own.hp and own.hp + more})

    def choices(self, fight: Battle, fighter: Fighter) -> list[Order]:
        return menus.choices(fight, fighter)

    def hit_chance(self, fight: Battle, fighter: Fighter, order: Order) -> Fraction | None:
        return menus.hit_chance(fight, fighter, order)

    def catalogues(self, rules: HouseRules) -> Mapping[str, Sequence[Record]]:
        return {"weapons": rules.weapons}

    def is_maimed(self, fighter: Fighter) -> bool:
        return any(injury.mutilation for injury in fighter.injuries)

    def summary(self, fighter: Fighter) -> dict[str, Any]:
        return {
            "hp": fighter.hp,
            "bleeding": [str(wound) if wound.groups else f"{wound.bonus:+}" for wound in fighter.bleeding],
            "injuries": [injury.model_dump() for injury in fighter.sheet.injuries + fighter.injuries],
        }
