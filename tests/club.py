"""The `club` fixture: a French Telvalto campaign on the practice forum, played with no worker.

club.fight()                                    # Aldric against a Gobelin, round 1 open
[report] = club.play("Aldric", "!attaque Gobelin")
club.wait(days=5)                               # moves the clock, and gives the bot's new posts
"""

import re
from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from conteur.demo.driver import BOT, GM, CampaignDriver
from referee import fights
from tests.factories import PLAIN_SHEETS, CampaignFactory

# A Monday, at noon in Paris.
START = datetime(2027, 3, 1, 11, tzinfo=UTC)
# With it, no natural 1 or 20 comes in the first rounds of the fights that the tests use most.
SEED = "5" * 64
# Hits whatever the die, and can take many blows.
CHAMPION = {"max_hp": 100, "force": 2, "skills": {"melee": 40}}
TARGET = {"max_hp": 100}


class Club(CampaignDriver):
    def __init__(self, practice, traveller=None, **campaign):
        super().__init__(practice.board, practice.url, CampaignFactory(grace_seconds=0, **campaign), "secret")
        self.practice, self.traveller = practice, traveller
        self.campaign_thread = self.open_thread("La lande", "Le vent se lève.")
        self._seen = set()

    def __getitem__(self, name):
        return self.campaign.characters.filter(name=name).latest("pk")

    def address_of(self, topic):
        return self.practice.address_of(topic)

    def hero(self, name, sheet=None, **fields):
        return self.character(
            name, PLAIN_SHEETS[self.campaign.ruleset] | (sheet or {}), **{"gender": "m", **fields}
        )

    def fight(self, *heroes, foe=None, foes=1, campaign_thread=None, start=True, **fields):
        """The heroes (by default a champion, Aldric) against goblins, who play by their tactic."""
        telvalto = self.campaign.ruleset == "telvalto"
        heroes = heroes or [self.hero("Aldric", CHAMPION if telvalto else {})]
        sheet = PLAIN_SHEETS[self.campaign.ruleset] | (TARGET if telvalto else {}) | (foe or {})
        sides = {"Héros": dict.fromkeys(heroes, 1), "Gobelins": {self.creature("Gobelin", sheet): foes}}
        fields = {"seed": SEED, "first_side": "Héros" if telvalto else "", **fields}
        self.encounter = self.prepare(fields.pop("name", "Le gué"), sides, **fields)
        if start:
            fights.start(self.encounter, campaign_thread or self.campaign_thread, GM)
            [self.opening] = self.run(campaign_thread)
        return self.encounter

    @property
    def round(self):
        self.encounter.refresh_from_db()
        return self.encounter.current_round

    def say(self, name, text, campaign_thread=None):
        return self.post(campaign_thread or self.campaign_thread, name, text)

    def play(self, name, text, campaign_thread=None):
        self.last = self.say(name, text, campaign_thread)
        return self.run(campaign_thread)

    def edit(self, post, text, campaign_thread=None):
        self.board.edit_post(post, text)
        return self.run(campaign_thread)

    def wait(self, campaign_thread=None, **duration):
        self.traveller.shift(timedelta(**duration))
        return self.run(campaign_thread)

    def run(self, campaign_thread=None):
        self.settle(campaign_thread or self.campaign_thread)
        return self.new_posts()

    def new_posts(self):
        """What the bot has posted since the last call, in any topic, as plain text with no reference."""
        posts = [
            post
            for post in self.board.posts.values()
            if post.author.name == BOT and post.id not in self._seen
        ]
        self._seen |= {post.id for post in posts}
        self.bot_posts = posts
        return [self._words_of(post) for post in posts]

    def _words_of(self, post):
        reference = re.findall(r"C-[0-9A-Z]{4,}", post.text)[-1]
        campaign_thread = self.campaign.campaign_threads.get(thread__topic_id=post.topic.id)
        sent = campaign_thread.thread.outgoing_posts.exclude(status="cancelled").get(reference=reference)
        return sent.message.render(lambda block: block.text).rpartition("\n")[0].strip().replace("\xa0", " ")


@pytest.fixture
def traveller():
    with time_machine.travel(START) as clock:
        yield clock


@pytest.fixture
def club(db, practice, traveller):
    return Club(practice, traveller)


@pytest.fixture
def tiers_age_club(db, practice, traveller):
    return Club(practice, traveller, ruleset="tiers-age")


@pytest.fixture
def story_club(db, practice, traveller):
    return Club(practice, traveller, report_style="story")
