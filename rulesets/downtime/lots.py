"""So many of an item, or a sum of money, as an order asks for it and an event tells it."""

from dataclasses import dataclass

from rulesets.phrases import Phrase
from rulesets.text.plurals import same_name, singular

_ANY_MONEY = ("", "pièce", "coin", "money")
_GOLD = ("po", "p.o.", "or", "pièce d'or", "gp", "gold", "gold coin", "gold piece")
_LESSER = (
    "pa",
    "pc",
    "pièce d'argent",
    "pièce de cuivre",
    "sp",
    "cp",
    "silver",
    "silver coin",
    "copper coin",
)


@dataclass(frozen=True, slots=True)
class Lot:
    # For money, the GM's currency, which is empty for gold coins.
    name: str
    count: int = 1
    # As someone typed it for this many. No plural is ever made up.
    plural: str = ""
    is_money: bool = False

    def words(self) -> Phrase:
        if self.is_money and not self.name:
            return Phrase("{n} {n:gold coin|gold coins}", n=self.count)
        if self.is_money or self.count == 1 or self.plural:
            one = singular(self.name) if self.is_money else self.name
            return Phrase(
                "{n} {name}", n=self.count, name=one if self.count == 1 else self.plural or self.name
            )
        return Phrase("{n} × {name}", n=self.count, name=self.name)


def money(count: int, currency: str) -> Lot:
    return Lot(currency, count, is_money=True)


def names_coins(name: str) -> bool:
    """Of any metal, whether or not the campaign counts in them."""
    return any(same_name(name, word) for word in (*_GOLD, *_LESSER))


def names_money(name: str, currency: str) -> bool:
    words = (*_ANY_MONEY, currency) if currency else (*_ANY_MONEY, *_GOLD)
    return any(same_name(name, word) for word in words)
