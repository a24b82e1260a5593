import pytest

from tests.conteur.dashboard.builder.parts.author import Author
from tests.factories import CampaignFactory

# It has every key that a game can have, some of them spelt as no menu would.
EVERYTHING = """
name = "Braises"
language = "fr"
about = "Un jeu de feu.\\nEt de cendre."
pace = "post"
initiative = "d10+agilite"
flight = "d10+agilite"
difficulty = "8 + rang"

[stats]
force = 2
"agilité" = 1.5
rang = 1
arme = "1d6"
"élément" = ["feu", "eau"]
garde = "10 + max(force; agilité)"

[[gauge]]
name = "Écu"
max = "force"
start = "0"
overflow = "vie"
wound = false

[[gauge]]
name = "Vie"
max = "choix(rang; 20; 30)"
vital = true

[[condition]]
name = "brûlé"
stats = { Force = -1 }
wound = true
each_turn = { rolls = [{ name = "feu vif", formula = "1d4" }], effects = [{ lose = "Vie", by = "feu_vif" }] }
each_night = { effects = [{ lift = "brule", on = "self" }] }

[[condition]]
name = "sonné"
blocks = true
each_night = {}

[[defence]]
name = "parade"
words = ["bloque, vite", "pare"]
stats = { garde = "+2" }

[[defence]]
name = "esquive"

[[die]]
name = "destin"
faces = [{ says = "{qui} glisse.", weight = 3, value = -1 }, { says = "Rien." }]

[[action]]
name = "frappe"
words = ["cogne"]
rolls = [{ name = "jet", formula = "1d20 + force" }, { name = "sort", formula = "destin" }]
outcomes = [
  { name = "brûlure", when = "jet>=18 and jet<=25", effects = [{ give = "brûlé", days = "jet - 17" }] },
  { name = "touché", when = "jet > target.garde ou cible.sonné", effects = [{ lose = "Vie", by = "arme" }] },
  { name = "bof", says = "{qui} manque {cible}.", fails = true },
]
effects = [{ lose = "Écu", by = "min(jet; 1)", on = "self" }]

[[action]]
name = "soin / baume"
target = "ally"
cost = { "Écu" = "dose * 2" }
needs = "non brûlé"
cooldown = 2
per_fight = 0
says = "{qui} soigne {cible}."
help = "Rend de la vie."
technique = true
known_when = "élément = eau"
amount = { name = "dose", min = "2", max = "rang + 2" }
ruled = true
between_fights = true
effects = [{ gain = "Vie", by = "(dose)d4" }, { give = "sonné" }, { give = "brûlé", turns = "1" }]

[each_turn]
effects = [{ gain = "Écu", by = "1" }]

[rest]
effects = [{ gain = "Vie", by = "Vie.max / 4" }]

[active]

[check]
rolls = [{ name = "total", formula = "(valeur)d10>=6" }]
outcomes = [{ name = "réussite", when = "total >= difficulty" }]

[victory]
out = "Écu > 9"
wins = "Vie = Vie.max et round > 3"
rounds = 12
score = "Vie"
"""


@pytest.fixture
def campaign(db):
    return CampaignFactory(ruleset="homebrew")


@pytest.fixture
def author(campaign):
    return Author(campaign)


@pytest.fixture
def braises(author):
    return author.has(EVERYTHING)
