"""Reads the notation that a game's formulas are written in."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction

from rulesets.notation import limits
from rulesets.notation.scanner import Scanner
from rulesets.notation.tree import (
    COMPARISONS,
    Brackets,
    Call,
    Chain,
    Explosion,
    FaceTest,
    Keep,
    Name,
    Node,
    Number,
    Pool,
    Unary,
    constant,
)
from rulesets.phrases import Mistake, Phrase
from rulesets.text.spelling import fold

# By each of its names: the function, and the fewest and the most parts that it takes.
FUNCTIONS: Mapping[str, tuple[str, int, int | None]] = {
    **{name: (name, 1, None) for name in ("min", "max")},
    **{name: (name, 1, 1) for name in ("abs", "floor", "ceil")},
    **dict.fromkeys(("if", "si"), ("if", 3, 3)),
    **dict.fromkeys(("pick", "choix"), ("pick", 2, None)),
}
SYNONYMS = {"et": "and", "ou": "or", "non": "not", "==": "=", "<>": "!=", "≠": "!=", "≤": "<=", "≥": ">="}
KEYWORDS = frozenset({*FUNCTIONS, "and", "or", "not", "et", "ou", "non", "target", "cible"})
ONE = Number(1)

COMPARISON = r"(?:[<>=!]=|<>|[<>=≠≤≥])"
_OR = re.compile(r" ?(or|ou)\b")
_AND = re.compile(r" ?(and|et)\b")
_COMPARISON = re.compile(rf" ?({COMPARISON})")
_ADDITION = re.compile(r" ?([-+])")
_MULTIPLICATION = re.compile(r" ?([*/])")
_UNARY = re.compile(r" ?(-|not\b|non\b)")
_PLUS = re.compile(r" ?\+")
_NUMBER = re.compile(r"[0-9]++(?:\.[0-9]++)?")
_DECIMAL_COMMA = re.compile(r"[0-9]++,[0-9]++(?!d[0-9%])")
_NAME = re.compile(r"[^\W\d]\w*+(?:[.'][^\W\d]\w*+)*+")
_FUNCTION = re.compile(r"([^\W\d]\w*+)( ?)\(")
_OPENING, _CLOSING, _SEPARATOR = re.compile(r"\("), re.compile(r" ?\)"), re.compile(r" ?[,;]")
_DIE = re.compile(r" ?d(?: ?(?=[0-9]++(?!_)|%)|(?=\())")
_FACES = re.compile(r"[0-9]++|%")
_EXPLOSION = re.compile(r" ?!(?!=)(p?)")
_KEEP = re.compile(r" ?k([hl]) ?(?=[0-9(])")
_COUNT = re.compile(r" ?(<=|>=|<(?!>)|[>≤≥])")


def parse(text: str) -> Node:
    """Raises FormulaMistake, or Mistake past a limit. `checks.Scope` says whether its names mean anything."""
    limits.check_length(text)
    return Parser(Scanner(text)).whole()


def name_key(typed: str) -> str:
    """The key under which formulas ask for this name: `Points de vie` is `points_de_vie`."""
    return re.sub("^cible[.]", "target.", re.sub("[ '-]", "_", fold(typed)))


class Parser:
    """Recursive descent, from the loosest operator to the tightest."""

    functions = FUNCTIONS

    def __init__(self, text: Scanner) -> None:
        self.text = text
        self.nesting = 0

    def whole(self) -> Node:
        node = self.expression()
        if self.text.rest:
            raise self.unexpected()
        return node

    def expression(self) -> Node:
        return self._chain(self._conjunction, lambda: self.operator(_OR))

    def _conjunction(self) -> Node:
        return self._chain(self.comparison, lambda: self.operator(_AND))

    def comparison(self) -> Node:
        node = self.sum()
        if comparison := self.comparison_operator():
            node = Chain(node, ((comparison, self.sum()),))
            if self.comparison_operator():
                raise self.text.mistake(Phrase("Compare two values at a time."))
        return node

    def sum(self) -> Node:
        self.text.take(_PLUS)
        return self._chain(self._product, self.addition_operator)

    def _product(self) -> Node:
        return self._chain(self._unary, self.multiplication_operator)

    def comparison_operator(self) -> str:
        return self.operator(_COMPARISON)

    def addition_operator(self) -> str:
        return self.operator(_ADDITION)

    def multiplication_operator(self) -> str:
        return self.operator(_MULTIPLICATION)

    def operator(self, pattern: re.Pattern[str]) -> str:
        return SYNONYMS.get(found[1], found[1]) if (found := self.text.take(pattern)) else ""

    def _chain(self, operand: Callable[[], Node], operator: Callable[[], str]) -> Node:
        first, rest = operand(), []
        while found := operator():
            rest.append((found, operand()))
        return Chain(first, tuple(rest)) if rest else first

    def _unary(self) -> Node:
        if operator := self.operator(_UNARY):
            return Unary(operator, self.nested(self._unary))
        self.text.skip_space()
        return self.term()

    def term(self) -> Node:
        if pool := self.pool(ONE):
            return pool
        node = self.atom()
        is_count = isinstance(node, Brackets | Call) or constant(node) is not None
        return (self.pool(node) if is_count else None) or node

    def atom(self) -> Node:
        text = self.text
        if found := text.sees(_DECIMAL_COMMA):
            cause = Phrase(
                "“{text}” can be read in two ways. Write “{decimal}” for a decimal, or “{parts}”.",
                text=found[0],
                decimal=found[0].replace(",", "."),
                parts=found[0].replace(",", "; "),
            )
            raise text.mistake(cause)
        if number := self._number():
            return number
        if text.take(_OPENING):
            return self.brackets()
        if (found := text.sees(_FUNCTION)) and found[1] in self.functions:
            text.at = found.end()
            return self._call(found[1])
        return self.name()

    def brackets(self) -> Node:
        inner = self.nested(self.expression)
        self.close()
        return Brackets(inner)

    def name(self) -> Node:
        if not (found := self.text.sees(_NAME)) or found[0] in KEYWORDS:
            raise self.missing_value()
        self.refuse_unknown_function()
        self.text.at = found.end()
        return Name(name_key(found[0]), self.text.as_typed(found))

    def refuse_unknown_function(self) -> None:
        if (found := self.text.sees(_FUNCTION)) and not found[2]:
            known = sorted({function for function, _, _ in self.functions.values()})
            typed = self.text.as_typed(found, 1)
            cause = Phrase("“{text}” is not a function. There are {names}.", text=typed, names=known)
            raise self.text.mistake(cause)

    def _call(self, typed: str) -> Call:
        function, fewest, most = self.functions[typed]
        parts = [self.nested(self.expression)]
        while self.text.take(_SEPARATOR):
            parts.append(self.nested(self.expression))
        self.close()
        if most is None and len(parts) < fewest:
            raise self.text.mistake(Phrase("{name}() takes {n} parts or more.", name=typed, n=fewest))
        if most is not None and len(parts) != most:
            raise self.text.mistake(Phrase("{name}() takes {n} {n:part|parts}.", name=typed, n=most))
        return Call(function, tuple(parts))

    def pool(self, count: Node) -> Pool | None:
        if not self.text.take(_DIE):
            return None
        return self.checked(self.modified(Pool(count, self.faces())))

    def faces(self) -> Node:
        found = self.text.take(_FACES)
        return Number(100 if found[0] == "%" else int(found[0])) if found else self.atom()

    def modified(self, pool: Pool) -> Pool:
        if found := self.text.take(_EXPLOSION):
            pool = replace(pool, explosion=Explosion(penetrating=bool(found[1])))
        if found := self.text.take(_KEEP):
            pool = replace(pool, keep=Keep(self.amount(), highest=found[1] == "h"))
        if comparison := self.operator(_COUNT):
            self.text.skip_space()
            pool = replace(pool, successes=FaceTest(comparison, self.amount()))
        return pool

    def amount(self) -> Node:
        """What follows `kh` or `>=`. No decimal is expected, so a comma after it separates parts."""
        return self._number() or self.atom()

    def _number(self) -> Number | None:
        if not (found := self.text.take(_NUMBER)):
            return None
        value = Fraction(found[0]) if "." in found[0] else int(found[0])
        limits.check_number(value)
        return Number(value)

    def checked(self, pool: Pool) -> Pool:
        """Refuses now what would otherwise be found as the dice are rolled."""
        limits.check_dice(constant(pool.count) or 0)
        if (faces := constant(pool.faces)) is not None:
            limits.check_faces(faces)
            highest = FaceTest("=", pool.faces)
            repeats = (
                (pool.explosion.when or highest) if pool.explosion else None,
                pool.reroll.when if pool.reroll and not pool.reroll.once else None,
            )
            ends = (-1, 1) if pool.fate else (1, faces)
            for test in filter(None, repeats):
                if all(COMPARISONS[test.comparison](end, constant(test.threshold) or 0) for end in ends):
                    raise limits.endless()
        return pool

    def nested(self, read: Callable[[], Node]) -> Node:
        if self.nesting >= limits.MAX_NESTING:
            raise self.text.mistake(Phrase("Brackets go {limit} deep at most.", limit=limits.MAX_NESTING))
        self.nesting += 1
        try:
            return read()
        finally:
            self.nesting -= 1

    def close(self) -> None:
        if not self.text.take(_CLOSING):
            raise self.unexpected() if self.text.rest else self.text.mistake(Phrase("A “)” is missing."))

    def missing_value(self) -> Mistake:
        if rest := self.text.rest:
            return self.text.mistake(Phrase("A number or dice are missing before “{text}”.", text=rest))
        return self.text.mistake(Phrase("A number or dice are missing at the end."))

    def unexpected(self) -> Mistake:
        cause = Phrase(
            "“{text}” cannot be read here. Dice go in this order: 4d6!kh3>=5.", text=self.text.rest
        )
        if self.text.rest[0] not in "!k":
            cause = Phrase(
                "“{text}” cannot be read here. Is an operator missing, or the _ that joins a name's words?",
                text=self.text.rest,
            )
        return self.text.mistake(cause)
