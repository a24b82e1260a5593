"""The examples in the docs do what the docs say."""

import re
from pathlib import Path

import pytest

from rulesets.telvalto.events import Attacked
from rulesets.telvalto.house_rules import HouseRules
from tests.rulesets.scenario.files import played


def page(name):
    return (Path(__file__).parents[2] / "docs" / name).read_text(encoding="utf-8")


def last_example(name):
    return re.findall(r"```\w+\n(.*?)```", page(name), re.DOTALL)[-1]


@pytest.mark.parametrize("name", ["simulate.md", "fr/simulate.md"])
def test_the_scenario_shown_plays(name):
    assert played(last_example(name))["fighters"]["Maëlle"]["rolled"]["attack"] == ["d20"]


def test_the_python_shown_plays_an_attack():
    names = {}
    exec(last_example("rulesets.md"), names)
    assert [event.who.name for event in names["outcome"].events if isinstance(event, Attacked)] == ["Ann"]


@pytest.mark.parametrize("name", ["telvalto.md", "fr/telvalto.md"])
def test_telvaltos_page_has_every_rule_and_every_house_rule(name):
    assert set(re.findall(r"TV-(\d+)", page(name))) == {str(number) for number in range(1, 28)}
    settings = {re.sub("_(amateur|professional|brute)", "_…", key) for key in HouseRules.model_fields}
    assert settings <= set(re.findall("`(.*?)`", page(name)))


def test_every_link_of_the_manual_leads_somewhere():
    root = Path(__file__).parents[2]
    for source in (root / "README.md", *(root / "docs").rglob("*.md")):
        for file, anchor in re.findall(
            r"\]\((?!http)([^)#]*)#?([^)]*)\)", source.read_text(encoding="utf-8")
        ):
            target = source.parent / file if file else source
            assert target.is_file(), f"{source.name}: {file}"
            headings = (
                re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE) if anchor else []
            )
            slugs = [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
            assert not anchor or anchor in slugs, f"{source.name}: {file}#{anchor}"
