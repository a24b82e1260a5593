"""Each part of a game in a line, for the overview."""

from collections.abc import Iterable, Iterator, Mapping

from django.utils.translation import gettext

from rulesets.homebrew import definition as written
from rulesets.homebrew.definition import Definition


def of_list(game: Definition, table: str) -> list[str]:
    if table == "stats":
        return [_plain(each) if isinstance(each, str) else ", ".join(each) for each in game.stats.values()]
    return [_line(row) for row in getattr(game, table)]


def of_single(game: Definition, kind: str) -> str:
    if kind != "general":
        return _line(getattr(game, kind))
    if game.initiative is None:
        return gettext("Fighters act in the order in which they are listed.")
    return gettext("Initiative: %(roll)s") % {"roll": _plain(game.initiative)}


def _line(part: written.Part | None) -> str:
    return " · ".join(filter(None, _facts(part)))


def _facts(part: written.Part | None) -> Iterator[str]:
    match part:
        case written.Gauge():
            yield gettext("up to %(maximum)s") % {"maximum": _plain(part.max)}
            yield gettext("out of the fight at 0") if part.vital else ""
        case written.Condition():
            yield _modifiers(part.stats)
            yield gettext("cannot act") if part.blocks else ""
            yield gettext("acts each turn") if part.each_turn else ""
            yield gettext("acts each night") if part.each_night else ""
        case written.Defence():
            yield _modifiers(part.stats)
        case written.Die():
            yield _some(face.says for face in part.faces)
        case written.Victory():
            yield gettext("out if %(test)s") % {"test": _plain(part.out)} if part.out else ""
            yield gettext("wins if %(test)s") % {"test": _plain(part.wins)} if part.wins else ""
            yield gettext("ends with round %(number)d") % {"number": part.rounds} if part.rounds else ""
        case written.Rule():
            if isinstance(part, written.Action) and part.cost:
                cost = ", ".join(f"{_plain(amount)} {gauge}" for gauge, amount in part.cost.items())
                yield gettext("costs %(cost)s") % {"cost": cost}
            yield _some(_plain(roll.formula) for roll in part.rolls)
            yield _some(outcome.name for outcome in part.outcomes)
            yield _some(map(_effect, part.effects))


def _effect(effect: written.Effect) -> str:
    if effect.by is not None:
        amount = f"({_plain(effect.by)})" if " " in effect.by else _plain(effect.by)
        return f"{effect.lose or effect.gain} {'−' if effect.lose else '+'}{amount}"
    return effect.give or gettext("no longer %(condition)s") % {"condition": effect.lift}


def _modifiers(stats: Mapping[str, str]) -> str:
    return _some(f"{stat} {'+' * number[:1].isdigit()}{number}" for stat, number in stats.items())


def _some(texts: Iterable[str]) -> str:
    listed = list(texts)
    return ", ".join(listed[:5] + ["…"] * (len(listed) > 5))


def _plain(formula: str) -> str:
    return formula.replace("_", " ").replace("*", "×")
