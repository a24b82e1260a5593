"""A dressed story on a real phpBB."""

import pytest

from campaign.models import Campaign
from combat.participants import add_creatures
from forumsync.engines.scraping.selectors import select
from referee import accounts, fights, reviews
from tests.factories import CreatureFactory
from tests.forumsync.live_board import page_at
from tests.forumsync.test_live_phpbb import moderator, section_url, thread  # noqa: F401
from tests.referee.test_live_moves import game  # noqa: F401

pytestmark = [pytest.mark.live_phpbb, pytest.mark.django_db]


def test_a_story_shows_its_marks_and_no_tag(game):  # noqa: F811
    look = {"report_style": "story", "frame": "[i]Acte I[/i]\n{rapport}", "name_colour": "#3b7fd1"}
    Campaign.objects.update(**look)
    game.campaign.refresh_from_db()
    campaign_thread, hero = game.open(), game.hero("Aldric")
    accounts.link(accounts.discover(campaign_thread)[0], [hero], is_gm=True)
    encounter = game.campaign.encounters.create(name="Le gué")
    encounter.participants.create(character=hero, side="Héros")
    add_creatures(encounter, CreatureFactory(campaign=game.campaign), 1, "Pillards")
    fights.start(encounter, campaign_thread, "MJ")
    game.attend(campaign_thread)
    reviews.narrate(encounter.current_round, "Sur **la** [carte](https://example.org/), rien.")
    game.say(campaign_thread, "!attaque Gobelin")
    report = select(".post .content", page_at(campaign_thread.thread, campaign_thread.thread.url).root)[-1]
    assert (report.text.startswith("Acte I\nRound 1 · Le gué"), "[" in report.text, "██" in report.text) == (
        True,
        False,
        True,
    )
    assert [link["href"] for link in report.select("a")] == ["https://example.org/"]
    assert report.select_one("span[style*='3b7fd1'] strong").text == "Aldric"
    assert report.select("span[style*='85%']")[0].text.startswith("Les jets")
