import re
from pathlib import Path

import pytest

from rulesets.tiers_age.house_rules import HouseRules

DOCS = Path(__file__).parents[3] / "docs"


@pytest.mark.parametrize("page", ["tiers-age.md", "fr/tiers-age.md"])
def test_the_manual_has_every_rule_and_names_every_house_rule(page):
    text = (DOCS / page).read_text(encoding="utf-8")
    assert re.findall(r"\*\*TA-(\d+)", text) == [str(number) for number in range(1, 33)]
    assert set(re.findall(r"`(\w+)`", text)) >= HouseRules.model_fields.keys()
