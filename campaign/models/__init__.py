from campaign.models.campaign import Campaign, Seat
from campaign.models.character import Activity, Character, UnreadableSheet
from campaign.models.clock import Clock
from campaign.models.creature import Creature
from campaign.models.former_rules import FormerRules
from campaign.models.game_version import GameVersion
from campaign.models.injury import Injury, InjuryStep
from campaign.models.invitation import Invitation
from campaign.models.log import Change, Entry, Undoing
from campaign.models.night import DowntimeDay, Night
from campaign.models.own_sentence import OwnSentence
from campaign.models.portrait import Portrait
from campaign.models.sheet_import import ImportedSheet, SheetImport

__all__ = [
    "Activity",
    "Campaign",
    "Change",
    "Character",
    "Clock",
    "Creature",
    "DowntimeDay",
    "Entry",
    "FormerRules",
    "GameVersion",
    "ImportedSheet",
    "Injury",
    "InjuryStep",
    "Invitation",
    "Night",
    "OwnSentence",
    "Portrait",
    "Seat",
    "SheetImport",
    "Undoing",
    "UnreadableSheet",
]
