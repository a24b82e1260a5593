"""Numbers and dates, within their bounds."""

import re

from rulesets.orders.words import LINKS, Table, Words, word_set
from rulesets.phrases import Mistake, Phrase
from rulesets.spelling import fold

MAX_REPEATS = 10
MAX_DISTANCE = 1000
MAX_DAYS = 365
MAX_DIFFICULTY = 100
MAX_MODIFIER = 100
MAX_ROUNDS = 100

_SPELT = {
    word: number
    for number, words in enumerate(
        ("un une one", "deux two", "trois three", "quatre four", "cinq five", "six", "sept seven",
         "huit eight", "neuf nine", "dix ten"), start=1)
    for word in words.split()
}  # fmt: skip
_DAYS = word_set("j jour jours journée journées nuit nuits d day days night nights")
_WEEKS = word_set("semaine semaines week weeks")
_BEFORE_DAYS = (LINKS | word_set("pendant pour durant")) - frozenset(_SPELT)
_UNTIL = word_set("jusqu jusque until till til")
_DATE_FILLERS = LINKS | _UNTIL | word_set(
    "er st nd rd th inclus lundi mardi mercredi jeudi vendredi samedi dimanche "
    "monday tuesday wednesday thursday friday saturday sunday"
)  # fmt: skip
_MONTHS = Table.of({
    1: "janvier, janv, january, jan", 2: "février, févr, fév, february, feb", 3: "mars, march, mar",
    4: "avril, avr, april, apr", 5: "mai, may", 6: "juin, june, jun", 7: "juillet, juil, july, jul",
    8: "août, august, aug", 9: "septembre, september, sept, sep", 10: "octobre, october, oct",
    11: "novembre, november, nov", 12: "décembre, december, déc",
})  # fmt: skip
_MONTH_LENGTHS = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
_MINUS_BEFORE = re.compile(r"(?:^|\s)[-−–]$")


def number_in(key: str) -> int | None:
    return int(key) if key.isdecimal() else _SPELT.get(key)


def amount(words: Words, highest: int, *, lowest: int = 1, signed: bool = False) -> int:
    """The one number that `words` are. With `signed`, a minus before it is let pass and ignored."""
    number = number_in(words.keys[0]) if len(words) == 1 else None
    if (
        number is None
        or not lowest <= number <= highest
        or (_MINUS_BEFORE.search(words.gap(0)) and not signed)
    ):
        raise _out_of_bounds(lowest, highest)
    return number


def days(words: Words) -> int | None:
    words = words.past(_BEFORE_DAYS)
    if not words:
        return None
    unit = words.keys[-1]
    count = words[:-1] if unit in _DAYS or unit in _WEEKS else words
    total = (amount(count, MAX_DAYS) if count else 1) * (7 if unit in _WEEKS else 1)
    if total > MAX_DAYS:
        raise _out_of_bounds(1, MAX_DAYS)
    return total


def is_date(words: Words) -> bool:
    named = any(key in _UNTIL or ((key,) in _MONTHS.meanings and key not in _SPELT) for key in words.keys)
    return named or bool(re.search(r"\d ?[/-] ?\d", fold(words.typed)))


def date(words: Words) -> str:
    """`MM-DD`, or `YYYY-MM-DD` if a year is typed. In figures, the day comes before the month."""
    year, month, day = _date_parts([key for key in words.keys if key not in _DATE_FILLERS])
    if year is not None and year < 100:
        year += 2000
    exists = 1 <= month <= 12 and 1 <= day <= _MONTH_LENGTHS[month - 1]
    if not exists or (
        year is not None and not (2000 <= year < 2100 and ((month, day) != (2, 29) or not year % 4))
    ):
        raise Mistake(Phrase("“{text}” is not a date. Write it like “until 3 March”.", text=words.typed))
    return f"{month:02}-{day:02}" if year is None else f"{year}-{month:02}-{day:02}"


def _date_parts(keys: list[str]) -> tuple[int | None, int, int]:
    figures = [int(key) for key in keys if key.isdecimal()]
    match [_MONTHS.meanings.get((key,), 0) for key in keys if not key.isdecimal()], figures:
        case [], [year, month, day] if year > 31:
            return year, month, day
        case ([month], [day]) | ([], [day, month]):
            return None, month, day
        case [], [day, month, year]:
            return year, month, day
        # `du 3 au 5 mars` is not in 2005.
        case [month], [day, year] if year > 31:
            return year, month, day
    return None, 0, 0


def _out_of_bounds(lowest: int, highest: int) -> Mistake:
    return Mistake(Phrase("Give a whole number from {lowest} to {highest}.", lowest=lowest, highest=highest))
