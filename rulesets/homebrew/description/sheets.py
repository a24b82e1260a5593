"""What a sheet holds, and the game's own dice, in sentences."""

from collections.abc import Iterator, Mapping

from rulesets.homebrew.description.actions import other_words
from rulesets.homebrew.description.formulas import Reader
from rulesets.homebrew.description.rules import rule_lines
from rulesets.homebrew.description.text import Paragraph, number, quoted
from rulesets.homebrew.system import Affliction, Defence, Die, Gauge, Stat, System
from rulesets.notation.tree import Value, names_in
from rulesets.phrases import Phrase


def stat_lines(system: System, stat: Stat) -> Iterator[Phrase]:
    if stat.words:
        yield Phrase(
            "{name}: {words:or}. A new sheet has “{first}”.",
            name=stat.name,
            words=stat.words,
            first=stat.text,
        )
        return
    value = Reader(system).value(stat.default)
    if names_in(stat.default):
        yield Phrase("{name}: {value}, unless the sheet says otherwise.", name=stat.name, value=value)
    else:
        yield Phrase("{name}: {value} on a new sheet.", name=stat.name, value=value)


def gauge_lines(system: System, gauge: Gauge) -> Iterator[Phrase]:
    reader = Reader(system)
    said = [Phrase("{name}: from 0 to {top}.", name=gauge.name, top=reader.term(gauge.maximum))]
    if gauge.start:
        said.append(Phrase("It starts at {level}.", level=reader.term(gauge.start)))
    if gauge.vital:
        said.append(Phrase("At 0, the character is out of the fight."))
    if gauge.overflow:
        said.append(
            Phrase("Once it is empty, further losses go to {name}.", name=system.gauges[gauge.overflow].name)
        )
    yield Paragraph(said)


def condition_lines(system: System, condition: Affliction) -> Iterator[Phrase]:
    said = _bonuses(system, condition.stats)
    if condition.blocks:
        said.append(Phrase("The character cannot act."))
    for rule, heading in (
        (condition.each_turn, Phrase("It acts at the start of each of the character's turns.")),
        (condition.each_night, Phrase("It acts each night.")),
    ):
        if lines := list(rule_lines(system, rule)) if rule else []:
            said += [heading, *lines]
    name = Phrase("“{name}”.", name=condition.name)
    yield Paragraph((name, *(said or [Phrase("It does nothing by itself.")])))


def defence_lines(system: System, defence: Defence) -> Iterator[Phrase]:
    order = Phrase("Type {order}.", order="!" + defence.name)
    name = Phrase("“{name}”.", name=defence.name)
    yield Paragraph((name, order, *other_words(defence.words), *_bonuses(system, defence.stats)))


def die_lines(system: System, die: Die) -> Iterator[Phrase]:
    yield Phrase("To roll it alone, type !roll {name}.", name=die.name)
    total = sum(face.weight for face in die.faces)
    for face, value in die.valued_faces():
        yield Phrase(
            "{n} {n:chance|chances} in {total}, worth {value}: {sentence}",
            n=face.weight,
            total=total,
            value=value,
            sentence=quoted(face.says),
        )


def _bonuses(system: System, stats: Mapping[str, Value]) -> list[Phrase]:
    each = [
        Phrase("{bonus} to {name}", bonus=number(value, signed=True), name=system.stats[key].name)
        for key, value in stats.items()
    ]
    return [Phrase("It gives {bonuses}.", bonuses=each)] * bool(each)
