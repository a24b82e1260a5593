"""The game of `docs/own-game.md`, built and played on a phone, from the wizard to its verified record."""

import re
from types import SimpleNamespace

import pytest
from django.utils.translation import gettext as _

from campaign.models import Campaign
from combat.models import Encounter
from conteur.chronicle.links import SiteLinks
from conteur.cli import main
from conteur.dashboard.builder.trials import panel
from conteur.demo.driver import BOT
from forumsync.models import Forum
from tests.conteur.test_browser import bot_posts, log_in, site, unfold  # noqa: F401
from tests.conteur.walks import (  # noqa: F401
    LANGUAGES,
    go,
    language,
    log_in_to_the_forum,
    phone,
    picture,
    prepare_the_fight,
)
from tests.factories import UserFactory
from tests.practice import BOT_PASSWORD

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]

WORDS = {
    "campaign": ("The Marches", "Les Marches"),
    "game": ("Embers", "Braises"),
    "template": ("A d20 against a defence", "Un d20 contre une défense"),
    "burning": ("burning", "en feu"),
    "spell": ("fireball", "boule de feu"),
    "hit": ("hit", "touché"),
    "miss": ("miss", "raté"),
    "wits": ("Wits", "Esprit"),
    "defence": ("the target's Defence", "Défense de la cible"),
    "fight": ("The toll", "Le péage"),
    "story": ("A flame wakes in Aldric's palm.", "Une flamme naît dans la main d'Aldric."),
    "cast": ("!fireball on Bandit", "!boule de feu sur Bandit"),
    "burns": ("The bandit [b]loses 2 HP[/b] (burning).", "Le bandit [b]perd 2 PV[/b] (en feu)."),
}


def fill(page, part, values):
    """Types in, or chooses from, the inputs of one sentence. Each must be in sight by its turn."""
    for place, value in values.items():
        control = page.locator(f'[name="part-{part}{place}"]')
        if control.evaluate("control => control.tagName") == "SELECT":
            control.select_option(label=value)
        else:
            control.fill(value)


def set_up(page, practice, words):
    go(page, _("Start a campaign"), "link")
    page.get_by_label(_("name")).fill(words.campaign)
    page.locator("[name$=ruleset]:visible").select_option("homebrew")
    go(page, _("Continue"))
    picture(
        page, "own-game-templates", page.locator(".templates li").first, page.locator(".templates li").nth(2)
    )
    go(page, words.template, "link")
    page.locator("[name$=title]:visible").fill(words.game)
    go(page, _("Create the game"))
    page.get_by_label(_("The topic's address")).fill(practice.topic_url)
    go(page, _("Follow this topic"))
    go(page, _("Continue"), "link")
    page.locator("[name$=bot_username]:visible").fill(BOT)
    page.get_by_label(_("Bot's password")).fill(BOT_PASSWORD)
    go(page, _("Save and test the account"))
    go(page, _("Continue"))
    page.get_by_label("Aldric").select_option("new")
    go(page, _("Finish"))


def open_tab(page, words, tab):
    go(page, _("Campaigns"), "link")
    go(page, words.campaign, "link")
    go(page, tab, "link")


def add_mana(page):
    go(page, _("Add a gauge"), "link")
    fill(page, "", {"name": "Mana", "max-menus-0-typed": "10"})
    picture(page, "own-game-gauge", page.locator(".game-form .card"))
    go(page, _("Save"))
    go(page, _("After a day of rest"), "link")
    go(page, _("Add an effect"))
    fill(page, "effects-1-", {"by-menus-0-typed": "5", "gauge": "Mana"})
    go(page, _("Save"))


def add_burning(page, words):
    go(page, _("Add a condition"), "link")
    fill(page, "", {"name": words.burning})
    unfold(page, _("At the start of each of the character's turns"))
    go(page, _("Add an effect"))
    fill(page, "each_turn-effects-0-", {"by-menus-0-typed": "2"})
    go(page, _("Save"))


