"""A campaign on a real phpBB, whose GM merges, splits and moves with the moderator's own tools."""

import pytest
import time_machine
from django.utils import timezone

from campaign import log
from campaign.models import Character
from forumsync.engines import recognise_section
from forumsync.models import OutgoingPost
from forumsync.outbound import outbox
from referee import accounts, fights
from referee.models import Notice
from referee.nights import run_clock
from referee.processing import process_thread
from tests.factories import PLAIN_SHEETS, CampaignFactory
from tests.forumsync.live_board import deliver, follow
from tests.forumsync.test_live_phpbb import moderator, section_url, thread  # noqa: F401
from tests.visitor import gm_of

pytestmark = [pytest.mark.live_phpbb, pytest.mark.django_db]


class Game:
    def __init__(self, known, section, member, clock):
        self.campaign, self.member, self.clock = CampaignFactory(grace_seconds=0), member, clock
        self.forum = known.forum
        self.forum.store(request_gap=0)
        self.section = section

    def open(self):
        return self.adopt(self.member.open_topic(self.section, "Le vent se lève."))

    def adopt(self, url):
        campaign_thread = self.campaign.campaign_threads.create(thread=follow(url))
        self.attend(campaign_thread)
        return campaign_thread

    def say(self, campaign_thread, text):
        number = self.member.reply(campaign_thread.thread.topic_id, text)
        self.attend(campaign_thread)
        return number

    def attend(self, *campaign_threads):
        """Each twice, as a deletion needs."""
        for campaign_thread in campaign_threads:
            for _ in range(2):
                self.clock.shift(120)
                campaign_thread.thread.store(next_read_at=timezone.now())
                process_thread(campaign_thread.thread_id)
                run_clock(self.campaign.main_clock)
                outbox.send_pending(self.forum.pk)
                for post in OutgoingPost.objects.filter(status="pending"):
                    deliver(post)
            campaign_thread.thread.refresh_from_db()

    def hero(self, name):
        sheet = self.campaign.game.sheet_type.model_validate(PLAIN_SHEETS["telvalto"])
        return log.add_character(Character(campaign=self.campaign, name=name), sheet, author="MJ")


@pytest.fixture
def game(thread, section_url, moderator):  # noqa: F811
    with time_machine.travel(timezone.now()) as clock:
        yield Game(thread, recognise_section(section_url)[1].id, moderator, clock)


@pytest.mark.parametrize("source_first", [True, False])
def test_a_night_passes_once_however_its_post_is_moved(game, source_first):
    target, source = game.open(), game.open()
    accounts.link(accounts.discover(source)[0], [], is_gm=True)
    eve, night = game.campaign.main_clock.day, game.say(source, "!nuit")
    assert game.campaign.main_clock.day == eve + 1
    day, sent, member = game.campaign.main_clock.day, OutgoingPost.objects.count(), game.member
    here, there = source.thread.topic_id, target.thread.topic_id
    for moving in (
        lambda: member.move(here, [night], there),
        lambda: member.move(there, [night], here),
        lambda: member.merge(here, there, game.section),
    ):
        moving()
        game.attend(*(source, target)[:: 1 if source_first else -1])
        assert (game.campaign.main_clock.day, OutgoingPost.objects.count()) == (day, sent)
    assert target.thread.posts.get(remote_id=night).versions.count() == 3
    assert "a été fusionné" in gm_of(game.campaign).open("/admin/").text
    game.say(target, "!nuit")
    assert (game.campaign.main_clock.day, target.thread.outgoing_posts.last().status) == (day + 1, "sent")


def test_a_fight_that_is_split_off_goes_on_in_the_new_topic(game):
    source, heroes = game.open(), [game.hero("Aldric"), game.hero("Brune")]
    accounts.link(accounts.discover(source)[0], heroes)
    fight = game.campaign.encounters.create(name="Le gué")
    for hero in heroes:
        fight.participants.create(character=hero, side=hero.name)
    fights.start(fight, source, "MJ")
    game.attend(source)
    order = game.say(source, "Aldric : !passe")
    moved = [OutgoingPost.objects.get().remote_id, order]
    target = game.adopt(game.member.split(source.thread.topic_id, moved, game.section))
    game.attend(source)
    gm_of(game.campaign).open("/admin/").press("Continuer dans « Suite »")
    game.say(target, "Brune : !passe")
    assert (fight.current_round.number, target.thread.outgoing_posts.get().status) == (2, "sent")
    assert not Notice.objects.filter(settled=False).exists()
