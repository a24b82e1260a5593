"""Beside an action: its chances, what it does on average, and a line of the report."""

from fractions import Fraction
from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext

from campaign.models import Campaign
from conteur.dashboard.builder.games import own_rules
from conteur.dashboard.builder.trials.bars import Bar
from conteur.dashboard.builder.trials.picking import Picker, about_sheets
from conteur.dashboard.builder.trials.timing import allowing
from rulesets.forecast import percent
from rulesets.homebrew.definition import Reach
from rulesets.homebrew.game import Homebrew
from rulesets.homebrew.system import Change
from rulesets.homebrew.trials.action_odds import ActionOdds, action_odds
from rulesets.phrases import Mistake
from rulesets.voice import Voice

SECONDS = 1.5


def action_panel(request: HttpRequest, campaign: Campaign, key: str) -> SafeString:
    """A card with a form of its own, so it goes outside any other. Empty if the game has no such action."""
    game = Homebrew(own_rules(campaign))
    if not (action := game.system.actions.get(key)):
        return SafeString()
    anchor = f"odds-{list(game.system.actions).index(key)}"
    picker, voice = Picker(request, campaign, anchor), campaign.voice(get_language())
    picker.add_menu("actor", gettext("Who acts"))
    if action.reach is not Reach.SELF:
        picker.add_menu("target", gettext("On whom"))
    picked = list(picker.contenders().values())
    context: dict[str, Any] = {"campaign": campaign, "anchor": anchor, "picker": picker, "picked": picked}
    context["about_sheets"] = about_sheets(picked, voice)
    try:
        odds = action_odds(game, key, picked[0], picked[-1], allowing(SECONDS))
    except Mistake as mistake:
        context["mistake"] = voice(mistake.phrase)
    else:
        context |= _figures(odds, voice) | {"sample": campaign.voice().tell(odds.sample)}
    return render_to_string("game_trials/panel.html", context)


def _figures(odds: ActionOdds, voice: Voice) -> dict[str, Any]:
    def chance(share: Fraction) -> str:
        return voice(percent(float(share))) if share or odds.exact_chances else gettext("not seen")

    outcomes = [
        Bar(each.name if each else gettext("no outcome"), chance(share), float(share), not each or each.fails)
        for each, share in odds.chances
    ]
    amounts = {shift: mean for shift, mean in odds.means.items() if shift.change is not Change.GIVE}
    labels = {
        Change.LOSE: gettext("%(name)s lost by %(who)s"),
        Change.GAIN: gettext("%(name)s gained by %(who)s"),
        Change.GIVE: gettext("%(who)s comes under “%(name)s”"),
    }
    means = []
    for shift, mean in amounts.items():
        top = odds.maxima[shift.who, shift.name]
        figure = voice.word(max(round(float(mean), 1 if mean >= 1 else 2), 0.01))
        means.append(
            Bar(labels[shift.change] % shift._asdict(), f"{figure} / {top}", min(float(mean) / (top or 1), 1))
        )
    conditions = [
        Bar(labels[shift.change] % shift._asdict(), chance(share), float(share))
        for shift, share in odds.means.items()
        if shift not in amounts
    ]
    notes = [voice(note) for note in odds.notes]
    return {"outcomes": outcomes, "means": means, "conditions": conditions, "notes": notes, "odds": odds}
