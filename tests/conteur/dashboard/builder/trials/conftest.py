import pytest

from campaign import log
from campaign.models import Campaign, Character, Creature
from rulesets.homebrew.sheet import Sheet
from tests.rulesets.homebrew.trials.games import SWING, game_of


def campaign_playing(*tables):
    campaign = Campaign(name="Les Marches", ruleset="homebrew")
    campaign.rules = game_of(*tables).rules
    campaign.save()
    return campaign


def add_character(campaign, name, *, npc=False, **stats):
    return log.add_character(Character(campaign=campaign, name=name, npc=npc), Sheet(stats=stats))


def add_creature(campaign, name, **stats):
    return Creature.objects.create(campaign=campaign, name=name, sheet=Sheet(stats=stats))


@pytest.fixture
def campaign(db):
    return campaign_playing(SWING)
