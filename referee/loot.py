"""What the fallen leave as a fight ends, and handing it out."""

from contextlib import suppress

from django.utils.translation import gettext

from campaign import downtime
from campaign.errors import NotAllowed
from campaign.models import Entry, UnreadableSheet
from combat.models import Encounter, Round
from referee.models import CampaignThread, Notice
from rulesets.downtime import dealings
from rulesets.downtime.lots import Lot
from rulesets.fight import Fighter
from rulesets.orders.model import Order

OVER = (Encounter.Status.ENDED, Encounter.Status.CLOSED)


def fallen(encounter: Encounter) -> list[Fighter]:
    """With their sheets as they are now."""
    last = _last_round(encounter)
    if last is None or encounter.without_consequence or encounter.status not in OVER:
        return []
    return [
        each.fighter() for each in encounter.campaign.characters.filter(key__in=dealings.fallen_in(last.end))
    ]


def left_by(encounter: Encounter) -> list[Lot]:
    return dealings.loot_of(fallen(encounter), encounter.campaign.lists)


def note(encounter: Encounter) -> None:
    """The inbox asks for as long as there is some."""
    campaign = encounter.campaign
    notices = campaign.notices.filter(kind=Notice.Kind.LOOT, round__encounter=encounter)
    with suppress(UnreadableSheet):  # The inbox reports a sheet that does not read.
        if not left_by(encounter):
            notices.delete()
        elif not notices.update(settled=False):
            campaign.notices.create(kind=Notice.Kind.LOOT, round=_last_round(encounter))


def latest_fight(campaign_thread: CampaignThread) -> Encounter:
    if encounter := campaign_thread.fights.filter(status__in=OVER).order_by("-ended_at").first():
        return encounter
    raise NotAllowed(gettext("No fight has ended in this thread."))


def hand_out(encounter: Encounter, order: Order, author: str) -> Entry:
    """In a unit of work. Raises NotAllowed."""
    entry = downtime.deal(encounter.campaign, order, author, fallen=[each.id for each in fallen(encounter)])
    assert isinstance(entry, Entry)
    note(encounter)
    return entry


def _last_round(encounter: Encounter) -> Round | None:
    return encounter.rounds.filter(status=Round.Status.RESOLVED).order_by("number", "take").last()
