"""An action in sentences: the order to type, who can use it and at what price, then its rule."""

from collections.abc import Iterator

from rulesets.homebrew.definition import Reach
from rulesets.homebrew.description.formulas import Reader
from rulesets.homebrew.description.rules import figure, rule_lines
from rulesets.homebrew.description.text import Paragraph, joined
from rulesets.homebrew.system import Action, System
from rulesets.phrases import N_, Phrase

_SHAPES = {Reach.ENEMY: N_("{order} TARGET"), Reach.ALLY: N_("{order} [ALLY]")}
_REACHES = {
    Reach.ENEMY: Phrase("It is aimed at one enemy."),
    Reach.ALLY: Phrase("It is aimed at one ally, or at yourself if you name none."),
    Reach.SELF: Phrase("You use it on yourself."),
    Reach.ENEMIES: Phrase("It is played on each standing enemy in turn."),
    Reach.ALLIES: Phrase("It is played on each standing ally in turn, yourself included."),
}


def action_lines(system: System, action: Action) -> Iterator[Phrase]:
    own = {action.amount.word: Phrase("“{name}”", name=action.amount.name)} if action.amount else {}
    reader = Reader(system, own)
    if action.help:
        yield Phrase.verbatim(action.help)
    yield _order(action)
    if amount := action.amount:
        lowest, highest = reader.term(amount.lowest), reader.term(amount.highest)
        yield Phrase(
            "You choose “{name}”, from {lowest} to {highest}.",
            name=amount.name,
            lowest=lowest,
            highest=highest,
        )
    if action.known_when:
        known = reader.test(action.known_when)
        yield Phrase("It is a technique: you know it if it is on your sheet, or if {test}.", test=known)
    elif action.technique:
        yield Phrase("It is a technique: it must be on your sheet.")
    if action.needs:
        yield Phrase("It is only possible if {test}.", test=reader.test(action.needs))
    if costs := [
        joined((figure(reader, node), system.gauges[key].name)) for key, node in action.cost.items()
    ]:
        yield Phrase("It costs {costs}.", costs=costs)
    if action.cooldown:
        yield Phrase("Once used, it must wait {n} {n:round|rounds}.", n=action.cooldown)
    if action.per_fight is not None:
        yield Phrase("It has {n} {n:use|uses} in each fight.", n=action.per_fight)
    yield from rule_lines(system, action.rule, own, aimed=action.reach is not Reach.SELF)
    if action.ruled:
        yield Phrase("The GM says what comes of it.")
    if action.between_fights and (action.cost and not action.cooldown and action.per_fight is None):
        yield Phrase("It can also be used between fights.")
    elif action.between_fights:
        yield Phrase("It can also be used between fights, once a day on each character.")


def _order(action: Action) -> Phrase:
    order = f"!{action.name} {action.amount.name.upper() if action.amount else ''}".rstrip()
    shape = Phrase(_SHAPES[action.reach], order=order) if action.reach in _SHAPES else order
    said = [Phrase("Type {order}.", order=shape), *other_words(action.words)]
    return Paragraph((*said, _REACHES[action.reach]))


def other_words(words: tuple[str, ...]) -> list[Phrase]:
    return [Phrase("You can also write {orders:or}.", orders=[f"!{each}" for each in words])] * bool(words)
