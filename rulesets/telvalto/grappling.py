"""Grapples (TV-13), escapes (TV-14) and shoves (TV-12)."""

from rulesets import common_events
from rulesets.conditions import Condition
from rulesets.orders.keys import Option, Verb
from rulesets.telvalto import events
from rulesets.telvalto.attack import make_contact
from rulesets.telvalto.checks import Reason, d20, skill_roll
from rulesets.telvalto.critical_effects import knock_down
from rulesets.telvalto.fighter import Fighter, Scene
from rulesets.telvalto.hit_points import lose_hit_points
from rulesets.telvalto.opportunity import lower_guard
from rulesets.telvalto.sheet import Skill, Trait

GRAPPLES = frozenset({Verb.GRAPPLE, Verb.PIN, Verb.KNOCKOUT, Verb.TRIP, Verb.SQUEEZE})


def grapple(scene: Scene, attacker: Fighter, target: Fighter, verb: str) -> None:
    make_contact(attacker, target)
    target.last_attacker = attacker.id
    attack = skill_roll(scene, attacker, "wrestling", Skill.MELEE)
    defence = skill_roll(scene, target, "wrestling", Skill.MELEE)
    scene.tell(events.Grappled(attacker.person, target.person, attack, defence))
    if attack.total <= defence.total:
        scene.tell(common_events.Resisted(target.person))
    elif not target.held_by:
        scene.hold(attacker, target)
        scene.tell(common_events.Seized(target.person))
    else:
        _press_advantage(scene, attacker, target, verb)


def _press_advantage(scene: Scene, attacker: Fighter, held: Fighter, verb: str) -> None:
    if verb == Verb.KNOCKOUT:
        scene.gain(held, Condition.UNCONSCIOUS)
        held.knocked_out = True
        scene.tell(events.KnockedOut(held.person))
    elif verb == Verb.TRIP:
        knock_down(scene, held)
    elif verb == Verb.SQUEEZE and attacker.sheet.squeeze:
        damage = scene.roll(attacker, "damage", attacker.sheet.squeeze, at_least=0)
        lose_hit_points(scene, held, damage, attacker)
    else:
        # Someone bound before the pin is still bound after it.
        held.pinned = held.pinned or not held.has(Condition.IMMOBILE)
        held.gain(Condition.IMMOBILE)
        scene.tell(events.Pinned(held.person))


def try_to_escape(scene: Scene, held: Fighter, holder: Fighter, choice: str) -> None:
    if not lower_guard(scene, held, lambda enemy: enemy is not holder):
        return
    nimble = choice == Option.ACROBATICS or (
        choice != Option.MELEE and held.skill(Skill.ACROBATICS) > held.skill(Skill.MELEE)
    )
    skill = Skill.ACROBATICS if nimble else Skill.MELEE
    attempt = skill_roll(scene, held, "wrestling", skill)
    grip = skill_roll(scene, holder, "wrestling", Skill.MELEE)
    scene.tell(events.EscapeTried(held.person, holder.person, skill, attempt, grip))
    if attempt.total > grip.total:
        scene.break_hold_on(held)
        scene.tell(common_events.BrokeFree(held.person))
    else:
        scene.tell(common_events.StillHeld())


def shove(scene: Scene, attacker: Fighter, target: Fighter, *, charging: bool) -> None:
    make_contact(attacker, target)
    target.last_attacker = attacker.id
    momentum = (scene.rules.charge_bonus if charging else 0, Reason.CHARGE)
    push = d20(scene, attacker, "strength", attacker.sheet.force, momentum, of=Trait.FORCE)
    footing = d20(scene, target, "strength", target.sheet.force, of=Trait.FORCE)
    scene.tell(events.Shoved(attacker.person, target.person, push, footing))
    if push.total > footing.total:
        knock_down(scene, target)
    else:
        scene.tell(common_events.Resisted(target.person))
