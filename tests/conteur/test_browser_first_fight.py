"""The fight of `docs/first-fight.md`, from its preparation to its first report."""

import pytest
from django.utils.translation import gettext as _

from tests.club import Club
from tests.conteur.test_browser import log_in, site  # noqa: F401
from tests.conteur.walks import (  # noqa: F401
    LANGUAGES,
    go,
    language,
    log_in_to_the_forum,
    phone,
    picture,
    prepare_the_fight,
)
from tests.factories import SeatFactory

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]

WORDS = (
    ("The Eastern Marches", "The toll", "sword", "Aldric draws his sword. “I pay no toll.”\n!attack Bandit"),
    ("Les Marches de l'Est", "Le péage", "épée", "Aldric tire l'épée. « Je ne paie pas. »\n!attaque Bandit"),
)


def test_a_fight_is_prepared_started_played_and_approved(phone, language, site, practice):  # noqa: F811
    campaign, fight, weapon, post = WORDS[LANGUAGES.index(language)]
    practice.board.language = language
    club = Club(practice, name=campaign, language=language, review=True, report_style="story")
    club.hero(
        "Aldric", {"max_hp": 26, "skills": {"melee": 6}, "weapons": [{"name": weapon, "damage": "1d8"}]}
    )
    club.run()
    log_in(page := phone.new_page(), site, SeatFactory(campaign=club.campaign).user.username)
    prepare_the_fight(page, fight)
    picture(
        page, "first-fight-prepare", page.locator("p.over"), page.locator(".card", has_text=_("The odds"))
    )
    go(page, _("Start the fight"))
    [opening] = club.run()
    assert fight in opening
    page.reload()
    picture(
        page,
        "first-fight-tracker",
        page.locator("p.over"),
        page.locator(".card", has_text=_("Add creatures")),
    )

    log_in_to_the_forum(forum := phone.new_page(), practice)
    forum.goto(club.address_of(club.topic(club.campaign_thread)))
    forum.locator("#message").fill(post)
    with forum.expect_navigation():
        forum.locator("[type=submit][name=post]").click()
    picture(forum, "first-fight-order", forum.locator(".post").nth(-2), forum.locator(".post").last)
    club.run()

    go(page, _("Inbox"), "link")
    picture(page, "first-fight-report", page.locator(".item", has_text=_("Approve and post")))
    go(page, _("Approve and post"))
    [report] = club.run()
    assert report.startswith(f"Round 1 · {fight}")
