"""Reads what days are spent on: `!repos 3 jours à l'auberge`, `!activité forge`."""

import re

from rulesets.downtime.records import Occupation
from rulesets.orders import amounts
from rulesets.orders.comments import without_comment, without_courtesies
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order
from rulesets.orders.names import Names
from rulesets.orders.order_draft import OrderDraft
from rulesets.orders.refusals import offering
from rulesets.orders.words import LINKS, Words
from rulesets.phrases import Mistake, Phrase
from rulesets.text.spelling import fold

_COUNT = (
    r"\d+|une?|one|a|deux|two|trois|three|quatre|four|cinq|five|six|sept|seven|huit|eight|neuf|nine|dix|ten"
)
_LENGTH = re.compile(
    rf"(?<![\w.,-])(?:(?:pendant|durant|pour|for) )?((?:{_COUNT}) ?"
    r"(?:j|jours?|journées?|nuits?|days?|nights?|semaines?|weeks?))(?![\w'’])",
    re.IGNORECASE,
)
_OTHER_LENGTH = re.compile(
    r"^\W*\d|\b(?:jusqu|until|till)|\b(?:jours|days|semaines?|weeks?|mois|months?|ans?|heures?|hours?)\b",
    re.I,
)


def with_a_purpose(draft: OrderDraft, text: str, otherwise: Mistake) -> Order:
    """For `!repos` or `!actif` with more than a length. A length that is not understood is no purpose."""
    days, purpose = _length_apart(text)
    if not re.search(r"[^\W\d]", purpose):
        raise otherwise
    if _OTHER_LENGTH.search(purpose):
        raise Mistake(Phrase("Give the length once, in days or weeks, as in !rest 3 days at the inn."))
    for each in _names(draft).exact(Words.of(purpose)):
        return _order_for(each, days)
    return Order(draft.meaning.verb, number=days, text=purpose)


def occupy(draft: OrderDraft, text: str) -> Order:
    days, purpose = _length_apart(text)
    words, listed, stems = Words.of(purpose).past(LINKS), draft.lists.activities, draft.meaning.stems
    of_its_kind = [each for each in listed if fold(each.name).startswith(stems)]
    names = _names(draft)
    found = names.exact(words) or names.close(words, of_its_kind) or names.close(words) or of_its_kind
    if len(found) == 1:
        return _order_for(found[0], days)
    if not listed:
        raise Mistake(
            Phrase("The GM has listed no activity. Say what the day is spent on with !rest or !active.")
        )
    raise offering(Phrase("Name one of the GM's activities."), [each.name for each in found or listed])


def _order_for(occupation: Occupation, days: int | None) -> Order:
    if days not in (None, occupation.days):
        raise Mistake(Phrase("“{name}” takes {n} {n:day|days}.", name=occupation.name, n=occupation.days))
    return Order(Verb.OCCUPY, thing=occupation.name)


def _names(draft: OrderDraft) -> Names[Occupation]:
    return Names((each, (each.name,)) for each in draft.lists.activities)


def _length_apart(text: str) -> tuple[int | None, str]:
    text = without_courtesies(without_comment(text))
    length = _LENGTH.search(text)
    days = amounts.days(Words.of(length[1])) if length else None
    return days, " ".join(_LENGTH.sub(" ", text, count=1).split()).strip(" :：,.;!-–—")
