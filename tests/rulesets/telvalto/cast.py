"""People to play with. Their skills are 0 unless a test says otherwise, so that a die is its own total."""

from rulesets.people import Gender
from rulesets.telvalto import Telvalto
from rulesets.telvalto.sheet import Sheet
from tests.rulesets.skirmish import Camp, Skirmish, entrant

GAME = Telvalto()
SWORD = {"name": "épée", "damage": "1d6", "grade": "professional", "critical": "bleed"}
DAGGER = {"name": "dague", "damage": "1d4", "critical": "bleed"}
MACE = {"name": "masse", "damage": "1d8", "grade": "professional", "critical": "stun"}
STAFF = {"name": "bâton", "damage": "1d6", "critical": "knockdown"}
BOW = {"name": "arc", "damage": "1d8", "kind": "missile", "hands": 2}
CROSSBOW = {"name": "arbalète", "damage": "1d10", "kind": "missile", "reload": True}
JAVELIN = {"name": "javelot", "damage": "1d6", "kind": "thrown"}
_NOT_ON_THE_SHEET = ("gender", "hidden", "npc", "position", "tactic", "conditions")


def fighter(name, side, weapon, **fields):
    entry = {key: fields.pop(key) for key in _NOT_ON_THE_SHEET if key in fields}
    sheet = Sheet.model_validate({"max_hp": 20, "weapons": [weapon] if weapon else [], **fields})
    return entrant(name, sheet, side, **entry)


def john(weapon=SWORD, **fields):
    return fighter("John", "heroes", weapon, **fields)


def eloise(weapon=SWORD, **fields):
    return fighter("Éloïse", "heroes", weapon, gender=Gender.FEMININE, **fields)


def orc(weapon=DAGGER, **fields):
    return fighter("Orc", "monsters", weapon, **fields)


def troll(weapon=DAGGER, **fields):
    return fighter("Troll", "monsters", weapon, **fields)


def fight(*entrants, first="heroes", dice="", **rules):
    return Skirmish(GAME, entrants or (john(), orc()), rules=rules, first=first, dice=dice)


def camp(*entrants, **rules):
    return Camp(GAME, entrants, rules)


def in_contact(*entrants, **rules):
    """Orc has attacked John, and missed."""
    return fight(*entrants, **rules).round({"Orc": "!attaque John"}, "Orc: attack 2; John: defence 19")


def holding(*entrants, **rules):
    """John holds Orc, who has failed once to escape."""
    return fight(*entrants, **rules).round(
        {"John": "!lutte Orc"}, "John: wrestling 19 19; Orc: wrestling 2 2"
    )
