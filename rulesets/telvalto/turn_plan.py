"""What fits in a turn (TV-4, TV-5)."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rulesets.orders.keys import Verb
from rulesets.orders.model import Order
from rulesets.telvalto.fighter import Fighter
from rulesets.telvalto.grappling import GRAPPLES
from rulesets.telvalto.house_rules import HouseRules

INSTANT = frozenset({Verb.DROP, Verb.PRONE})
MOVES = frozenset({Verb.ADVANCE, Verb.RETREAT})
COMPLEX = GRAPPLES | {Verb.CHARGE, Verb.DRAW, Verb.SEARCH, Verb.STAND, Verb.FINISH, Verb.FLEE}
# Giving up takes no time. Every other verb is a simple action.


@dataclass
class TurnPlan:
    """The orders that fit, as they were posted. An attack order stands once for each blow."""

    steps: list[Order] = field(default_factory=list)
    dropped: list[Order] = field(default_factory=list)
    has_instant: bool = False
    has_move: bool = False
    has_action: bool = False
    attacks: int = 0

    @classmethod
    def of(cls, rules: HouseRules, fighter: Fighter, orders: Sequence[Order]) -> "TurnPlan":
        plan = cls()
        verbs = [order.verb for order in orders]
        lone_attack, will_move = verbs.count(Verb.ATTACK) == 1, not MOVES.isdisjoint(verbs)
        for order in orders:
            if order.verb == Verb.ATTACK:
                plan._add_attacks(rules, fighter, order, lone=lone_attack, will_move=will_move)
            elif order.verb != Verb.PASS:
                (plan.steps if plan._takes(order.verb, rules) else plan.dropped).append(order)
        return plan

    def _takes(self, verb: str, rules: HouseRules) -> bool:
        if verb == Verb.YIELD:
            fits = True
        elif verb in INSTANT:
            fits, self.has_instant = not self.has_instant, True
        elif verb in MOVES:
            fits = not self.has_move and self.attacks <= rules.attacks_with_move
            self.has_move |= fits
        elif verb in COMPLEX:
            fits = not self.has_move and not self.has_action
            if fits:
                self.has_move = self.has_action = True
        else:
            fits, self.has_action = not self.has_action, True
        return fits

    def _add_attacks(
        self, rules: HouseRules, fighter: Fighter, order: Order, *, lone: bool, will_move: bool
    ) -> None:
        allowed = fighter.sheet.attacks
        as_many_as_fit = lone and order.number is None
        if self.has_move or (as_many_as_fit and will_move):
            allowed = min(allowed, rules.attacks_with_move)
        room = 0 if self.has_action and not self.attacks else allowed - self.attacks
        wanted = max(room, 1) if as_many_as_fit else order.number or 1
        taken = min(wanted, room)
        # The further blows of a lone order were never asked for by name: nobody misses them.
        for blow in range(taken):
            self.steps.append(replace(order, typed="") if as_many_as_fit and blow else order)
        self.attacks += taken
        self.has_action |= taken > 0
        if taken < wanted:
            self.dropped.append(order)
