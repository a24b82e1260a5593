"""A game that uses every key of the file."""

from campaign.games import voice_for
from rulesets.homebrew import Homebrew, file
from rulesets.homebrew.editions.removing import Removal
from rulesets.homebrew.editions.renaming import renamed
from rulesets.homebrew.editions.revision import revised
from rulesets.homebrew.editions.things import Thing
from rulesets.homebrew.sheet import Rules

ENGLISH, FRENCH = (voice_for(Homebrew(), language) for language in ("en", "fr"))
MARSH = """# Notre jeu, à partager.
name = "Le Marais"
about = "On y patauge.\\n\\nOn y {survit} <b>parfois</b>."
initiative = "1d6 + Force"
difficulty = "8 + Force"

[stats]
Force = 2
"Force d'âme" = 1
Garde = "5 + Force"
Arme = "1d4"
"Élément" = ["Feu", "Eau vive", "Terre"]

[[gauge]]
name = "Écorce"
max = "2"
start = "0"
overflow = "Vie"

[[gauge]]
name = "Vie"
max = "40 + 5*Force"
vital = true

[[gauge]]
name = "Souffle"
max = "6"

[[condition]]
name = "fièvre"
stats = { Force = -1, Garde = 2 }
each_turn = { effects = [{ lose = "Souffle", by = "1" }] }
each_night = { effects = [{ lose = "Vie", by = "1d2" }] }

[[condition]]
name = "sonné"
blocks = true

[[defence]]
name = "esquive"

[[defence]]
name = "parade"
words = ["pare"]
stats = { Garde = 1 }

[[die]]
name = "Destin"
faces = [{ says = "{qui} glisse.", weight = 3, value = 0 }, { says = "{qui} surprend {cible}." }]

[[action]]
name = "frappe"
words = ["cogne"]
help = "Un coup tout simple."
rolls = [{ name = "visée", formula = "1d20 + FORCE + Force_d_âme" }]
outcomes = [
  { name = "touché", when = "visée >= cible.Garde", effects = [{ lose = "Écorce", by = "Arme + force" }] },
  { name = "raté" },
]
effects = [{ lose = "Vie", by = "1" }]

[[action]]
name = "brume"
target = "enemies"
technique = true
amount = { name = "dose", max = "Force" }
cost = { Souffle = "dose + Souffle / 6" }
cooldown = 2
per_fight = 3
effects = [
  { lose = "Souffle", by = "cible.Souffle.max / 2" },
  { give = "fièvre", days = "dose" },
  { gain = "Souffle", by = "1", on = "self" },
  { give = "sonné", turns = "Destin" },
]

[[action]]
name = "soin/baume"
target = "ally"
known_when = "Élément = Eau_vive"
needs = "non fièvre et Vie < Vie.max"
between_fights = true
ruled = true
effects = [{ gain = "Vie", by = "2d4kh1" }, { lift = "fièvre" }]

[each_turn]
effects = [{ gain = "Écorce", by = "si(parade; 1; 0)" }]

[rest]
effects = [{ gain = "Vie", by = "Force" }]

[active]
effects = [{ give = "fièvre" }]

[check]
rolls = [{ name = "total", formula = "1d20 + value + bonus_mj" }]
outcomes = [{ name = "réussite", when = "total >= difficulty" }, { name = "échec" }]

[victory]
out = "Vie < Force - 5"
wins = "Écorce > 50"
rounds = 30
score = "Vie"
"""
RULES = Rules(file=MARSH)


def renaming(rules, kind, key, name):
    thing = Thing(kind, key)
    return revised(rules, file.written(renamed(rules.system, thing, name)), {thing: name})


def removing(rules, kind, key):
    return revised(rules, file.written(Removal(rules.system, Thing(kind, key)).result()))


def editing(rules, old, new):
    assert old in rules.file
    return revised(rules, rules.file.replace(old, new))
