"""A formula as a row of terms: `1d6 + force` is dice, then a name.

A term is what its inputs hold. `op` joins it to the one before, and `what` is a name or one of these kinds.
"""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext

from rulesets.homebrew.description.percentages import is_a_share, scaled
from rulesets.homebrew.naming import plain_number
from rulesets.notation.parser import parse
from rulesets.notation.tree import Brackets, Call, Chain, Name, Node, Number, Pool, Unary, constant
from rulesets.phrases import Mistake, Phrase
from rulesets.text.validation import MISSING, Place

Term = dict[str, Any]

# No name starts with a `#`. Only a first term is of the last four kinds.
TYPED, DICE, POOL, PICK, FORMULA = "#typed", "#dice", "#pool", "#pick", "#formula"
# What is done with dice. These are followed by a number.
WITH_A_NUMBER = ("kh", "kl", ">=", "<=")
# Operators that set a floor or a ceiling to all that comes before them.
BOUNDS = ("max", "min")
# Those that take a percentage off all that comes before them, or add one, and `50 % of` a term.
LESS, MORE, SHARE = "-%", "+%", "%"


class Beyond(Exception):
    """The menus cannot say this formula."""


class Unfinished(Exception):
    """`place` leads to the input."""

    def __init__(self, place: Place, cause: Phrase | str) -> None:
        self.place, self.cause = place, cause


def terms_of(node: Node, leads: Sequence[str] = ()) -> list[Term]:
    """`leads` are the further kinds that its first term may be. Raises Beyond."""
    (_, head), *added = flattened(node, ("+", "-"))
    if found := scaled(head):
        base = found.base.inner if isinstance(found.base, Brackets) else found.base
        terms, others = terms_of(base, leads), [(f"{found.sign}%", found.rate), *found.rest]
    else:
        (_, first), *others = _factors("", head)
        terms = _opening(first, leads)
    others += [factor for op, product in added for factor in _factors(op, product)]
    return terms + [{"op": op, **_term(each, ())} for op, each in others]


def _opening(node: Node, leads: Sequence[str]) -> list[Term]:
    match node:
        case Call(bound, (Number() as limit, inner) | (inner, limit)) if bound in BOUNDS:
            return [*terms_of(inner, leads), {"op": bound, **_term(limit, ())}]
    return [{"op": "", **_term(node, leads)}]


def _factors(op: str, node: Node) -> list[tuple[str, Node]]:
    if isinstance(node, Chain) and is_a_share(node):
        return [(op, node.first), (SHARE, node.rest[0][1]), *node.rest[2:]]
    return list(flattened(node, ("*", "/"), op=op))


def flattened(node: Node, *levels: Sequence[str], op: str = "") -> Iterator[tuple[str, Node]]:
    """Each operand, after its operator. `levels` go from the loosest operators to the tightest."""
    if not levels:
        yield op, node
        return
    joined = node.rest if isinstance(node, Chain) and node.rest[0][0] in levels[0] else ()
    yield from flattened(node.first if isinstance(node, Chain) and joined else node, *levels[1:], op=op)
    for operator, operand in joined:
        yield from flattened(operand, *levels[1:], op=operator)


def _term(node: Node, leads: Sequence[str]) -> Term:
    match node:
        case Name():
            return {"what": node.typed}
        case Pool(count=Number()) if DICE in leads:
            return {"what": DICE, "count": _whole(node.count), **_die(node)}
        case Pool(count=Brackets(inner)) if POOL in leads:
            return {"what": POOL, "by": terms_of(inner), **_die(node)}
        case Call("pick", (by, *values)) if PICK in leads:
            return {"what": PICK, "by": terms_of(by), "values": " ; ".join(map(_plain, values))}
    return {"what": TYPED, "typed": _plain(node)}


