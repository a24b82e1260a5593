"""Bleeding (TV-20, TV-21)."""

from rulesets.conditions import Condition
from rulesets.formulas import Formula
from rulesets.rolls import Roll
from rulesets.telvalto import events
from rulesets.telvalto.fighter import Fighter, Scene
from rulesets.telvalto.harms import Harm
from rulesets.telvalto.hit_points import suffer
from rulesets.telvalto.weapons import Weapon


def open_wound(scene: Scene, attacker: Fighter, victim: Fighter, weapon: Weapon) -> None:
    if not victim.sheet.can_bleed:
        return
    worsened = bool(victim.bleeding)
    wound = scene.rules.further_bleeding(weapon) if worsened else scene.rules.first_bleeding(weapon)
    victim.bleeding += (wound,)
    if victim.standing or not victim.npc:
        event = events.BleedingWorsened if worsened else events.BleedingStarted
        scene.tell(event(victim.person, blood_loss(victim)))
    scene.note_hurt(victim, Harm.BLEEDING, 1, attacker, weapon.named)


def blood_loss(fighter: Fighter) -> Formula:
    return sum(fighter.bleeding, Formula())


def roll_blood_loss(scene: Scene, fighter: Fighter) -> Roll:
    return scene.roll(fighter, "bleed", blood_loss(fighter), at_least=0)


def bleed_as_round_opens(scene: Scene, fighter: Fighter) -> None:
    nothing_left_to_lose = fighter.hp == 0 and not fighter.standing
    gone = fighter.has(Condition.FLED) or fighter.has(Condition.DEAD)
    if fighter.bleeding and not nothing_left_to_lose and not gone:
        loss = roll_blood_loss(scene, fighter)
        scene.tell(events.Bled(fighter.person, loss))
        suffer(scene, fighter, loss.total)
