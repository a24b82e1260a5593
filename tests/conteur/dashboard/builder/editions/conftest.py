import pytest
from django.urls import reverse

from campaign import log
from campaign.models import Campaign, Character, Creature
from conteur.dashboard.builder.editions.saving import save_game
from rulesets.homebrew import file
from rulesets.homebrew.sheet import Sheet
from tests.rulesets.homebrew.editions.games import RULES
from tests.visitor import gm_of

PREVIEW = "Montrer ce qui changerait"


@pytest.fixture
def campaign(db):
    campaign = Campaign(name="Les Marches", ruleset="homebrew")
    campaign.rules = RULES
    campaign.save()
    return campaign


@pytest.fixture
def author(campaign):
    return gm_of(campaign)


def at(campaign, page, *arguments):
    return reverse(f"admin:game_{page}", args=[campaign.pk, *arguments])


def character(campaign, name="Brune", *, npc=False, **sheet):
    return log.add_character(Character(campaign=campaign, name=name, npc=npc), Sheet(**sheet))


def creature(campaign, name="Ogre", **sheet):
    return Creature.objects.create(campaign=campaign, name=name, sheet=Sheet(**sheet))


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def edit(campaign, old, new):
    text = fresh(campaign).rules.file
    assert old in text
    return save_game(campaign, file.read(text.replace(old, new)).definition, "Maëlle")


def rename(gm, campaign, kind, key, name):
    return gm.open(at(campaign, "rename", kind, key)).press(PREVIEW, name=name).press("Renommer")
