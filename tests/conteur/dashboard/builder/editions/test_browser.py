"""The pages about versions in Chromium."""

import pytest

from conteur.chronicle.links import address
from tests.browser import assert_usable
from tests.conteur.dashboard.builder.editions.conftest import PREVIEW, at, character, creature, fresh
from tests.conteur.test_browser import log_in, site  # noqa: F401
from tests.rulesets.homebrew.editions.games import MARSH

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]


def test_a_game_is_renamed_pruned_uploaded_and_read(page, site, campaign, author):  # noqa: F811
    def press(label):
        assert_usable(page)
        with page.expect_navigation():
            page.get_by_role("button", name=label, exact=True).click()

    def upload(text):
        page.set_input_files("[type=file]", {"name": "jeu.toml", "mimeType": "", "buffer": text.encode()})
        press(PREVIEW)

    brune = character(campaign, stats={"force": "4", "arme": "1d6 + Force"}, gauges={"souffle": 2})
    creature(campaign, stats={"force": "9"})
    log_in(page, site, author.user.username)
    page.goto(site + at(campaign, "rename", "stat", "force"))
    page.get_by_label("Nouveau nom").fill("Poigne")
    press(PREVIEW)
    press("Renommer")
    page.goto(site + at(campaign, "remove", "gauge", "souffle"))
    page.get_by_label("Retirer aussi").check()
    press("Retirer du jeu")
    page.goto(site + at(campaign, "upload"))
    upload(MARSH.replace("1d6 + Force", "1d6 + Froce").replace('lift = "fièvre"', 'lift = "toux"'))
    upload(text := "\n" + MARSH.replace("40 + 5*Force", "30"))
    page.get_by_label("Poigne").select_option("Force")
    press("Adopter ce jeu")
    assert (fresh(campaign).rules.file, fresh(brune).sheet) == (text, brune.sheet)
    for there in (
        at(campaign, "versions"),
        at(campaign, "remove", "stat", "force"),
        f"{address(campaign)}rules/",
    ):
        page.goto(site + there)
        assert_usable(page)
