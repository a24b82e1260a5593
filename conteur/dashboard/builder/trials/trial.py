"""Trial fights between chosen sheets, and what they show to be wrong with the game."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext, ngettext

from campaign.models import Campaign
from conteur.dashboard.actions import ActionPage
from conteur.dashboard.builder.games import own_rules
from conteur.dashboard.builder.trials.bars import Bar
from conteur.dashboard.builder.trials.picking import Picker, about_sheets
from conteur.dashboard.builder.trials.timing import allowing
from rulesets.events import Event
from rulesets.forecast import percent
from rulesets.homebrew.game import Homebrew
from rulesets.homebrew.trials.findings import Part
from rulesets.homebrew.trials.trial import try_out
from rulesets.odds import MAX_ROUNDS, Odds
from rulesets.voice import Voice

SECONDS = 5
_SIDES = ("A", "B")
_PLACES = range(1, 5)
_MOST_BARS = 8
# Of a long fight, the first rounds and the last one.
_MOST_ROUNDS_SHOWN = 12


def page(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    game, action_page = Homebrew(own_rules(campaign)), ActionPage(request)
    picker, voice = Picker(request, campaign), campaign.voice(action_page.language)
    titles = {side: gettext("Side %(letter)s") % {"letter": side} for side in _SIDES}
    for side in _SIDES:
        for place in _PLACES:
            label = gettext("Fighter %(number)d") % {"number": place}
            picker.add_menu(f"{side.lower()}{place}", label, required=place == 1)
    picked = picker.contenders()
    sides = {side: [each for name, each in picked.items() if name[0] == side.lower()] for side in _SIDES}
    seed = _seed(request)
    trial = try_out(game, sides, seed, allowing(SECONDS))
    again = request.GET.copy()
    again["fight"] = str(seed + 1)
    names = {side: voice.join([each.name for each in members]) for side, members in sides.items()}
    return action_page.render(
        "../game_trials/trial",
        gettext("A trial fight"),
        campaign=campaign,
        trial=trial,
        picker=picker,
        menus=[(titles[side], [picker[f"{side.lower()}{place}"] for place in _PLACES]) for side in _SIDES],
        about_sheets=about_sheets(list(picked.values()), voice),
        names=list(names.values()),
        notes=[voice(note) for note in trial.notes],
        findings=[
            (
                each.certainty,
                voice(each.certainty),
                voice(each.part.title),
                _address(campaign, each.part),
                voice(each.words),
            )
            for each in trial.findings
        ],
        again=again.urlencode(),
        **_report(trial.sample, campaign.voice()),
        **(_figures(trial.odds, names, voice) if trial.odds else {}),
    )


def _seed(request: HttpRequest) -> int:
    given = request.GET.get("fight", "")
    return int(given) if given.isdecimal() and len(given) < 9 else 0


def _address(campaign: Campaign, part: Part) -> str:
    """Of the page on which it is mended."""
    if not part.kind:
        return ""
    return reverse(f"admin:game_{part.kind}", args=[campaign.pk, part.key] if part.key else [campaign.pk])


def _figures(odds: Odds, names: dict[str, str], voice: Voice) -> dict[str, Any]:
    def bar(label: str, share: float, *, muted: bool = False) -> Bar:
        return Bar(label, voice(percent(share)), share, muted)

    winners = [bar(names[side], share) for side, share in odds.wins.items()]
    if odds.draw:
        winners.append(bar(gettext("a draw"), odds.draw, muted=True))
    if odds.stalemate:
        unended = gettext("not over after %(count)d rounds") % {"count": MAX_ROUNDS}
        winners.append(bar(unended, odds.stalemate, muted=True))
    lengths = [bar(label, count / odds.runs) for label, count in _grouped(odds.lengths)]
    return {"winners": winners, "lengths": lengths}


def _grouped(lengths: Sequence[int]) -> list[tuple[str, int]]:
    """`lengths` are in order. Stretches of the same width, few enough for a phone."""
    if not lengths:
        return []
    width = math.ceil((lengths[-1] - lengths[0] + 1) / _MOST_BARS)
    counts = Counter((length - lengths[0]) // width for length in lengths)
    groups = []
    for rank, first in enumerate(range(lengths[0], lengths[-1] + 1, width)):
        label = ngettext("%(count)d round", "%(count)d rounds", first) % {"count": first}
        if width > 1:
            label = gettext("%(first)d to %(last)d rounds") % {"first": first, "last": first + width - 1}
        groups.append((label, counts[rank]))
    return groups


def _report(steps: list[list[Event]], voice: Voice) -> dict[str, Any]:
    rounds = list(enumerate(steps))
    left_out = max(len(rounds) - _MOST_ROUNDS_SHOWN - 2, 0)
    shown = [*rounds[: _MOST_ROUNDS_SHOWN + 1], rounds[-1]] if left_out else rounds
    return {"rounds": [(number, voice.tell(told)) for number, told in shown], "left_out": left_out}
