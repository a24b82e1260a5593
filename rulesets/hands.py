"""Drawing, dropping and picking up weapons, and letting go of a foe, as both games do it."""

from rulesets import common_events as events
from rulesets.conditions import Condition
from rulesets.fight import F, Fighter, R
from rulesets.play import Play


def weapon_named(fighter: Fighter, name: str) -> int | None:
    """Of two weapons with one name, the one that is quickest to use."""
    places = [place for place, weapon in enumerate(fighter.weapons) if weapon.name == name]
    return min(places, key=lambda place: (place != fighter.in_hand, place in fighter.dropped), default=None)


def weapon_to_ready(fighter: Fighter, name: str, *, from_ground: bool) -> int | None:
    """What `!dégaine` or `!ramasse` means. None if there is nothing to take in hand."""
    places = [
        place
        for place, weapon in enumerate(fighter.weapons)
        if place != fighter.in_hand and name in ("", weapon.name)
    ]
    return min(places, key=lambda place: (place in fighter.dropped) != from_ground, default=None)


def ready(play: Play[F, R], fighter: F, place: int) -> None:
    """Takes a weapon in hand, from its sheath or from the ground. Any other is put away."""
    event = events.WeaponPickedUp if place in fighter.dropped else events.WeaponDrawn
    play.tell(event(fighter.person, fighter.weapons[place].thing))
    fighter.dropped = tuple(other for other in fighter.dropped if other != place)
    fighter.in_hand = place
    fighter.lose(Condition.DISARMED, Condition.SHEATHED)


def drop(play: Play[F, R], fighter: F, *, willingly: bool = False) -> None:
    if fighter.in_hand is not None:
        event = events.WeaponLetGo if willingly else events.WeaponLost
        play.tell(event(fighter.person, fighter.weapons[fighter.in_hand].thing))
        play.game.impose(play, fighter, Condition.DISARMED)


def let_go(play: Play[F, R], holder: F) -> None:
    if holder.holding:
        held = play.fighters[holder.holding]
        play.tell(events.Released(holder.person, held.person))
        play.break_hold_on(held)
