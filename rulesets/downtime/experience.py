"""`!xp`, and spending it. Each raises Mistake, and then nothing has changed."""

import re

from pydantic import ValidationError

from rulesets.common_events import Denied
from rulesets.downtime import events
from rulesets.downtime.inventory import require_countable
from rulesets.downtime.records import Lists
from rulesets.fight import F, Fighter, R
from rulesets.orders.model import Order
from rulesets.orders.words import LINKS, Words, word_set
from rulesets.phrases import Mistake, Phrase
from rulesets.play import Play
from rulesets.sheets import Sheet

_GAIN = re.compile(r"\+\s?(\d{1,4})\b|^(\d{1,4})\b(?!\s*$)")
_AROUND_A_NAME = LINKS | word_set(
    "augmenter monter améliorer gagner point points rang niveau raise improve increase gain rank level"
)


def award(play: Play[F, R], order: Order, lists: Lists) -> None:
    for key in order.targets:
        gain(play, play.fighters[key], order.number or 0, order.text)


def gain(play: Play[F, R], fighter: F, amount: int, cause: str = "") -> None:
    require_xp(fighter, -amount)
    _add(fighter, amount)
    play.tell(events.ExperienceGiven(fighter.person, amount, fighter.sheet.xp_left, cause))


def require_xp(fighter: Fighter, amount: int) -> None:
    if amount > fighter.sheet.xp_left and fighter.person.hidden:
        raise Mistake(Phrase("{who} does not have that.", who=fighter.person))
    if amount > fighter.sheet.xp_left:
        raise Mistake(Phrase("{who} has only {n} XP.", who=fighter.person, n=fighter.sheet.xp_left))


def spend(play: Play[F, R], order: Order, lists: Lists) -> None:
    """It waits for the GM's yes."""
    fighter, cost = play.fighters[order.actor or ""], order.number or 0
    waiting = play.rulings.get(fighter.id)
    if waiting and waiting[0].denied:
        waiting.popleft()
        play.events += [events.SpendingAsked(fighter.person, cost, order.text), Denied()]
        return
    require_xp(fighter, cost)
    sheet = _improved(play, fighter, order.text)
    if not play.ruling_on(fighter, order):
        return
    _add(fighter, -cost)
    play.tell(events.ExperienceSpent(fighter.person, cost, order.text, fighter.sheet.xp_left))
    if sheet:
        improve(play, fighter, order.text)
    else:
        play.tell(events.SheetLeftToTheGm())


def improve(play: Play[F, R], fighter: F, purpose: str) -> bool:
    """False if it names nothing on the sheet."""
    if not (sheet := _improved(play, fighter, purpose)):
        return False
    name, amount = _parts(purpose)
    play.rewrite(fighter, sheet)
    play.tell(events.SheetImproved(fighter.person, name, amount or 1))
    return True


def _improved(play: Play[F, R], fighter: F, purpose: str) -> Sheet | None:
    name, amount = _parts(purpose)
    if not name or any(map(str.isdecimal, name)) or len(_GAIN.findall(purpose)) > 1:
        return None
    try:
        # `natation +1` opens a skill, but `apprendre à voler` is for the GM.
        is_new = amount is not None and len(Words.of(name)) <= 3
        return play.game.improved(play.game.sheet_of(fighter), name, amount or 1, may_be_new=is_new)
    except ValidationError:
        raise Mistake(Phrase("“{name}” cannot go that high.", name=name)) from None


def _parts(purpose: str) -> tuple[str, int | None]:
    found = _GAIN.search(purpose)
    words = Words.of(_GAIN.sub(" ", purpose)).past(_AROUND_A_NAME)
    return words.typed, int(found[1] or found[2]) if found else None


def _add(fighter: Fighter, amount: int) -> None:
    require_countable(left := fighter.sheet.xp_left + amount)
    fighter.sheet = fighter.sheet.model_copy(update={"xp_left": left})
