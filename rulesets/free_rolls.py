"""`!jet` and `!test`: rolls that change nothing, at any time."""

from rulesets import common_events as events
from rulesets.dice import Dice
from rulesets.fight import F, Fight, R
from rulesets.orders.model import Order
from rulesets.people import Person
from rulesets.play import Outcome, Play
from rulesets.rolls import roll
from rulesets.ruleset import Ruleset


def roll_freely(
    game: Ruleset[F, R], camp: Fight[F, R], order: Order, dice: Dice, author: str
) -> Outcome[F, R]:
    """`author` names the roller when they play nobody."""
    play = Play(game, camp, dice)
    fighter = play.fighters.get(order.actor or "")
    if order.dice:
        # The dice were typed in the open, so even a hidden NPC's show in full.
        who = fighter.person if fighter else Person("", author)
        result = roll(dice, Person(who.id, who.name), "test", order.dice)
        play.tell(events.RolledFreely(who, result, order.text))
    elif fighter:
        result = game.test(play, fighter, order.thing)
        play.tell(events.Checked(fighter.person, order.thing, result, order.number))
    return play.outcome()
