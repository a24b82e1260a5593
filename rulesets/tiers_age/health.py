"""Ticked boxes as reports, charts and the records of injuries see them."""

from rulesets.conditions import Condition
from rulesets.hurts import Gauge, HurtKind
from rulesets.people import Person
from rulesets.phrases import N_, Labelled, Mistake, Phrase
from rulesets.tiers_age.boxes import ROWS, Row, Tally
from rulesets.tiers_age.sheet import Sheet, no_room

HURT_KINDS = (
    HurtKind(Row.FATIGUE, draws_blood=False, worse=Row.LIGHT),
    HurtKind(Row.LIGHT, worse=Row.GRAVE),
    HurtKind(Row.GRAVE),
)
_IN_WORDS = {
    None: N_("unhurt"),
    Row.FATIGUE: N_("tired"),
    Row.LIGHT: N_("lightly wounded"),
    Row.GRAVE: N_("gravely wounded"),
}


class Heading(Labelled):
    FATIGUE = "fatigue", N_("fatigue")
    LIGHT = "light", N_("light wounds")
    GRAVE = "grave", N_("grave wounds")


def gauges(sheet: Sheet) -> list[Gauge]:
    return [Gauge(Heading(row), sheet.ticked.of(row), sheet.boxes.of(row), boxes=True) for row in ROWS]


def health_in_figures(sheet: Sheet) -> Phrase:
    drawn = {row.value: ("■" * sheet.ticked.of(row)).ljust(sheet.boxes.of(row), "□") or "–" for row in ROWS}
    return Phrase("fatigue {fatigue} light {light} grave {grave}", **drawn)


def health_in_words(sheet: Sheet, who: Person) -> Phrase:
    return Phrase(_IN_WORDS[sheet.ticked.worst], who=who)


def vitality(sheet: Sheet) -> float:
    """Each row weighs twice the one before, and the wound that kills as much as a grave one."""
    if Condition.DEAD in sheet.conditions or Condition.DYING in sheet.conditions:
        return 0
    return 1 - _weight(sheet.ticked) / (_weight(sheet.boxes) + 4)


def _weight(tally: Tally) -> int:
    return tally.fatigue + 2 * tally.light + 4 * tally.grave


def with_hurt(sheet: Sheet, row: Row, amount: int) -> Sheet:
    ticked = sheet.ticked.of(row)
    if ticked + amount > sheet.boxes.of(row):
        raise Mistake(no_room(row, sheet.boxes.of(row)))
    if ticked + amount < 0:
        raise Mistake(Phrase("The “{row}” row has {n} {n:box|boxes} ticked.", row=row, n=ticked))
    return sheet.clearing({row: -amount}) if amount < 0 else sheet.ticking({row: amount})
