"""Putting a fight together: extras from the bestiary, the two sides of a duel, the odds."""

import random
import re
from itertools import count, islice

from django.db import transaction
from django.utils.translation import gettext

from campaign import log
from campaign.errors import NotAllowed
from campaign.models import Character, Creature, Entry
from combat.models import Encounter, Participant
from combat.sides import spelling_of
from rulesets.engine import MAX_FIGHTERS
from rulesets.odds import Odds, weigh
from rulesets.text.spelling import fold


@transaction.atomic
def add_creatures(
    encounter: Encounter, creature: Creature, number: int, side: str, *, author: str = "", **placement: object
) -> list[Participant]:
    """Numbered from the first free number, unless there is only one. `placement` sets their other fields."""
    if creature.campaign_id != encounter.campaign_id:
        raise NotAllowed(gettext("%(name)s belongs to another campaign.") % {"name": creature.name})
    taken = {fold(participant.character.name) for participant in encounter.cast()}
    if len(taken) + number > MAX_FIGHTERS:
        raise NotAllowed(gettext("A fight has %(limit)d fighters at most.") % {"limit": MAX_FIGHTERS})
    alone = number == 1 and taken.isdisjoint({fold(creature.name), fold(f"{creature.name} 1")})
    numbered = (name for rank in count(1) if fold(name := f"{creature.name} {rank}") not in taken)
    added = []
    for name in [creature.name] if alone else islice(numbered, number):
        extra = Character(
            campaign=encounter.campaign,
            name=name,
            gender=creature.gender,
            article=creature.article,
            npc=True,
            extra=True,
            sealed=creature.sealed,
        )
        log.add_character(extra, creature.sheet, author=author)
        fields = {"tactic": creature.tactic, **placement}
        added.append(encounter.participants.create(character=extra, side=side, **fields))
    return added


def change_extras(creature: Creature, **values: object) -> None:
    """Those already drawn from it, in closed fights too. They are known by the names that they were given."""
    drawn = re.compile(rf"{re.escape(creature.name)}( \d+)?")
    extras = creature.campaign.characters.filter(extra=True, name__startswith=creature.name)
    found = [pk for pk, name in extras.values_list("pk", "name") if drawn.fullmatch(name)]
    extras.filter(pk__in=found).update(**values)


@transaction.atomic
def change_side(participant: Participant, typed: str) -> None:
    """Before the fight. If they were the last on the side that starts, the side is taken as renamed."""
    encounter = participant.encounter
    if encounter.status != Encounter.Status.PREPARED:
        raise NotAllowed(gettext("This fight has already started."))
    cast = encounter.cast()
    others = [each for each in cast if each != participant]
    participant.side = spelling_of(typed, (each.side for each in others))
    participant.save(update_fields=["side"])
    if encounter.side_that_starts(cast) and not encounter.side_that_starts(others):
        encounter.first_side = participant.side
        encounter.save(update_fields=["first_side"])


@transaction.atomic
def dismiss(participant: Participant) -> None:
    """Takes someone out of a prepared fight. An extra goes too, unless the history speaks of it."""
    if participant.encounter.status != Encounter.Status.PREPARED:
        raise NotAllowed(gettext("This fight has already started."))
    character = participant.character
    participant.delete()
    if not character.extra or character.participations.exists():
        return
    entries = Entry.objects.filter(changes__character=character)
    if entries.exclude(kind__in=(Entry.Kind.CREATED, Entry.Kind.EDITED)).exists():
        character.retired = True
        character.save(update_fields=["retired"])
    else:
        entries.delete()
        character.delete()


@transaction.atomic
def abandon(encounter: Encounter) -> None:
    """Deletes a prepared fight."""
    if encounter.status != Encounter.Status.PREPARED:
        raise NotAllowed(gettext("This fight has already started."))
    for participant in encounter.cast():
        dismiss(participant)
    encounter.delete()


def prepare_duel(challenger: Character, challenged: Character, *, first_blood: bool) -> Encounter:
    name = gettext("%(first)s against %(second)s") % {"first": challenger.name, "second": challenged.name}
    duel = challenger.campaign.encounters.create(name=name[:120], duel=True, first_blood=first_blood)
    for character in (challenger, challenged):
        duel.participants.create(character=character, side=character.name[:60])
    return duel


def odds_of(encounter: Encounter, runs: int = 200) -> Odds:
    """The same cast gives the same figures. They owe nothing to the fight's own seed."""
    campaign, cast = encounter.campaign, encounter.cast()
    entrants = [participant.entrant() for participant in cast]
    first, dice = encounter.side_that_starts(cast) or None, random.Random(0)
    return weigh(
        campaign.game, campaign.rules, entrants, runs, first, dice, first_blood=encounter.first_blood
    )
