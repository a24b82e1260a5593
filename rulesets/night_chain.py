"""Every sheet that a run of nights can lead to, with its chance."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache

from rulesets.conditions import Condition
from rulesets.ruleset import AnyRuleset
from rulesets.sheets import HouseRules, Sheet

# Past these, it looks fewer nights ahead rather than guess.
MAX_SHEETS = 10_000
MAX_STEPS = 300_000


def rounded(chance: float) -> float:
    """So that a sum which should be an even chance or a certainty is exactly that. No risk becomes none."""
    return float(f"{chance:.12g}")


class NightChain:
    """Nights that all follow the same kind of day. Sheets are known by their place in `_sheets`."""

    def __init__(self, game: AnyRuleset, rules: HouseRules, sheet: Sheet, *, active: bool) -> None:
        self._game, self._rules, self._active = game, rules, active
        self._start = vars(sheet)
        self._sheets = [sheet]
        self._places = {"[]": 0}
        self._after: dict[int, list[tuple[float, int]]] = {}
        self._sheets_seen = 0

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
