"""What nights will do to a character, in any game, worked out from `Ruleset.night_odds`."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

from rulesets.combat.status_effects import night_tolls
from rulesets.conditions import Condition
from rulesets.people import Person
from rulesets.phrases import Phrase
from rulesets.ruleset import AnyRuleset
from rulesets.sheets import HouseRules, Sheet

WEEK = 7
# Past these, it looks fewer nights ahead rather than guess.
MAX_SHEETS = 10_000
MAX_STEPS = 300_000

T = TypeVar("T")


class Sampled(list[T]):
    """Chances that come from a sample, where there are too many ways to count them all."""


def rounded(chance: float) -> float:
    """So that a sum which should be an even chance or a certainty is exactly that. No risk becomes none."""
    return float(f"{chance:.12g}")


class NightChain:
    """Nights that all follow the same kind of day. Sheets are known by their place in `_sheets`."""

    def __init__(self, game: AnyRuleset, rules: HouseRules, sheet: Sheet, *, active: bool) -> None:
        self._game, self._rules, self._active = game.under(rules), rules, active
        self._start = vars(sheet)
        self._sheets = [sheet]
        self._places = {"[]": 0}
        self._after: dict[int, list[tuple[float, int]]] = {}
        self._sheets_seen = 0
        self.sampled = False

    def first_night(self) -> list[tuple[float, Sheet]]:
        return [(chance, self._sheets[place]) for chance, place in self._night_from(0)]

    def reaching(self, goal: Callable[[Sheet], bool], nights: int) -> list[float]:
        """The chance of having met the goal by each night. The first night is always there."""
        meets_goal = cache(lambda place: goal(self._sheets[place]))
        spread, reached, steps = {0: 1.0}, 0.0, 0
        by_night: list[float] = []
        while len(by_night) < nights:
            later: dict[int, float] = defaultdict(float)
            for place, share in spread.items():
                if steps > MAX_STEPS or (place not in self._after and self._sheets_seen > MAX_SHEETS):
                    return by_night
                steps += len(self._night_from(place))
                for chance, next_place in self._night_from(place):
                    later[next_place] += share * chance
            reached += sum(share for place, share in later.items() if meets_goal(place))
            spread = {place: share for place, share in later.items() if not meets_goal(place)}
            by_night.append(rounded(reached))
        return by_night

    def _night_from(self, place: int) -> list[tuple[float, int]]:
        if place not in self._after:
            sheet = self._sheets[place]
            if Condition.DEAD in sheet.conditions:
                self._after[place] = [(1.0, place)]
            else:
                odds = self._game.night_odds(self._rules, sheet, active=self._active)
                self._sheets_seen += len(odds)
                self.sampled |= isinstance(odds, Sampled)
                self._after[place] = [(float(chance), self._place_of(later)) for chance, later in odds]
        return self._after[place]

    def _place_of(self, sheet: Sheet) -> int:
        if sheet.tended_today:  # The engine forgets the day's care at dawn.
            sheet = sheet.model_copy(update={"tended_today": ()})
        # A sheet cannot be hashed, and is long: what nights have changed on it is neither.
        start = self._start
        key = repr([(k, v) for k, v in vars(sheet).items() if v is not start[k] and v != start[k]])
        if key not in self._places:
            self._places[key] = len(self._sheets)
            self._sheets.append(sheet)
        return self._places[key]


@dataclass(frozen=True)
class Forecast:
    """With no care given. Chances run from 0 to 1."""

    # At rest, of having no curable hurt left: after one night, after two, and so on. Empty if unhurt.
    healed_by: tuple[float, ...]
    # Of dying, or of being put before the GM as dying, within `risk_days`.
    rest_risk: float
    travel_risk: float
    # That one active day makes things worse.
    travel_worsens: float
    # Under a week, as `healed_by` is cut short, only where the dice have thousands of totals.
    risk_days: int = WEEK
    sampled: bool = False
    # An active day can make things better too.
    travel_heals: bool = True
    # There is a wound that no rest cures.
    scarred: bool = False
    # What takes a toll each night. The games' odds leave it out, so no figure is given while it lasts.
    tolls: tuple[str, ...] = ()

    @property
    def days_likely(self) -> int | None:
        return self._first_day_at(0.5)

    @property
    def days_at_worst(self) -> int | None:
        return self._first_day_at(0.9)

    def _first_day_at(self, level: float) -> int | None:
        return next((day for day, chance in enumerate(self.healed_by, 1) if chance >= level), None)

    def words(self) -> list[Phrase]:
        if self.tolls:
            return [Phrase("No forecast holds while a toll is taken each night: {names}.", names=self.tolls)]
        said = [self._recovery()] if self.healed_by else []
        if self.healed_by and self.scarred:
            said.append(Phrase("Rest will do nothing for the lasting injuries."))
        if self.rest_risk:
            risk = {"chance": percent(self.rest_risk), "n": self.risk_days}
            said.append(Phrase("Risk of dying within {n} {n:day|days}, at rest: {chance}.", **risk))
        if self.travel_worsens:
            chance = percent(self.travel_worsens)
            said.append(Phrase("Risk that a day of travel makes things worse: {chance}.", chance=chance))
        if self.travel_risk != self.rest_risk:
            risk = {"chance": percent(self.travel_risk), "n": self.risk_days}
            said.append(Phrase("Risk of dying within {n} {n:day|days}, on the road: {chance}.", **risk))
        if not self.travel_worsens and not self.travel_risk:
            said.append(
                Phrase("Travel will not make the wounds worse.")
                if self.travel_heals
                else Phrase("Travel will not make the wounds worse, but they only heal with rest.")
            )
        if self.sampled:
            said.append(Phrase("These figures are estimates, from a sample of nights."))
        return said

    def _recovery(self) -> Phrase:
        likely, worst = self.days_likely, self.days_at_worst
        if likely is None and self.rest_risk and not any(self.healed_by):
            return Phrase("Rest alone will not be enough: care is needed.")
        if likely is None:
            return Phrase("Full recovery is unlikely within {n} {n:day|days} of rest.", n=len(self.healed_by))
        if worst in (None, likely):
            return Phrase("Full recovery will probably take {n} {n:day|days} of rest.", n=likely)
        return Phrase(
            "Full recovery will probably take {n} {n:day|days} of rest; nine times in ten, {worst} at most.",
            n=likely,
            worst=worst,
        )


def percent(chance: float) -> Phrase:
    """Only what is impossible reads 0%, and only what is certain 100%."""
    if 0 < chance < 0.01:
        return Phrase("under {n}%", n=1)
    if 0.99 < chance < 1:
        return Phrase("over {n}%", n=99)
    return Phrase("{n}%", n=round(chance * 100))


def forecast(game: AnyRuleset, rules: HouseRules, sheet: Sheet, days: int = 60) -> Forecast | None:
    """None if there is nothing that nights change."""
    if tolls := night_tolls(sheet):
        return Forecast((), 0, 0, 0, tolls=tuple(each.name for each in tolls))
    rest, road = (NightChain(game, rules, sheet, active=active) for active in (False, True))
    unchanged = sheet.model_copy(update={"tended_today": ()})
    if all(later in (sheet, unchanged) for _, later in rest.first_night() + road.first_night()):
        return None
    curable = [kind.name for kind in game.hurt_kinds if not kind.lasting]

    def healed(later: Sheet) -> bool:
        hurts = game.hurts(later)
        return not _doomed(later) and not any(hurts.get(kind) for kind in curable)

    if game.nights_kill:
        at_rest, on_the_road = rest.reaching(_doomed, WEEK), road.reaching(_doomed, WEEK)
    else:
        at_rest = on_the_road = [0.0] * WEEK
    span = min(len(at_rest), len(on_the_road))
    healed_by = game.under(rules).healed_by(rules, sheet, days)
    if healed_by is None:
        healed_by = rest.reaching(healed, days)
    elif healed(sheet):  # Such a game's nights also move what is no wound, as mana.
        healed_by = []
    better, worse = _better_and_worse(game, sheet, road)
    if not (healed_by or worse):
        return None
    sampled = rest.sampled or road.sampled or isinstance(healed_by, Sampled)
    mending = [each.hurt for each in sheet.status_effects if each.days]
    lasting = (kind.name for kind in game.hurt_kinds if kind.lasting)
    scarred = any(game.hurts(sheet).get(kind, 0) > mending.count(kind) for kind in lasting)
    risks = at_rest[span - 1], on_the_road[span - 1], worse
    return Forecast(tuple(healed_by), *risks, span, sampled, better > 0, scarred)


def night_preview(
    game: AnyRuleset, rules: HouseRules, sheet: Sheet, active: bool, who: Person | None = None
) -> Phrase | None:
    """The coming night's odds, under `who`'s name if it is given. None if the night changes nothing."""
    night = NightChain(game, rules, sheet, active=active)
    better, worse = _better_and_worse(game, sheet, night)
    odds = [Phrase("chance of getting better: {chance}", chance=percent(better))] if better else []
    if worse:
        odds.append(Phrase("risk of getting worse: {chance}", chance=percent(worse)))
    if worse and (fatal := night.reaching(_doomed, 1)[0]):
        odds.append(Phrase("risk of dying: {chance}", chance=percent(fatal)))
    if tolls := night_tolls(sheet):
        odds = [Phrase("toll of {toll} for “{name}”", toll=str(each.toll), name=each.name) for each in tolls]
    if not odds:
        return None
    if night.sampled:
        odds.append(Phrase("estimated from a sample"))
    day = Phrase("active day") if active else Phrase("day of rest")
    if who:
        return Phrase("{who} ({day}) — {odds:,}", who=who, day=day, odds=odds)
    return Phrase("{day} — {odds:,}", day=day, odds=odds)


def can_worsen(game: AnyRuleset, rules: HouseRules, sheet: Sheet, active: bool) -> bool:
    nights = NightChain(game, rules, sheet, active=active)
    return bool(night_tolls(sheet)) or _better_and_worse(game, sheet, nights)[1] > 0


def _better_and_worse(game: AnyRuleset, sheet: Sheet, nights: NightChain) -> tuple[float, float]:
    now = _severity(game, sheet)
    outcomes = [(chance, _severity(game, later)) for chance, later in nights.first_night()]
    better = sum(chance for chance, then in outcomes if then < now)
    return rounded(better), rounded(sum(chance for chance, then in outcomes if then > now))


def _doomed(sheet: Sheet) -> bool:
    return Condition.DEAD in sheet.conditions or Condition.DYING in sheet.conditions


def _severity(game: AnyRuleset, sheet: Sheet) -> tuple[int, ...]:
    """The heaviest first: a grave wound that becomes a light one is a change for the better."""
    hurts = game.hurts(sheet)
    return (
        Condition.DEAD in sheet.conditions,
        Condition.DYING in sheet.conditions,
        *(hurts.get(kind.name, 0) for kind in reversed(game.hurt_kinds)),
        Condition.UNCONSCIOUS in sheet.conditions,
    )