def add_fireball(page, words):
    go(page, _("Add an action"), "link")
    fill(page, "", {"name": words.spell})
    go(page, _("Add a roll"))
    fill(page, "rolls-0-formula-menus-1-", {"op": "+", "what": words.wits})
    go(page, _("Add an outcome"))
    fill(page, "outcomes-0-", {"when-menus-0-right-0-what": words.defence, "name": words.hit})
    go(page, _("Add an effect"))
    fill(page, "outcomes-0-effects-0-", {"by-menus-0-typed": "2d6"})
    go(page, _("Add an effect"))
    burns = {"change": _("gets the condition"), "condition": words.burning, "length-menus-0-typed": "2"}
    fill(page, "outcomes-0-effects-1-", burns)
    go(page, _("Add an outcome"))
    fill(page, "outcomes-1-", {"when-menus-0-join": _("In any other case"), "name": words.miss})
    unfold(page, _("Its cost and its limits"))
    go(page, _("Add a cost"))
    fill(page, "cost-0-", {"amount-menus-0-typed": "4"})
    picture(page, "own-game-action", page.locator(".step").first, page.locator("#part-outcomes-0-effects-1"))
    go(page, _("Save and see its chances"))
    # 1d20 + 1 reaches 12 on half of its faces.
    assert page.get_by_role("row", name=words.hit).inner_text().split()[1].startswith("50")
    picture(page, "own-game-chances", page.locator("#trial h2"), page.locator("#trial .post"))


def try_a_fight(page):
    go(page, _("Our system"), "link")
    go(page, _("Try a fight"), "link")
    assert page.get_by_role("table", name=_("Who wins")).is_visible()
    picture(page, "own-game-trial", page.locator(".card.trial").first, page.locator("#warnings"))


def edit_the_sheet(page, words):
    go(page, _("Sheets"), "link")
    go(page, "Aldric", "link")
    page.get_by_label(words.wits, exact=True).fill("4")
    go(page, _("Save"))


def play(page, forum, practice, text):
    """Aldric's player posts, and the GM does not wait for the grace period. Returns the report."""
    before = len(bot_posts(practice, 1))
    forum.goto(practice.topic_url)
    forum.locator("#message").fill(text)
    with forum.expect_navigation():
        forum.locator("[type=submit][name=post]").click()
    page.reload()
    go(page, _("Resolve now"))
    return bot_posts(practice, before + 1)[-1]


def close_the_fight(page, words):
    go(page, _("Fights"), "link")
    go(page, words.fight, "link")
    go(page, _("Close the fight"))


def download_the_record(page, address, file):
    page.goto(address)
    with page.expect_download() as download:
        page.get_by_role("link", name=_("Download the fight's record")).click()
    download.value.save_as(file)
    return file


def test_a_game_is_built_played_slept_on_and_verified(
    phone,  # noqa: F811
    language,  # noqa: F811
    site,  # noqa: F811
    practice,
    worker,
    monkeypatch,
    tmp_path,
    capsys,
):
    words = SimpleNamespace(**{key: each[LANGUAGES.index(language)] for key, each in WORDS.items()})
    monkeypatch.setattr(Forum._meta.get_field("request_gap"), "get_default", lambda: 0)
    # Short of time, on a busy machine, the chart would give estimates.
    monkeypatch.setattr(panel, "SECONDS", 20)
    practice.board.language = language
    practice.board.add_post(practice.topic, practice.player, "Aldric arrive.")
    worker()
    log_in(page := phone.new_page(), site, UserFactory().username)
    set_up(page, practice, words)
    open_tab(page, words, _("Our system"))
    add_mana(page)
    add_burning(page, words)
    add_fireball(page, words)
    try_a_fight(page)
    edit_the_sheet(page, words)
    prepare_the_fight(page, words.fight)
    go(page, _("Start the fight"))

    log_in_to_the_forum(forum := phone.new_page(), practice)
    assert words.burns in play(page, forum, practice, f"{words.story}\n{words.cast}").replace("\xa0", " ")
    forum.goto(practice.topic_url)
    picture(forum, "own-game-post", forum.locator(".post").nth(-2), forum.locator(".post").last)
    last_report = play(page, forum, practice, words.cast)
    assert Encounter.objects.get().ended_at, last_report
    assert "17/20 · Mana 2/10" in last_report

    open_tab(page, words, _("Nights"))
    go(page, _("Let the night pass"))
    assert "20/20 · Mana 7/10" in bot_posts(practice, 4)[3]

    close_the_fight(page, words)
    address = site + SiteLinks(Campaign.objects.get()).fight(Encounter.objects.get())
    record = download_the_record(phone.new_page(), address, tmp_path / "record.json")
    [seal] = re.findall("[0-9a-f]{64}", bot_posts(practice, 1)[0])
    assert main(["verify", str(record), "--seal", seal, "--lang", "en"]) == 0
    assert "none was changed, added or left out" in capsys.readouterr().out
