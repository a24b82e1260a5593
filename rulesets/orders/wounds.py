"""Reads the GM's `!blesse Bram 2d6 : le piège` and `!rétablis Bram 5`."""

import re

from rulesets.formulas import Formula
from rulesets.orders.comments import without_comment, without_courtesies
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order
from rulesets.orders.order_draft import OrderDraft
from rulesets.orders.words import Words, word_set
from rulesets.phrases import Mistake, Phrase

_AMOUNT = re.compile(r"d?\d", re.IGNORECASE)
_AROUND_AMOUNT = word_set("de d pour par for by")
_UNITS = re.compile(
    r"\s*(?:pv|hp|points?(?: de (?:vie|d[ée]g[aâ]ts))?|d[ée]g[aâ]ts?|damage|cases?|box(?:es)?)$", re.I
)
_WORD = re.compile(r"[^\W\d_]{3}")
_BEFORE_CAUSE = re.compile(r"[:：]|, (?=[^\W\d_]{2})")


def change(draft: OrderDraft, text: str) -> Order:
    name, amount, cause = _parts(draft, text)
    if draft.is_blank(name) or not amount:
        example = Phrase("!wound NAME 2d6") if draft.meaning.verb == Verb.WOUND else Phrase("!restore NAME 5")
        raise Mistake(Phrase("Give a name, then a number or dice, as in {example}.", example=example))
    if amount[0] in "-−–":
        raise Mistake(
            Phrase("The amount takes no sign: !wound takes health away, and !restore gives it back.")
        )
    if _WORD.search(amount):
        raise Mistake(Phrase("A colon comes before the cause, as in !wound NAME 2d6: the trap."))
    return Order(draft.meaning.verb, target=draft.someone(name), dice=Formula.parse(amount), text=cause)


def names_an_amount(draft: OrderDraft, text: str) -> bool:
    """Whether the GM's `!soigne` gives health outright. `Orque 3` is a name, even if nobody has it."""
    name, amount, _ = _parts(draft, text)
    return bool(amount) and len(draft.roster.names.exact(name)) == 1


def without_unit(amount: str) -> str:
    return _UNITS.sub("", amount)


def _parts(draft: OrderDraft, text: str) -> tuple[Words, str, str]:
    """The name, the amount, and the cause after the colon."""
    order, cause = (*_BEFORE_CAUSE.split(text.lstrip(" :："), maxsplit=1), "")[:2]
    words = Words.of(without_courtesies(without_comment(order)))
    amounts = [at for at in range(len(words)) if _opens_an_amount(words, at)]
    named = draft.roster.names.leading(words)
    later = [at for at in amounts if at >= max(named, 1)]
    if not later:
        return words, "", cause.strip()
    # In `Gobeline 2 7`, the first number belongs to a misspelt name.
    start = later[1] if later[1:] and not named and not words.gap(later[1]).strip() else later[0]
    name = words[:start]
    while len(name) > max(named, 1) and name.keys[-1] in _AROUND_AMOUNT:
        name = name[:-1]
    sign = words.gap(start)[-1:].strip(" +,")
    return name, sign + without_unit(words[start:].typed), cause.strip()


def _opens_an_amount(words: Words, at: int) -> bool:
    """`d6` and `2d6` are several words, with no gap between them."""
    return bool(words.gap(at) and _AMOUNT.match(words.line, words.spans[at][0]))
