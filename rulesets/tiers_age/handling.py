"""Drawing, picking up and dropping a weapon, reloading and aiming (TA-11, TA-12)."""

from rulesets import common_events, hands
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order
from rulesets.tiers_age import action_events as events
from rulesets.tiers_age.fighter import without_one
from rulesets.tiers_age.other_actions import improvise
from rulesets.tiers_age.turn import Deed, Turn


def take_up(turn: Turn, order: Order) -> Deed | None:
    fighter = turn.fighter
    if order.thing and hands.weapon_named(fighter, order.thing) is None:
        return improvise(turn, order)  # Only the GM knows what else lies about.
    place = hands.weapon_to_ready(fighter, order.thing, from_ground=order.verb == Verb.PICKUP)
    # An unnamed `!ramasse`, posted in case of being disarmed, must not swap the weapon in hand.
    in_case = order.verb == Verb.PICKUP and not order.thing and fighter.weapon and not fighter.dropped
    return turn.skip(order) if place is None or in_case else take_in_hand(turn, place)


def take_in_hand(turn: Turn, place: int) -> Deed:
    def take() -> None:
        turn.fighter.aiming = False
        hands.ready(turn.scene, turn.fighter, place)

    return Deed(take)


def drop(turn: Turn, order: Order) -> Deed | None:
    weapon = turn.fighter.weapon
    if not weapon or order.thing not in ("", weapon.name):
        return turn.skip(order)
    return Deed(lambda: hands.drop(turn.scene, turn.fighter, willingly=True))


def reload(turn: Turn, order: Order) -> Deed | None:
    """One order spends all the actions still owed. Writing it once for each of them comes to the same."""
    fighter = turn.fighter
    place = hands.weapon_named(fighter, order.thing) if order.thing else fighter.in_hand
    if place is None or place not in fighter.reloads_owed:
        return turn.skip(order)
    if place != fighter.in_hand:
        turn.resume_next(order)
        return take_in_hand(turn, place)
    if fighter.reloads_owed.count(place) > 1:
        turn.go_on_with(order)
    return work_on_reloading(turn, place)


def work_on_reloading(turn: Turn, place: int) -> Deed:
    def work() -> None:
        fighter, weapon = turn.fighter, turn.fighter.weapons[place].thing
        fighter.reloads_owed = without_one(fighter.reloads_owed, place)
        if owed := fighter.reloads_owed.count(place):
            turn.scene.tell(events.StillReloading(fighter.person, weapon, owed))
        else:
            turn.scene.tell(common_events.Reloaded(fighter.person, weapon))

    return Deed(work)


def aim(turn: Turn, order: Order) -> Deed | None:
    scene, fighter = turn.scene, turn.fighter
    place = hands.weapon_named(fighter, order.thing) if order.thing else fighter.in_hand
    if place is None or not fighter.weapons[place].ranged:
        scene.tell(events.NothingToAim(fighter.person))
        return None
    if place != fighter.in_hand:
        turn.resume_next(order)
        return take_in_hand(turn, place)
    if fighter.aiming:
        scene.tell(events.AlreadyAiming(fighter.person))
        return None

    def take_aim() -> None:
        fighter.aiming = True
        scene.tell(events.Aimed(fighter.person, fighter.weapons[place].thing))

    return Deed(take_aim)
