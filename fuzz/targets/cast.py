"""The same small fight in each game."""

from typing import Any

from campaign.games import games
from rulesets import engine
from rulesets.fight import Entrant, Fight
from rulesets.people import Person
from rulesets.ruleset import AnyRuleset
from rulesets.sheets import HouseRules

_SIDES = {"Aldric": "heroes", "Éloïse": "heroes", "Orque 1": "orcs", "Orque 2": "orcs"}
_GEAR = {
    "weapons": [
        {"name": "épée longue", "damage": "1d8"},
        {"name": "arc", "damage": "1d6", "kind": "missile"},
    ],
    "powers": [{"name": "feu", "damage": "1d6"}],
}
_OWN_GAME = """name = "Fuzz"
stats = { force = 2, arme = "1d6 + force" }
gauge = [{ name = "PV", max = "20", vital = true }]
condition = [{ name = "sonné", blocks = true }]
defence = [{ name = "parade" }, { name = "en garde" }]
die = [{ name = "destin", faces = [{ says = "Oui" }, { says = "Non", weight = 3 }] }]
check = { rolls = [{ name = "total", formula = "1d20 + value" }] }
action = [
  { name = "attaque", effects = [{ lose = "PV", by = "arme + bonus_mj" }] },
  { name = "feu", amount = { name = "puissance" }, effects = [{ lose = "PV", by = "(puissance)d6" }] },
  { name = "soin", target = "ally", between_fights = true, effects = [{ gain = "PV", by = "3" }] },
]
"""


def _fight(game: AnyRuleset, rules: HouseRules) -> Fight[Any, Any]:
    gear = {} if game.made_of_its_rules else _GEAR
    sheet = game.sheet_type.model_validate(dict(game.plain_sheet(rules)) | gear)
    return engine.gather(game, rules, [Entrant(Person(n, n), sheet, side=side) for n, side in _SIDES.items()])


_RULES = [
    (game, game.rules_from(_OWN_GAME.encode()) if game.made_of_its_rules else game.rules_type())
    for game in games().values()
]
FIGHTS = [(game.under(rules), _fight(game.under(rules), rules)) for game, rules in _RULES]
