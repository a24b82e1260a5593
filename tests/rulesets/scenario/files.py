from campaign.games import games, voice_for
from rulesets.scenario.loading import load
from rulesets.scenario.playing import play
from rulesets.scenario.telling import story_values

DUEL = """\
ruleset = "telvalto"
first = "heroes"
seed = 1

[[fighter]]
name = "Éloïse"
side = "heroes"
max_hp = 20
weapon = { name = "épée", damage = "1d6" }

[[fighter]]
name = "Orc"
side = "monsters"
npc = true
max_hp = 10
"""
HIT = """
[[round]]
"Éloïse" = "!attaque l’Orc"

[rolls."Éloïse"]
attack = [15]
damage = [4]

[rolls.Orc]
defence = [5]
"""


def played(content):
    scenario = load(content.encode() if isinstance(content, str) else content, games())
    return story_values(play(scenario), voice_for(scenario.game, "en", reveal=True))
