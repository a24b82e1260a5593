"""A campaign with years of history, made quickly: one chapter is played, and its rows are copied."""

import random
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import Model

from campaign import calendar, log
from campaign.models import Campaign, Change, Character, Entry, Injury
from combat import ending, rounds, starting
from combat.models import Encounter, Participant
from referee import nights
from referee.unit_of_work import unit_of_work
from rulesets.dice import RandomDice

Row = TypeVar("Row", bound=Model)
SHEET = {"max_hp": 60, "skills": {"melee": 8}, "weapons": [{"name": "épée", "damage": "1d6"}]}


@transaction.atomic
def long_history(size: int) -> Campaign:
    campaign = Campaign.objects.create(name=str(size), ruleset="telvalto")
    _play_a_chapter(campaign)
    entries, days = list(campaign.entries.all()), campaign.main_clock.day
    changes = list(Change.objects.filter(entry__campaign=campaign))
    injuries = list(Injury.objects.filter(character__campaign=campaign))
    fight = campaign.encounters.get()
    cast, fought = fight.cast(), list(fight.entries.values_list("pk", flat=True))
    chapters = size // len(entries)
    for chapter in range(1, chapters + 1):
        copies = Entry.objects.bulk_create(copy_of(each, day=each.day + chapter * days) for each in entries)
        new = {old.pk: copy.pk for old, copy in zip(entries, copies, strict=True)}
        Change.objects.bulk_create(copy_of(each, entry_id=new[each.entry_id]) for each in changes)
        Injury.objects.bulk_create(
            copy_of(each, entry_id=new[each.entry_id], left=0, healed_on=1) for each in injuries
        )
        [again] = Encounter.objects.bulk_create([copy_of(fight, dice_token=f"{size}-{chapter}")])
        again.entries.add(*(new[pk] for pk in fought))
        Participant.objects.bulk_create(copy_of(each, encounter_id=again.pk) for each in cast)
    campaign.clocks.update(day=(chapters + 1) * days)
    return campaign


@transaction.atomic
def long_fight(count: int) -> Encounter:
    """It is still running, after so many rounds."""
    campaign = Campaign.objects.create(name=f"{count} rounds", ruleset="telvalto")
    return _fight(campaign, SHEET | {"max_hp": 5000}, count)


def _play_a_chapter(campaign: Campaign) -> None:
    fight = _fight(campaign, SHEET, 8)
    with unit_of_work(campaign):
        ending.stop(fight, "")
    calendar.ask_for_nights(campaign.main_clock, 5, "")
    nights.run_clock(campaign.main_clock, RandomDice(random.Random(0)))


def _fight(campaign: Campaign, written: dict[str, Any], count: int) -> Encounter:
    sheet = campaign.game.sheet_type.model_validate(written)
    fight = campaign.encounters.create(name="Le gué", seed="5" * 64)
    for name in ("Aldric", "Brune", "Gobelin", "Ogre"):
        npc = name in ("Gobelin", "Ogre")
        character = log.add_character(Character(campaign=campaign, name=name, key=name, npc=npc), sheet)
        fight.participants.create(character=character, side=str(npc), tactic="nearest")
    with unit_of_work(campaign):
        starting.start(fight)
        for _round in range(count):
            if round_ := fight.current_round:
                rounds.freeze(round_)
                rounds.commit(round_)
    return fight


def copy_of(row: Row, **changes: Any) -> Row:
    values = {column.attname: getattr(row, column.attname) for column in row._meta.concrete_fields}
    return type(row)(**values | {"id": None} | changes)
