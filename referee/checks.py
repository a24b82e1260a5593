"""Free rolls, and the checks that the GM calls for. Each gives the entries to tell, in a unit of work."""

from django.db.models import QuerySet
from django.utils.translation import gettext

from campaign import downtime, log
from campaign.errors import NotAllowed
from campaign.models import Campaign, Entry
from forumsync.models import Post
from referee.models import CalledCheck, CampaignThread, Notice
from referee.unit_of_work import UnitOfWork, unit_of_work
from rulesets import storage
from rulesets.combat import free_rolls
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order


def awaited_in(campaign_thread: CampaignThread) -> QuerySet[CalledCheck]:
    return campaign_thread.called_checks.filter(answer=None)


def call(campaign_thread: CampaignThread, order: Order, author: str) -> Entry:
    campaign = campaign_thread.campaign
    entry, stored = (
        downtime.call_for_a_check(campaign, order, author),
        storage.dump(Order, order, campaign.game),
    )
    for character in campaign.characters.filter(key__in=order.targets):
        campaign_thread.called_checks.create(call=entry, character=character, stored_order=stored)
    return entry


def roll(
    work: UnitOfWork,
    campaign_thread: CampaignThread | None,
    order: Order,
    author: str,
    post: Post | None = None,
) -> list[Entry]:
    """It answers the oldest call that it can. Raises NotAllowed."""
    for called in (
        awaited_in(campaign_thread).filter(character__key=order.actor or "") if campaign_thread else ()
    ):
        if answer := free_rolls.answering(called.order, order):
            return _answer(work, called, answer, author, post)
    if order.verb == Verb.CHECK and not order.thing:
        raise NotAllowed(gettext("No check is awaited any more. Name a skill."))
    return _roll(work, campaign_thread, order, author, post)


def roll_for_the_rest(work: UnitOfWork, awaited: QuerySet[CalledCheck], author: str) -> list[Entry]:
    entries = []
    for called in awaited.select_related("character"):
        answer = free_rolls.answering(called.order, Order(Verb.CHECK, called.character.key))
        entries += _answer(work, called, answer, author, None) if answer else []
    return entries


def stop_waiting(call: Entry, author: str, *, rolling: bool) -> None:
    """From the dashboard: the bot rolls for those who have not, or the check is dropped."""
    with unit_of_work(call.campaign) as work:
        if not (first := call.called_checks.filter(answer=None).first()):
            raise NotAllowed(gettext("This has already been settled."))
        if rolling:
            work.post_entries(
                first.campaign_thread, roll_for_the_rest(work, call.called_checks.filter(answer=None), author)
            )
        call.called_checks.all().delete()


def _answer(
    work: UnitOfWork, called: CalledCheck, order: Order, author: str, post: Post | None
) -> list[Entry]:
    entries = _roll(work, called.campaign_thread, order, author, post)
    called.answer = entries[0]
    called.save(update_fields=["answer"])
    parts = CalledCheck.objects.filter(call=called.call_id)
    if parts.filter(answer=None).exists():
        return entries
    answers = list(work.campaign.entries.filter(pk__in=parts.values("answer")))
    parts.delete()
    return [*entries, *_tally(work.campaign, answers)]


def _tally(campaign: Campaign, answers: list[Entry]) -> list[Entry]:
    if not (told := free_rolls.tally(event for entry in answers for event in entry.events)):
        return []
    return [log.record(campaign, Entry.Kind.ROLL, told, secret=any(entry.secret for entry in answers))]


def _roll(
    work: UnitOfWork, campaign_thread: CampaignThread | None, order: Order, author: str, post: Post | None
) -> list[Entry]:
    campaign, round_ = work.campaign, work.round_in(campaign_thread) if campaign_thread else None
    lasting = not (campaign_thread and campaign_thread.without_consequence)
    entry = downtime.roll_freely(
        campaign, order, author, lasting=lasting, rules=round_.start.rules if round_ else None
    )
    if not order.secret:
        return [entry]
    campaign.notices.create(
        kind=Notice.Kind.SECRET_ROLL,
        post=post,
        character=campaign.characters.filter(key=order.actor or "").first(),
        text=order.typed,
        secret_roll=entry,
    )
    return [entry, downtime.announce_secret_roll(entry)]
