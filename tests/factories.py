import factory
from django.contrib.auth import get_user_model
from factory.django import DjangoModelFactory

from campaign import log
from campaign.models import Campaign, Character, Creature, Seat
from combat.models import Encounter, Participant
from referee.models import Account, CampaignThread
from tests.forumsync.factories import ForumFactory, ThreadFactory

PASSWORD = "a-long-enough-password"
SWORD = {"name": "épée", "damage": "1d6"}
PLAIN_SHEETS = {
    "telvalto": {"max_hp": 20, "weapons": [SWORD]},
    "tiers-age": {"weapons": [{"name": "épée", "damage": "d8"}]},
}


def sheet_for(campaign, **fields):
    return campaign.game.sheet_type.model_validate(PLAIN_SHEETS[campaign.ruleset] | fields)


class UserFactory(DjangoModelFactory):
    class Meta:
        model = get_user_model()

    username = factory.Sequence(lambda n: f"mj{n}")
    password = factory.django.Password(PASSWORD)
    is_staff = True


class CampaignFactory(DjangoModelFactory):
    class Meta:
        model = Campaign

    name = "Les Marches"
    ruleset = "telvalto"
    # Its words never vary, so a test of something else can quote them.
    report_style = Campaign.ReportStyle.PLAIN


class SeatFactory(DjangoModelFactory):
    class Meta:
        model = Seat

    campaign = factory.SubFactory(CampaignFactory)
    user = factory.SubFactory(UserFactory)


class CharacterFactory(DjangoModelFactory):
    """`sheet` lists the fields that differ from a plain one."""

    class Meta:
        model = Character

    campaign = factory.SubFactory(CampaignFactory)
    name = factory.Sequence(lambda n: f"Soldat {n}")
    gender = "m"

    @classmethod
    def _create(cls, model_class, sheet=None, **fields):
        return log.add_character(model_class(**fields), sheet_for(fields["campaign"], **(sheet or {})))


class CreatureFactory(DjangoModelFactory):
    class Meta:
        model = Creature

    campaign = factory.SubFactory(CampaignFactory)
    name = "Gobelin"
    sheet = factory.LazyAttribute(lambda creature: sheet_for(creature.campaign))


class EncounterFactory(DjangoModelFactory):
    class Meta:
        model = Encounter

    campaign = factory.SubFactory(CampaignFactory)
    name = "Le gué"


class ParticipantFactory(DjangoModelFactory):
    class Meta:
        model = Participant

    encounter = factory.SubFactory(EncounterFactory)
    character = factory.SubFactory(CharacterFactory, campaign=factory.SelfAttribute("..encounter.campaign"))
    side = "Héros"


class CampaignThreadFactory(DjangoModelFactory):
    class Meta:
        model = CampaignThread

    campaign = factory.SubFactory(CampaignFactory)
    thread = factory.SubFactory(ThreadFactory)


class AccountFactory(DjangoModelFactory):
    class Meta:
        model = Account

    campaign = factory.SubFactory(CampaignFactory)
    forum = factory.SubFactory(ForumFactory)
    member_id = factory.Sequence(lambda n: str(100 + n))
    name = factory.Sequence(lambda n: f"Membre {n}")
