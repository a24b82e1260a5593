"""A game with every key, and fights in it or in any other."""

from rulesets.homebrew import Homebrew
from tests.rulesets.skirmish import Camp, Skirmish, entrant

TOURNEY = """
name = "Le Tournoi"

[stats]
force = 2
garde = 10
arme = "1d6"
classe = ["guerrier", "mage"]
"élément" = ["feu", "eau"]

[[gauge]]
name = "PV"
max = "20"
vital = true

[[gauge]]
name = "Mana"
max = "6"

[[condition]]
name = "sonné"
blocks = true

[[condition]]
name = "empoisonné"
each_turn = { effects = [{ lose = "PV", by = "1" }] }

[[condition]]
name = "fracture"
stats = { force = -2 }

[[defence]]
name = "parade"

[[defence]]
name = "esquive"
words = ["roulade"]
stats = { garde = 5 }

[[die]]
name = "destin"
faces = [{ says = "{who} trébuche", value = 0 }, { says = "{who} touche {target} !", weight = 3, value = 4 }]

[[action]]
name = "attaque"
rolls = [{ name = "touche", formula = "1d20 + force + bonus_mj" }]
outcomes = [
  { name = "touché", when = "touche >= cible.garde", effects = [{ lose = "PV", by = "arme + force" }] },
  { name = "raté" },
]

[[action]]
name = "boule de feu"
known_when = "classe = mage"
amount = { name = "puissance", max = "4" }
cost = { Mana = "2 * puissance" }
effects = [{ lose = "PV", by = "(puissance)d6 / si(cible.élément = eau; 2; 1)" }]

[[action]]
name = "massue"
technique = true
cooldown = 1
effects = [{ give = "sonné", turns = "1" }, { give = "fracture", days = "2" }]

[[action]]
name = "venin"
per_fight = 1
effects = [{ give = "empoisonné", turns = "2" }]

[[action]]
name = "pari"
effects = [{ lose = "PV", by = "destin" }]

[[action]]
name = "soin"
target = "ally"
between_fights = true
help = "Rend 5 PV."
effects = [{ gain = "PV", by = "5" }]

[[action]]
name = "En garde"
target = "self"
ruled = true

[check]
rolls = [{ name = "total", formula = "1d20 + valeur" }]
outcomes = [
  { name = "réussite", when = "total >= difficulté" },
  { name = "échec", effects = [{ lose = "Mana", by = "1" }] },
]

[rest]
effects = [{ gain = "PV", by = "1d4" }]
"""
BY_POST = 'pace = "post"\n' + TOURNEY


def game_of(text=TOURNEY):
    return Homebrew().under(Homebrew().rules_from(text.encode()))


def cast_of(game, cast):
    """By name, a sheet's fields, with `side` and the entrant's own among them. Orcs are on side `b`."""
    for name, fields in cast.items():
        own = {key: fields[key] for key in ("hidden", "tactic", "npc") if key in fields}
        sheet = game.checked_sheet({key: each for key, each in fields.items() if key not in own})
        yield entrant(name, sheet, "b" if name.startswith("Orque") else "a", **own)


def fight(text=TOURNEY, dice="", first=None, **cast):
    game = game_of(text)
    everyone = cast_of(game, {"Ada": {}, "Orque": {}} | cast)
    return Skirmish(game, everyone, rules=game.rules, dice=dice, first=first)


def camp(text=TOURNEY, **cast):
    game = game_of(text)
    return Camp(game, [entrant(one.person.name, one.sheet) for one in cast_of(game, cast)], game.rules)
