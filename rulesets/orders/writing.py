"""A fighting order as the line that a player would post: the parser's inverse, for menus."""

from collections.abc import Iterable

from rulesets.orders.help import AGAINST, BLOWS, MOVES
from rulesets.orders.keys import Option, Verb
from rulesets.orders.model import Order
from rulesets.orders.stage import Vocabulary
from rulesets.people import Person
from rulesets.phrases import Phrase
from rulesets.voice import Voice

_VERBS: dict[str, Phrase] = {
    **AGAINST,
    **MOVES,
    Verb.ATTACK: Phrase("!attack"),
    Verb.HEAL: Phrase("!heal"),
    Verb.USE: Phrase("!use"),
    Verb.CAST: Phrase("!cast"),
    Verb.COMMAND: Phrase("!command"),
    Verb.ACTION: Phrase("!action"),
}
_OPTIONS: dict[str, Phrase] = {
    **BLOWS,
    Option.SHOVE: Phrase("and shove"),
    Option.PARRY: Phrase("parry"),
    Option.DODGE: Phrase("dodge"),
    Option.AUTO: Phrase("auto"),
    Option.SAVED: Phrase("saved"),
    Option.NONE: Phrase("none"),
    Option.HERBS: Phrase("with herbs"),
    Option.FIRST_AID: Phrase("with first aid"),
    Option.SURGERY: Phrase("with surgery"),
    Option.MELEE: Phrase("by force"),
    Option.ACROBATICS: Phrase("by acrobatics"),
}
_MOVING = (Verb.ADVANCE, Verb.RETREAT)
# Their object is a thing, and comes before any target.
_HANDLING = (Verb.DRAW, Verb.PICKUP, Verb.DROP, Verb.RELOAD, Verb.USE, Verb.CAST)


class Writer:
    """`people` are those whom the orders name."""

    def __init__(self, vocabulary: Vocabulary, people: Iterable[Person], voice: Voice) -> None:
        self._own_verbs = {own.key: own for own in (*vocabulary.own_verbs, *vocabulary.own_defences)}
        self._names = {person.id: person.name for person in people}
        self._voice = voice

    def line(self, order: Order) -> str:
        """`!Beren: attack Orc 2 at the leg`. It names who acts, so it holds for any account."""
        actor = f"{self._names[order.actor]}: " if order.actor else ""
        return f"!{actor}{self.action(order)}"

    def action(self, order: Order) -> str:
        """`attack Orc 2 at the leg`."""
        own = self._own_verbs.get(order.option) or self._own_verbs.get(order.verb)
        if own and own.prevails:
            return self._made_up(own.words[0], order)
        verb = own.words[0] if own else self._voice(_VERBS[order.verb]).removeprefix("!")
        return " ".join(filter(None, (verb, *self._objects(order), order.text)))

    def _made_up(self, verb: str, order: Order) -> str:
        target = self._names[order.target] if order.target else ""
        if order.number is None:
            return f"{verb} {target}".rstrip()
        on = target and self._voice.say("on {name}", name=target)
        return f"{verb} {order.number} {on}".rstrip()

    def _objects(self, order: Order) -> tuple[str, ...]:
        say, target = self._voice.say, self._names[order.target] if order.target else ""
        if order.verb == Verb.ACTION:  # Its text names the target.
            return ()
        if order.verb in _MOVING:
            towards = target and order.verb == Verb.ADVANCE
            return str(order.number or ""), say("towards {name}", name=target) if towards else target
        if order.verb in _HANDLING:
            return order.thing, target and say("on {name}", name=target)
        return (
            target,
            order.thing and say("with {name}", name=order.thing),
            self._voice(_OPTIONS[order.option]) if order.option else "",
            f"x{order.number}" if order.number else "",
        )
