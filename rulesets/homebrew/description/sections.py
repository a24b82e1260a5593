"""The whole game, in the order in which a newcomer needs it."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from rulesets.homebrew.checks import DEFAULT_DIFFICULTY
from rulesets.homebrew.definition import Pace
from rulesets.homebrew.description import sheets
from rulesets.homebrew.description.actions import action_lines
from rulesets.homebrew.description.formulas import Reader, check_words
from rulesets.homebrew.description.rules import rule_lines
from rulesets.homebrew.system import Rule, System
from rulesets.phrases import Phrase
from rulesets.ruleset import Section


def sections(system: System, edition: int) -> list[Section]:
    said = passages(system)

    def of(*keys: str) -> list[Phrase]:
        return [
            line
            for key in keys
            for each, lines in said.items()
            if each.partition(":")[0] == key
            for line in lines
        ]

    version = Phrase(
        "This is version {number} of the game. A fight keeps the one that it began with.", number=edition
    )
    defence = Phrase(
        "You have one defence at a time: your sheet's, or else the first, until you choose another."
    )
    rounding = Phrase("Amounts are rounded down, and are never below 0.")
    found = [
        Section(Phrase("The game"), [*of("about"), version]),
        Section(Phrase("Stats"), of("stat")),
        Section(Phrase("Gauges"), of("gauge")),
        Section(
            Phrase("How a fight goes"),
            [*of("pace", "initiative", "each_turn", "flight"), rounding, *of("victory")],
        ),
        *(
            Section(Phrase("Action: {name}", name=x.name), said[f"action:{key}"])
            for key, x in system.actions.items()
        ),
        Section(Phrase("Defences"), [defence] * bool(system.defences) + of("defence")),
        Section(Phrase("Conditions"), of("condition")),
        *(Section(Phrase("Die: {name}", name=x.name), said[f"die:{key}"]) for key, x in system.dice.items()),
        Section(Phrase("Tests"), of("difficulty", "check")),
        Section(Phrase("A day of rest"), of("rest")),
        Section(Phrase("An active day"), of("active")),
    ]
    return [section for section in found if section.lines]


def passages(system: System) -> dict[str, list[Phrase]]:
    """By `kind:key` for the game's things, and by the file's key for the rest."""
    tables: list[tuple[str, Mapping[str, Any], Callable[[System, Any], Iterator[Phrase]]]] = [
        ("stat", system.stats, sheets.stat_lines),
        ("gauge", system.gauges, sheets.gauge_lines),
        ("condition", system.afflictions, sheets.condition_lines),
        ("defence", system.defences, sheets.defence_lines),
        ("die", system.dice, sheets.die_lines),
        ("action", system.actions, action_lines),
    ]
    each_turn = _rule(system, system.each_turn)
    return {
        f"{kind}:{key}": list(tell(system, x)) for kind, table, tell in tables for key, x in table.items()
    } | {
        "about": [Phrase.verbatim(line) for line in system.definition.about.splitlines() if line.strip()],
        "pace": [_pace(system)],
        "initiative": [_initiative(system)],
        "flight": list(_flight(system)),
        "each_turn": [Phrase("Each turn starts with this:")] * bool(each_turn) + each_turn,
        "victory": list(_victory(system)),
        "difficulty": [_how_to_test(system)] if system.check else [],
        "check": _rule(system, system.check, check_words(system)),
        "rest": _rule(system, system.rest),
        "active": _rule(system, system.active),
    }


def _rule(system: System, rule: Rule | None, own: Mapping[str, Phrase] | None = None) -> list[Phrase]:
    return list(rule_lines(system, rule, own)) if rule else []


def _pace(system: System) -> Phrase:
    if system.definition.pace is Pace.POST:
        return Phrase(
            "Fights go post by post: wait for your turn, then post one action, which is played at once."
        )
    return Phrase("Fights go in rounds: everyone posts one action, then each is played in turn.")


def _initiative(system: System) -> Phrase:
    if not system.initiative:
        return Phrase("Fighters act in the order in which the fight lists them.")
    formula = Reader(system).value(system.initiative)
    return Phrase(
        "Initiative is found once, on entering the fight: {formula}. The highest acts first.", formula=formula
    )


def _flight(system: System) -> Iterator[Phrase]:
    if system.flight:
        formula = Reader(system).value(system.flight)
        yield Phrase("To flee, a fighter must beat the quickest enemy at {formula}.", formula=formula)


def _victory(system: System) -> Iterator[Phrase]:
    reader, victory = Reader(system), system.victory
    if victory.out:
        yield Phrase("A character is out of the fight as long as {test}.", test=reader.test(victory.out))
    yield Phrase("The last side standing wins.")
    if victory.wins:
        yield Phrase(
            "A side also wins if, for one of its standing fighters, {test}.", test=reader.test(victory.wins)
        )
    if victory.rounds and victory.score:
        yield Phrase(
            "After {n} {n:round|rounds}, the side with the highest score wins. "
            "Each standing fighter scores {score}.",
            n=victory.rounds,
            score=reader.term(victory.score),
        )


def _how_to_test(system: System) -> Phrase:
    usual = Reader(system).term(system.difficulty) if system.difficulty else DEFAULT_DIFFICULTY
    return Phrase(
        "Type !check STAT, and a difficulty if the GM gives one. Otherwise it is {usual}.", usual=usual
    )