def _die(pool: Pool) -> Term:
    ways = [("!p" if pool.explosion.penetrating else "!", "")] if pool.explosion else []
    ways += [("kh" if pool.keep.highest else "kl", _whole(pool.keep.amount))] if pool.keep else []
    ways += [(pool.successes.comparison, _whole(pool.successes.threshold))] if pool.successes else []
    how, number = ways[0] if ways else ("", "")
    if len(ways) > 1 or how in ("<", ">"):
        raise Beyond
    return {"faces": _whole(pool.faces), "how": how, "number": number or None}


def _plain(node: Node) -> str:
    """A number, or dice that are simply added up."""
    match node:
        case Number(value):
            return format(Decimal(value.numerator) / value.denominator, "f")
        case Unary("-", Number() as number):
            return f"-{_plain(number)}"
        case Pool(explosion=None, keep=None, successes=None):
            return f"{_whole(node.count)}d{_whole(node.faces)}"
    raise Beyond


def _whole(node: Node) -> str:
    if (number := constant(node)) is None:
        raise Beyond
    return str(number)


def sum_from(terms: Sequence[Term], french: bool, place: Place = ()) -> str:
    """A later term with no operator is a spare one. Raises Unfinished."""
    used = [(rank, term) for rank, term in enumerate(terms) if not rank or term["op"]]
    formula, is_a_sum = "", False
    for rank, term in used:
        text = _text(term, french, (*place, rank), len(used) == 1)
        if not rank:
            formula = text
        elif term["op"] in BOUNDS:
            formula, is_a_sum = _call(term["op"], [formula, text], french), False
        elif term["op"] in (LESS, MORE):
            base = f"({formula})" if is_a_sum else formula
            formula, is_a_sum = f"{base} * (100 {term['op'][0]} {text}) / 100", False
        elif term["op"] == SHARE:
            formula = f"{formula} * {text} / 100"
        else:
            formula, is_a_sum = f"{formula} {term['op']} {text}", is_a_sum or term["op"] in ("+", "-")
    return formula


def _call(function: str, parts: Sequence[str], french: bool) -> str:
    return f"{function}({('; ' if french else ', ').join(parts)})"


def _text(term: Term, french: bool, place: Place, alone: bool) -> str:
    what = term["what"]
    if what == TYPED:
        text, node = _typed(term["typed"], (*place, "typed"))
        return f"({text})" if isinstance(node, Chain) and not alone else text
    if what == PICK:
        by, listed = sum_from(term["by"], french, (*place, "by")), term["values"]
        parts = [part for part in re.split(";" if ";" in listed else "[, ]", listed) if part.strip()] or [""]
        values = [_typed(part, (*place, "values"))[0] for part in parts]
        return _call("choix" if french else "pick", [by, *values], french)
    if what not in (DICE, POOL):
        return str(what)

    def part(key: str) -> str:
        text, node = _typed(term[key], (*place, key))
        return f"({text})" if constant(node) is None else text

    count = part("count") if what == DICE else f"({sum_from(term['by'], french, (*place, 'by'))})"
    return f"{count}d{part('faces')}{term['how']}{part('number') if term['how'] in WITH_A_NUMBER else ''}"


def stray_percent(text: str) -> str | None:
    """What to say of a `%`, unless it is that of `d%`."""
    if "%" not in re.sub(r"(?i)(?<![^\W\d])d ?%", "", text):
        return None
    return gettext(
        "The percent sign is not typed. In the menus, tap “+…” after a value, and choose a percentage there."
    )


def _typed(text: str, place: Place) -> tuple[str, Node]:
    """Whoever types `1d6+2` where a number is asked for is understood."""
    if not (text := text.strip()):
        raise Unfinished(place, Phrase(MISSING))
    if cause := stray_percent(text):
        raise Unfinished(place, cause)
    if plain_number(text) is not None:
        text = text.replace(",", ".").replace(" ", "").removeprefix("+")
    try:
        return text, parse(text)
    except Mistake as mistake:
        raise Unfinished(place, mistake.phrase) from None
