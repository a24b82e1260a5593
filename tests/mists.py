"""A campaign that plays a board's own game, with every kind of value that a sheet can hold."""

from pathlib import Path

from campaign import log
from campaign.models import Character
from rulesets.homebrew.sheet import Rules
from tests.factories import CampaignFactory

FUZZ = Path(__file__).parents[1] / "fuzz"
FILE = FUZZ / "targets" / "mists.toml"
MISTS = FILE.read_text()


def campaign_of(text=MISTS, **fields):
    campaign = CampaignFactory(ruleset="homebrew", **fields)
    play(campaign, text)
    return campaign


def play(campaign, text, **rules):
    campaign.rules = Rules(file=text, **rules)
    campaign.save()


def character_of(campaign, name="Maëlle", npc=False, **fields):
    game = campaign.game
    sheet = game.sheet_type.model_validate(game.with_defaults(campaign.rules, fields))
    return log.add_character(Character(campaign=campaign, name=name, npc=npc), sheet)


def sheet_now(owner):
    return type(owner).objects.get(pk=owner.pk).sheet


def change(character, **fields):
    """As a round or a night would."""
    with log.locked(character.campaign):
        log.edit_sheet(character, sheet_now(character).model_copy(update=fields), author="")


def shrink(campaign):
    """The GM renames a stat, and removes one thing of each kind. Returns a sheet's fields from before."""
    text = MISTS.replace("Force", "Vigueur").replace('name = "Rage"', 'name = "Calme"')
    for old, new in (("jambe cassée", "borgne"), ("morsure", "venin"), ("pas de côté", "roulade")):
        text = text.replace(old, new)
    retired = {
        "stat:chance": "Chance",
        "gauge:rage": "Rage",
        "condition:jambe_cassee": "jambe cassée",
        "action:morsure": "morsure",
        "defence:pas_de_cote": "pas de côté",
    }
    play(campaign, text, stored_keys={"stat:vigueur": "force"}, retired=retired)
    return {
        "stats": {"force": "4", "chance": "7"},
        "gauges": {"rage": 3},
        "afflictions": ("fievre", "jambe_cassee", "borgne"),
        "days_left": {"jambe_cassee": 9},
        "techniques": ("morsure",),
        "defence": "pas_de_cote",
    }
