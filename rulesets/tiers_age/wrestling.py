"""Throwing down, disarming and holding (TA-25), and breaking free (TA-26)."""

from rulesets import common_events, hands, rulings
from rulesets.conditions import Condition
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order
from rulesets.tiers_age import action_events as events
from rulesets.tiers_age.checks import roll_skill, trait_check
from rulesets.tiers_age.damage import throw_down
from rulesets.tiers_age.fighter import Fighter, Scene
from rulesets.tiers_age.skills import Skill, Trait

# The game has three moves; `!renverse` and `!immobilise` are other words for two of them.
MOVES: dict[str, Verb] = {
    Verb.SHOVE: Verb.SHOVE,
    Verb.TRIP: Verb.SHOVE,
    Verb.DISARM: Verb.DISARM,
    Verb.GRAPPLE: Verb.GRAPPLE,
    Verb.PIN: Verb.GRAPPLE,
}


def is_pointless(move: Verb, target: Fighter) -> bool:
    if move is Verb.DISARM:
        return target.weapon is None
    return target.has(Condition.PRONE if move is Verb.SHOVE else Condition.HELD)


def only_keeps_hold(fighter: Fighter, order: Order) -> bool:
    return bool(fighter.holding) and order.target == fighter.holding and MOVES.get(order.verb) is Verb.GRAPPLE


def wrestle(scene: Scene, fighter: Fighter, target: Fighter, move: Verb) -> None:
    if not target.standing:
        scene.tell(events.TooLate(fighter.person, target.person))
        return
    target.last_attacker = fighter.id
    test, difficulty = (
        roll_skill(scene, fighter, Skill.WRESTLING, "wrestling"),
        scene.rules.wrestling_difficulty,
    )
    scene.tell(events.Wrestled(fighter.person, target.person, move, test, difficulty))
    if test.total < difficulty:
        return
    if not _overpowers(scene, fighter, target):
        scene.tell(common_events.Resisted(target.person))
    elif move is Verb.SHOVE:
        throw_down(scene, target)
    elif move is Verb.DISARM:
        hands.drop(scene, target)
    else:
        _seize(scene, fighter, target)


def _seize(scene: Scene, holder: Fighter, target: Fighter) -> None:
    scene.tell(common_events.Seized(target.person))
    if not holder.standing:
        scene.tell(common_events.BrokeFree(target.person))
        return
    # A holder who was seized in the same instant stays held, even by this very target.
    if target.holding != holder.id:
        scene.end_holds(target)
    scene.break_hold_on(target)
    holder.holding, target.held_by = target.id, holder.id
    target.gain(Condition.HELD)
    rulings.interrupt(scene, target)


def try_to_escape(scene: Scene, fighter: Fighter) -> None:
    scene.tell(events.Struggled(fighter.person))
    if not fighter.held_by or _overpowers(scene, fighter, scene.fighters[fighter.held_by]):
        scene.break_hold_on(fighter)
        scene.tell(common_events.BrokeFree(fighter.person))
    else:
        scene.tell(common_events.StillHeld())


def _overpowers(scene: Scene, fighter: Fighter, opponent: Fighter) -> bool:
    """Bare Build dice. A tie goes to whoever resists."""
    own, other = (
        trait_check(scene.rules, one.sheet, Trait.CARRURE).roll(scene, one, "strength")
        for one in (fighter, opponent)
    )
    scene.tell(events.BuildsCompared(own, other))
    return own.total > other.total
