"""Following a page of the manual on a phone, in each language.

With CONTEUR_TEST_PICTURES set to a folder, a walk also takes that page's pictures.
"""

import io
import os
from pathlib import Path

import pytest
from django.utils import translation
from django.utils.translation import gettext as _
from PIL import Image

from campaign.models import Character
from combat.models import Encounter
from tests.browser import WIDTHS
from tests.conteur.test_browser import unfold

# With it, two fireballs fell the bandit, who strikes once.
SEED = "15" * 32
LANGUAGES = ("en", "fr")


@pytest.fixture(params=LANGUAGES)
def language(request):
    with translation.override(request.param):
        yield request.param


@pytest.fixture
def phone(chromium, language):
    with chromium.new_context(viewport=WIDTHS["phone"], locale=language) as context:
        yield context


def go(page, name, role="button"):
    """Checks the width alone: axe, which other walks run, would double the time of this one."""
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), f"{page.url} is too wide"
    with page.expect_navigation():
        page.get_by_role(role, name=name, exact=True).first.click()


def picture(page, name, first, last=None):
    """The page, from the top of one element to the foot of another."""
    if not (folder := os.environ.get("CONTEUR_TEST_PICTURES")):
        return
    page.set_viewport_size(WIDTHS["phone"] | {"height": 4000})
    page.evaluate("document.activeElement.blur()")
    page.mouse.move(0, 0)
    top, foot = first.bounding_box()["y"] - 6, (last or first).bounding_box()
    clip = WIDTHS["phone"] | {"x": 0, "y": top, "height": foot["y"] + foot["height"] + 6 - top}
    folder = Path(folder, "" if translation.get_language() == "en" else "fr")
    Image.open(io.BytesIO(page.screenshot(clip=clip))).convert("RGB").quantize(128).save(
        folder / f"{name}.png", optimize=True
    )
    page.set_viewport_size(WIDTHS["phone"])


def prepare_the_fight(page, name):
    go(page, _("Inbox"), "link")
    go(page, _("Prepare a fight"), "link")
    page.get_by_label(_("name")).fill(name)
    go(page, _("Prepare this fight"))
    unfold(page, _("Add characters"))
    page.get_by_label("Aldric").check()
    go(page, _("Add to the fight"))
    unfold(page, _("Add creatures"))
    page.get_by_label(_("Or a new creature's name")).fill("Bandit")
    go(page, _("Add to the fight"))
    # The seed and the fighters' keys decide the dice.
    Encounter.objects.update(seed=SEED)
    for name in ("Aldric", "Bandit"):
        Character.objects.filter(name=name).update(key=name.lower())
    page.reload()


def log_in_to_the_forum(forum, practice):
    forum.goto(f"{practice.url}/login")
    forum.fill("#username", practice.player.name)
    forum.fill("#password", practice.player.password)
    with forum.expect_navigation():
        forum.keyboard.press("Enter")
