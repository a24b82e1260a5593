"""What a weapon's critical does besides damage: a stun (TV-19), bleeding (TV-20) or a fall (TV-22)."""

from rulesets import common_events, hands
from rulesets.conditions import Condition
from rulesets.formulas import Formula
from rulesets.telvalto import events
from rulesets.telvalto.bleeding import open_wound
from rulesets.telvalto.checks import skill_roll
from rulesets.telvalto.fighter import Fighter, Scene
from rulesets.telvalto.sheet import Feat, Skill
from rulesets.telvalto.weapons import Critical, Grade, Weapon

D100 = Formula.die(100)


def apply_critical_effect(scene: Scene, attacker: Fighter, victim: Fighter, weapon: Weapon) -> None:
    if weapon.critical is Critical.BLEED:
        open_wound(scene, attacker, victim, weapon)
    elif weapon.critical is Critical.STUN and victim.standing:
        stun(scene, victim, weapon.grade)
        scene.tell(events.Stunned(victim.person, victim.stun_penalty))
        _roll_to_keep_weapon(scene, victim)
    elif weapon.critical is Critical.KNOCKDOWN and victim.standing:
        knock_down(scene, victim)


def stun(scene: Scene, victim: Fighter, grade: Grade) -> None:
    victim.gain(Condition.STUNNED)
    victim.stun_penalty = max(victim.stun_penalty, scene.rules.stun_penalty(grade))
    victim.loses_next_turn = True


def roll_to_shake_off_stun(scene: Scene, fighter: Fighter) -> None:
    roll = skill_roll(scene, fighter, "vigour", Skill.VIGOUR)
    scene.tell(events.VigourRolled(fighter.person, roll, scene.rules.vigour_difficulty))
    if roll.total >= scene.rules.vigour_difficulty:
        end_stun(fighter)


def end_stun(fighter: Fighter) -> None:
    fighter.lose(Condition.STUNNED)
    fighter.stun_penalty, fighter.loses_next_turn = 0, False


def knock_down(scene: Scene, victim: Fighter) -> None:
    if victim.has(Condition.PRONE):
        scene.tell(events.AlreadyDown(victim.person))
        return
    if Feat.ROULER_BOULE in victim.sheet.feats:
        victim.off_balance_in += (scene.fight.round + 1,)
        scene.tell(events.Tumbled(victim.person, scene.rules.rouler_boule_penalty))
        return
    victim.gain(Condition.PRONE)
    victim.gain(Condition.IN_PAIN)
    scene.tell(common_events.Fell(victim.person))
    if scene.rules.drop_on_fall:
        _roll_to_keep_weapon(scene, victim)


def _roll_to_keep_weapon(scene: Scene, fighter: Fighter) -> None:
    if fighter.weapon:
        roll = scene.roll(fighter, "drop", D100)
        scene.tell(events.GripRolled(fighter.person, roll.total, scene.rules.drop_chance))
        if roll.total <= scene.rules.drop_chance:
            hands.drop(scene, fighter)
