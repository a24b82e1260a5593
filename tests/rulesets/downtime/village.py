"""Days between fights in any game, played as `conteur simulate` plays them.

told = days("telvalto", {"MJ": "!donne 2 cordes à Bram"}, Bram={"money": 5})
assert told["Bram"]["inventory"] == {"corde": 2}
"""

import pytest
import tomlkit

from campaign.games import games, voice_for
from rulesets.scenario.loading import load
from rulesets.scenario.playing import play
from rulesets.scenario.telling import story_values
from tests.rulesets.voices import plain

OWN_GAME = """name = "Landes"

[stats]
Force = 1
Vie = 20
Arme = "1"
Armure = 0

[[gauge]]
name = "PV"
max = "Vie"
vital = true

[[action]]
name = "attaque"
effects = [{ lose = "PV", by = "Arme - target.Armure" }]

[check]
rolls = [{ name = "jet", formula = "1d20 + value" }]
outcomes = [{ name = "réussite", when = "jet >= difficulty" }, { name = "échec", fails = true }]
"""
SHEETS = {"telvalto": {"max_hp": 20}, "tiers-age": {}, "own.toml": {}}
EVERY_GAME = pytest.mark.parametrize("game", SHEETS)
SHIPPED_GAMES = pytest.mark.parametrize("game", ["telvalto", "tiers-age"])


class Told(dict):
    """Each fighter's values, by name."""

    def __init__(self, story):
        values = story_values(story, voice_for(story.scenario.game, "en", reveal=True))
        super().__init__(values["fighters"])
        self.story, self.report = story, [plain(line) for line in values["report"]]
        self.refused = [plain(each["cause"]) for each in values["refused"]]
        self.awaited = [each["order"] for each in values["rulings_awaited"]]

    def sheet(self, name):
        return self.story.end.fighters[name].sheet

    def says(self, text):
        return any(text in line for line in self.report)


def days(game, *nights, rounds=(), lists=None, rolls=None, own_game=OWN_GAME, **sheets):
    """Ysolde and Bram are there, and anyone else who is named is an NPC on the other side."""
    fighters = [
        {"name": name, "side": "héros" if name in ("Ysolde", "Bram") else "monstres"}
        | {"npc": name not in ("Ysolde", "Bram"), **SHEETS[game], **sheet}
        for name, sheet in ({"Ysolde": {}, "Bram": {}} | sheets).items()
    ]
    file = {"ruleset": game, "seed": 1, "first": "héros", "lists": lists or {}, "rolls": rolls or {}}
    file |= {"fighter": fighters, "round": list(rounds), "night": list(nights)}
    return Told(play(load(tomlkit.dumps(file).encode(), games(), lambda name: own_game.encode())))
