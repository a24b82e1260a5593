"""Reads a condition's terms: `1d4 par round`, `pendant 3 jours`, `malus 2`."""

import re
from typing import Any

from rulesets.downtime.records import Period
from rulesets.formulas import Formula
from rulesets.orders.amounts import MAX_DAYS, MAX_MODIFIER, MAX_ROUNDS, amount
from rulesets.orders.words import Words

_ROUND = r"rounds?|tours?|turns?"
_DAY = r"jours?|nuits?|days?|nights?"
_TOLL = re.compile(
    r"[-−]?\b(\d*d\d+(?:\s?[+-]\s?\d+)?|\d+)\s*(?:pv|hp|points?|d[ée]g[aâ]ts?|damage|cases?|box(?:es)?)?\s*"
    rf"(?:par|/|(?:à )?chaque|per|each|every|a)\s*(?:({_ROUND})|{_DAY})\b",
    re.IGNORECASE,
)
_LENGTH = re.compile(
    rf"\b(?:(?:pendant|durant|pour|durée|for)\s+)?(\d+)\s*(?:({_ROUND})|{_DAY})\b", re.IGNORECASE
)
_MODIFIER = re.compile(
    r"\b(?:avec un |with a )?(?:malus|penalty|(bonus))\s*(?:de |of )?[-−+]?(\d+)\b", re.IGNORECASE
)
_LEFT_OVER = re.compile(r"(?:[\s,;:：()]|\b(?:et|and)\b)*$", re.IGNORECASE)


def apart(text: str) -> tuple[str, dict[str, Any]]:
    """The rest of the order, and the fields of a `StatusEffect`."""
    terms: dict[str, Any] = {}
    if toll := _TOLL.search(text):
        terms |= {"toll": Formula.parse(toll[1]), "each": Period.ROUND if toll[2] else Period.NIGHT}
        text = _TOLL.sub(" ", text, count=1)
    if length := _LENGTH.search(text):
        key, most = ("rounds", MAX_ROUNDS) if length[2] else ("days", MAX_DAYS)
        terms[key], text = amount(Words.of(length[1]), most), _LENGTH.sub(" ", text, count=1)
    if modifier := _MODIFIER.search(text):
        size = amount(Words.of(modifier[2]), MAX_MODIFIER)
        terms["bonus"], text = size if modifier[1] else -size, _MODIFIER.sub(" ", text, count=1)
    return _LEFT_OVER.sub("", text) if terms else text, terms
