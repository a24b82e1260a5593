"""What the GM does afterwards with a moment between fights: reveals a secret roll, or undoes an entry."""

from django.db.models import QuerySet
from django.utils.translation import gettext

from campaign import log, undo
from campaign.errors import NotAllowed
from campaign.models import Campaign, Entry
from forumsync.messages import Block, Message
from referee import loot, posting
from referee.models import Notice, Report
from referee.unit_of_work import unit_of_work
from referee.words.wording import Wording
from rulesets.common_events import SecretRevealed


def unrevealed(campaign: Campaign) -> QuerySet[Notice]:
    return campaign.notices.filter(kind=Notice.Kind.SECRET_ROLL, secret_roll__isnull=False)


def reveal(notice: Notice, author: str) -> None:
    """The secret entry stays as it is. A public one repeats its dice, in the thread that asked for them."""
    campaign, roll = notice.campaign, notice.secret_roll
    with unit_of_work(campaign) as work:
        if not roll or not unrevealed(campaign).filter(pk=notice.pk).update(secret_roll=None, settled=True):
            raise NotAllowed(gettext("This roll has already been revealed."))
        rollers = dict.fromkeys(campaign.characters.filter(changes__entry=roll))
        entry = log.record(
            campaign, Entry.Kind.ROLL, [SecretRevealed(), *roll.events], rollers, author=author
        )
        work.post_entry(posting.thread_answering(notice), entry)


def undoable(campaign: Campaign) -> QuerySet[Entry]:
    kinds = (
        Entry.Kind.CARE,
        Entry.Kind.ACTION,
        Entry.Kind.DECISION,
        Entry.Kind.BELONGINGS,
        Entry.Kind.EXPERIENCE,
        Entry.Kind.PLANS,
    )
    return campaign.entries.filter(kind__in=kinds, undoing=None)


def undo_entry(entry: Entry, *, author: str) -> None:
    campaign = entry.campaign
    with unit_of_work(campaign) as work:
        if not undoable(campaign).filter(pk=entry.pk).exists():
            raise NotAllowed(gettext("This has already been undone."))
        entries = campaign.entries.filter(pk=entry.pk)
        later = {change.entry_id for change in undo.sequels(entries)}
        if later and undoable(campaign).filter(pk__in=later).count() == len(later):
            raise NotAllowed(
                gettext("First undo what has happened to the same character since, newest first.")
            )
        heading = work.words.say("The GM has undone this, which no longer counts:")
        lines = (heading, *work.words.voice.tell(entry.events))
        correction = undo.undo(campaign, entries, author=author, reason=" ".join(lines), secret=entry.secret)
        for looted in campaign.encounters.filter(
            participants__character__changes__entry=entry, participants__character__npc=True
        ).distinct():
            loot.note(looted)
        for report in entry.reports.select_related("post__thread__campaign_thread"):
            if _tells_nothing_else(work.words, report, entry) and posting.withdraw([report]):
                continue
            work.post(report.post.thread.campaign_thread, Message((Block(lines),)), [correction])


def _tells_nothing_else(words: Wording, report: Report, entry: Entry) -> bool:
    """A post that holds other entries, or answers to players, must still leave."""
    *blocks, _reference = report.post.message.blocks
    return [block.text for block in blocks] == [block.text for block in words.entry_blocks([entry])]
