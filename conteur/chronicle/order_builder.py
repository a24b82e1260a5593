"""The order builder: what a player's fighter can do now, and the lines to post."""

from dataclasses import dataclass, replace
from typing import Any

from django.http import QueryDict
from django.utils.text import capfirst
from django.utils.translation import get_language

from campaign.models import Campaign
from rulesets.fight import Fight, Fighter
from rulesets.forecast import percent
from rulesets.orders.model import Order
from rulesets.orders.writing import Writer
from rulesets.people import Person


@dataclass(frozen=True)
class Choice:
    line: str
    label: str
    order: Order


def choices_for(campaign: Campaign, fight: Fight[Any, Any], fighter: Fighter) -> list[Choice]:
    """With the odds that a player may know."""
    game, voice, found = campaign.game.under(fight.rules), campaign.voice(get_language()), {}
    writer = Writer(game.vocabulary, (each.person for each in fight.fighters.values()), voice)
    for order in game.choices(fight, fighter):
        line, label = writer.line(order), capfirst(writer.action(order)) or ""
        if (chance := game.hit_chance(fight, fighter, order)) is not None:
            label = f"{label} · {voice(percent(float(chance)))}"
        found[line] = Choice(line, label, replace(order, typed=line))
    return list(found.values())


@dataclass(frozen=True)
class Builder:
    fighters: list[Person]
    chosen: Person
    choices: list[Choice]
    # One for each action, and "" for one that is not chosen.
    picks: list[str]

    @property
    def text(self) -> str:
        return "\n".join(filter(None, self.picks))


def builder_for(campaign: Campaign, fight: Fight[Any, Any], query: QueryDict) -> Builder | None:
    game = campaign.game.under(fight.rules)
    actions = {
        fighter.id: game.actions(fight, fighter)
        for fighter in fight.fighters.values()
        if fighter.standing and not fighter.npc
    }
    able = [key for key, count in actions.items() if count]
    if not able:
        return None
    fighter = fight.fighters[asked if (asked := query.get("for", "")) in able else able[0]]
    choices = choices_for(campaign, fight, fighter)
    lines = {choice.line for choice in choices}
    picks = [line if line in lines else "" for line in query.getlist("do")]
    picks = (picks + [""] * actions[fighter.id])[: actions[fighter.id]]
    return Builder([fight.fighters[key].person for key in able], fighter.person, choices, picks)
