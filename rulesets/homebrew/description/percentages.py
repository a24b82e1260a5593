"""The shapes in which a formula holds a percentage. The Rules page and the builder's menus both say them."""

from typing import NamedTuple

from rulesets.notation.tree import Brackets, Chain, Node, Number

_HUNDRED = Number(100)
_PER_CENT = ("/", _HUNDRED)


class Scaled(NamedTuple):
    """`base * (100 - rate) / 100`, or the same with a `+`."""

    base: Node
    sign: str
    rate: Node
    # What the product goes on with.
    rest: tuple[tuple[str, Node], ...]


def scaled(node: Node) -> Scaled | None:
    """The last one, in a product that has several."""
    if not isinstance(node, Chain):
        return None
    for n in reversed(range(len(node.rest) - 1)):
        match node.rest[n]:
            case ("*", Brackets(Chain(Number(100), (("+" | "-" as sign, rate),)))) if (
                node.rest[n + 1] == _PER_CENT
            ):
                base = Chain(node.first, node.rest[:n]) if n else node.first
                return Scaled(base, sign, rate, node.rest[n + 2 :])
    return None


def is_a_share(product: Chain) -> bool:
    """Whether it starts with `rate * whole / 100`. In `PV * 25 / 100`, nobody means “PV % of 25”."""
    operator, whole = product.rest[0]
    is_reversed = isinstance(whole, Number) and not isinstance(product.first, Number)
    return operator == "*" and product.rest[1:2] == (_PER_CENT,) and not is_reversed
