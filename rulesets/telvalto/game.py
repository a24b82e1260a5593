"""Telvalto as the engine sees it."""

from dataclasses import replace
from typing import Any

from rulesets import rulings
from rulesets.conditions import Condition
from rulesets.docket import Docket
from rulesets.events import events_in
from rulesets.fight import Fight
from rulesets.formulas import Formula
from rulesets.orders.keys import Option, Verb
from rulesets.orders.model import Order
from rulesets.orders.stage import Figure, Vocabulary
from rulesets.phrases import Phrase
from rulesets.rolls import CommonReason, Roll
from rulesets.ruleset import Ruleset
from rulesets.sheets import Sheet as AnySheet
from rulesets.spelling import fold
from rulesets.telvalto import critical_effects, events, recovery
from rulesets.telvalto.bleeding import bleed_as_round_opens
from rulesets.telvalto.checks import Reason, d20
from rulesets.telvalto.fighter import Fighter, Scene
from rulesets.telvalto.health import health_in_figures, health_in_words
from rulesets.telvalto.hit_points import suffer
from rulesets.telvalto.house_rules import HouseRules
from rulesets.telvalto.initiative import settle_initiative
from rulesets.telvalto.round import ACTIONS, play_round
from rulesets.telvalto.sheet import Sheet, Skill, Trait
from rulesets.telvalto.weapons import Grade

VOCABULARY = Vocabulary(
    verbs=frozenset({*ACTIONS, Verb.PASS, Verb.DEFEND}),
    options=frozenset(
        {
            *(Option.BEHIND, Option.BARE_HANDS, Option.SHOVE, Option.MELEE, Option.ACROBATICS),
            *(Option.DODGE, Option.AUTO, Option.FIRST_AID),
        }
    ),
    skills={
        Skill.MELEE: ("corps à corps", "melee"),
        Skill.RANGED: ("combat à distance", "tir", "ranged", "ranged combat"),
        Skill.MOUNTED: ("combat monté", "mounted", "mounted combat"),
        Skill.DODGE: ("esquive", "dodge"),
        Skill.ACROBATICS: ("acrobatie", "acrobatics"),
        Skill.FIRST_AID: ("premiers soins", "first aid"),
        Skill.VIGOUR: ("vigueur", "vigour", "vigor"),
        "force": ("force", "strength"),
        "dexterity": ("dextérité", "dexterity"),
    },
    conditions=(
        *(Condition.SURPRISED, Condition.SHEATHED, Condition.IN_DARK, Condition.IN_COVER, Condition.PRONE),
        *(Condition.HELD, Condition.IMMOBILE, Condition.STUNNED, Condition.DISARMED),
        *(Condition.UNCONSCIOUS, Condition.DYING, Condition.DEAD),
    ),
)


def _bonus(fighter: Fighter, skill: str) -> int:
    """A power names its skill as the GM typed it, in either language."""
    sheet, typed = fighter.sheet, fold(skill)
    scores = {fold(name): score for name, score in sheet.skills.items()}
    scores |= {"force": sheet.force, "dexterity": sheet.dexterity}
    key = next((key for key, words in VOCABULARY.skills.items() if typed in map(fold, words)), typed)
    return scores.get(key, scores.get(typed, 0))


class Telvalto(Ruleset[Fighter, HouseRules]):
    key = "telvalto"
    name = "Telvalto"
    vocabulary = VOCABULARY
    sheet_type = Sheet
    rules_type = HouseRules
    fighter_type = Fighter
    own_events = events_in(events)
    reasons = (*Reason, *Skill, *Trait)
    purposes = frozenset(
        {
            *("initiative", "attack", "defence", "damage", "wrestling", "strength", "bleed"),
            *("drop", "vigour", "mutilation", "care", "night", "test"),
        }
    )

    def begin(self, play: Scene, first: str | None) -> None:
        settle_initiative(play, first)

    def open_round(self, play: Scene) -> None:
        for fighter in play.fighters.values():
            bleed_as_round_opens(play, fighter)
            fighter.lay_senseless = fighter.has(Condition.UNCONSCIOUS)

    def actions(self, fight: Fight[Fighter, HouseRules], fighter: Fighter) -> int:
        return 0 if fighter.loses_next_turn or (fighter.immobile and not fighter.held_by) else 1

    def play_round(self, play: Scene, docket: Docket) -> None:
        play_round(play, docket)

    def objection(self, rules: HouseRules, fighter: Fighter, order: Order) -> Phrase | None:
        if order.verb == Verb.SQUEEZE and not fighter.sheet.squeeze:
            return Phrase("{who} is not a creature that squeezes.", who=fighter.person)
        if order.verb == Verb.RELOAD and not any(weapon.reload for weapon in fighter.weapons):
            return Phrase("{who} has no weapon that needs reloading.", who=fighter.person)
        return None

    def tend(self, play: Scene, healer: Fighter, order: Order) -> None:
        if order.verb == Verb.HEAL:
            recovery.first_aid_in_downtime(play, healer, play.fighters[order.target or healer.id])
        else:
            rulings.improvise(play, healer, order, healer.sheet.powers)

    def spend_night(self, play: Scene, sleeper: Fighter, *, active: bool) -> None:
        recovery.spend_night(play, sleeper, active=active)

    def test(self, play: Scene, fighter: Fighter, skill: str, modifier: int = 0) -> Roll:
        return d20(play, fighter, "test", _bonus(fighter, skill), (modifier, CommonReason.GM))

    def harm(self, play: Scene, source: Fighter, target: Fighter, damage: Formula) -> None:
        roll = play.roll(source, "damage", damage, at_least=0)
        play.tell(events.Harmed(target.person, roll))
        suffer(play, target, roll.total)

    def heal(self, play: Scene, source: Fighter, target: Fighter, amount: Formula) -> None:
        recovery.heal(play, source, target, amount)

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

    def is_maimed(self, fighter: Fighter) -> bool:
        return bool(fighter.injuries)

    def summary(self, fighter: Fighter) -> dict[str, Any]:
        return {
            "hp": fighter.hp,
            "bleeding": [str(wound) if wound.groups else f"{wound.bonus:+}" for wound in fighter.bleeding],
            "injuries": [injury.model_dump() for injury in fighter.sheet.injuries + fighter.injuries],
        }
