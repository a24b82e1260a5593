"""A rule in sentences: what is rolled, what can come of it, and what that does."""

from collections.abc import Iterator, Mapping

from rulesets.homebrew.description.formulas import Reader
from rulesets.homebrew.description.text import bracketed, joined, quoted
from rulesets.homebrew.system import Change, Effect, Outcome, Rule, System
from rulesets.notation.tree import Name, Node, Number, Pool, constant
from rulesets.phrases import N_, Phrase

# For an amount that reads as a figure, and for any other.
_ON_A_GAUGE = {
    Change.LOSE: (N_("{who} loses {amount} {name}."), N_("{who} loses {name} equal to {amount}.")),
    Change.GAIN: (N_("{who} gains {amount} {name}."), N_("{who} gains {name} equal to {amount}.")),
}
# For one that is a roll, or another of the rule's own words.
_BY_ITS_OWN = {
    Change.LOSE: N_("{who} loses as much {name} as {amount}."),
    Change.GAIN: N_("{who} gains as much {name} as {amount}."),
}


def rule_lines(
    system: System, rule: Rule, own: Mapping[str, Phrase] | None = None, *, aimed: bool = False
) -> Iterator[Phrase]:
    """Unless it is `aimed`, its target is whoever plays it."""
    reader = Reader(system, own)
    for roll in rule.rolls:
        # The name that a roll has at first would only say the same word twice.
        template = N_("Roll: {formula}.") if roll.word in ("jet", "roll") else N_("Roll “{name}”: {formula}.")
        yield Phrase(template, name=roll.name, formula=reader.value(roll.formula))
        reader.own[roll.word] = Phrase("“{name}”", name=roll.name)
    for n, outcome in enumerate(rule.outcomes):
        said = [quoted(outcome.says)] if outcome.says else []
        effects = (_effect(reader, each, aimed) for each in outcome.effects)
        yield joined((_heading(reader, outcome, first=n == 0), *said, *effects))
        if outcome.when is None:
            break  # Those after it never come.
    if rule.outcomes and rule.effects:
        yield Phrase("Then, whatever the result:")
    yield from (_effect(reader, each, aimed) for each in rule.effects)


def _heading(reader: Reader, outcome: Outcome, *, first: bool) -> Phrase:
    if outcome.when is None:
        return Phrase(N_("Result: “{name}”.") if first else N_("Otherwise: “{name}”."), name=outcome.name)
    template = N_("If {test}: “{name}”.") if first else N_("Otherwise, if {test}: “{name}”.")
    return Phrase(template, test=reader.test(outcome.when), name=outcome.name)


def is_a_figure(node: Node) -> bool:
    """`3` or `2d6`, which can stand before a unit."""
    if isinstance(node, Pool) and node == Pool(node.count, node.faces):
        return isinstance(node.count, Number) and isinstance(node.faces, Number)
    return isinstance(node, Number)


def figure(reader: Reader, node: Node) -> Phrase:
    is_quoted = isinstance(node, Name) and node.key in reader.own
    return reader.value(node) if is_a_figure(node) or is_quoted else bracketed(reader.value(node))


def _effect(reader: Reader, effect: Effect, aimed: bool) -> Phrase:
    who = Phrase("The target") if aimed and not effect.on_self else Phrase("The character")
    if effect.change in _ON_A_GAUGE and effect.size:
        template = _ON_A_GAUGE[effect.change][not is_a_figure(effect.size)]
        if isinstance(effect.size, Name) and effect.size.key in reader.own:
            template = _BY_ITS_OWN[effect.change]
        name = reader.system.gauges[effect.key].name
        return Phrase(template, who=who, name=name, amount=reader.value(effect.size))
    name = reader.system.afflictions[effect.key].name
    if effect.change is Change.LIFT:
        return Phrase("{who} is rid of “{name}”.", who=who, name=name)
    if not effect.size:
        return Phrase("{who} gets “{name}” until it is lifted.", who=who, name=name)
    template = (
        N_("{who} gets “{name}” for {length} {n:day|days} of rest.")
        if effect.in_days
        else N_("{who} gets “{name}” for {length} {n:turn|turns}.")
    )
    count = constant(effect.size)
    return Phrase(
        template, who=who, name=name, length=figure(reader, effect.size), n=2 if count is None else count
    )
