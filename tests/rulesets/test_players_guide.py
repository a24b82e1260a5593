import re
from pathlib import Path

import pytest

from campaign.games import games
from rulesets import engine
from rulesets.orders.model import Reading
from rulesets.orders.stage import Speaker
from rulesets.reading import Reader
from tests.rulesets.skirmish import entrant

DOCS = Path(__file__).parents[2] / "docs"
NEEDED = {"telvalto": {"max_hp": 9}}
ARMS = [{"name": name, "damage": "1d4", "kind": "missile", "reload": 1} for name in ("dagger", "dague")]

# A board's own game has orders of its own, which `!aide` teaches.
SHIPPED = {key: game for key, game in games().items() if not game.made_of_its_rules}

pytestmark = [
    pytest.mark.parametrize("page", ["players.md", "fr/players.md"]),
    pytest.mark.parametrize("game", SHIPPED.values(), ids=SHIPPED),
]


def reader(game, page):
    sheet = game.sheet_type(**NEEDED.get(game.key, {}), weapons=ARMS)
    sides = {"Aude": "a", "Éowyn": "a", "Beren": "a", "Orque 2" if "fr" in page else "Orc 2": "b"}
    rules = game.rules_type()
    return Reader(
        game, rules, engine.gather(game, rules, (entrant(name, sheet, side) for name, side in sides.items()))
    )


def test_the_guide_gives_no_order_however_it_is_pasted(game, page):
    source = (DOCS / page).read_text(encoding="utf-8")
    rendered = re.sub(r"^[-#] |[`*]", "", source, flags=re.MULTILINE)
    for pasted in (source, rendered):
        for speaker in (Speaker(gm=True), Speaker(("Aude",))):
            assert reader(game, page).read(pasted, speaker) == Reading()


def test_every_order_that_the_guide_teaches_is_understood(game, page):
    taught = re.findall(r"`(!.*?)`", (DOCS / page).read_text(encoding="utf-8"))
    readings = {
        order: reader(game, page).read(
            f"{order} x" if order in ("!object", "!conteste") else order, Speaker(("Aude",))
        )
        for order in taught
    }
    assert len(taught) > 20
    assert [order for order, reading in readings.items() if len(reading.orders) != 1] == []
