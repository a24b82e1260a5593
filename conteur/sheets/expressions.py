"""A stat that is a number or a formula, as people write it and as an export must."""

import re
from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import gettext

from conteur.sheets.figures import DICE, dice_in, number_in
from rulesets.phrases import Mistake, Phrase
from rulesets.schema.kinds import Expression

# Each is also a formula, and is hardly ever meant as one.
_OUT_OF = re.compile(r"([0-9]{1,9}) ?/ ?[0-9]{1,9}")
_DATE = re.compile(r"[0-9]{1,4}([-/])[0-9]{1,2}\1[0-9]{1,4}")
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_BRACKETED = re.compile(r"\([0-9][0-9., ]{0,20}\)")
_SCIENTIFIC = re.compile(r"-?[0-9](?:[.,][0-9]{1,9})?[eE][-+]0[0-9]")
_PLAIN = re.compile(r"[^\W_]++(?: ?[+*] ?[^\W_]++)*+|-?[0-9]+[.,][0-9]{1,2}")


class Reading(NamedTuple):
    text: str
    # The words beside it, which are left out.
    aside: str = ""
    # It was written as a score out of something.
    unsure: bool = False


def expression_in(text: str, kind: Expression) -> Reading:
    """Raises Mistake."""
    if _DATE.fullmatch(text):
        raise taken_for_a_date()
    if _THOUSANDS.fullmatch(text):
        cause = gettext("This could be thousands or decimals. Write thousands with no comma or point.")
        raise Mistake(Phrase.verbatim(cause))
    if _BRACKETED.fullmatch(text):
        cause = gettext("Brackets may mean a negative number. Write it without them, as in 2 or -2.")
        raise Mistake(Phrase.verbatim(cause))
    if _SCIENTIFIC.fullmatch(text):
        return Reading(format(Decimal(text.replace(",", ".")).normalize(), "f"))
    if score := _OUT_OF.fullmatch(text):
        return Reading(score[1], unsure=True)
    if not (fault := kind.fault(text)):
        return Reading(text)
    if found := _figure_among_words(text):
        return found
    raise Mistake(fault)


def _figure_among_words(text: str) -> Reading | None:
    """As in `45 %`, `12 (with a shield)` or `long sword (1d8)`."""
    if (number := number_in(text)) and not number[2].startswith(("-", "−", "/")):
        figure, top, aside = number
        return Reading(str(int(re.sub("[−–]", "-", figure).replace(" ", ""))), aside, bool(top))
    if not (roll := DICE.search(text)):
        return None
    before = text[: roll.start()].rstrip()
    # A sum with a mistake in it must not pass for its dice alone.
    if re.search(r"[0-9+*/−]|-$", before) or not (dice := dice_in(text[roll.start() :])):
        return None
    return Reading(dice[0], f"{before.rstrip('([ ')} {dice[1].lstrip(')] ')}".strip())


def needs_quotes(text: str) -> bool:
    """What is in quotation marks is taken as it is."""
    return not _PLAIN.fullmatch(text) and not DICE.fullmatch(text)


def taken_for_a_date() -> Mistake:
    cause = gettext("The spreadsheet took this for a date. Format the column as text, and type it again.")
    return Mistake(Phrase.verbatim(cause))
