"""Playing what the GM has seen and ticked, and nothing else."""

from dataclasses import dataclass

from django.utils.translation import gettext

from campaign.errors import NotAllowed
from combat.models import Submission
from forumsync.inbound.storing import add_version
from forumsync.manual import by_hand, pasted_ids
from forumsync.manual.saved_pages import SavedTopic, tie_to_topic
from forumsync.models import Post, PostVersion
from referee import processing
from referee.models import CampaignThread
from referee.pastes.model import Paste, Preview, Reason, Row
from referee.pastes.previews import preview
from referee.pastes.unplayed import Why, keep_as_samples, keep_unplayed, release, why_unplayed
from referee.quotas import require_not_suspended
from referee.unit_of_work import unit_of_work


@dataclass(frozen=True)
class Outcome:
    read: int = 0
    unticked: int = 0
    # A second click: the first has played them.
    already: bool = False


def play(campaign_thread: CampaignThread, paste: Paste) -> Outcome:
    """Raises NotAllowed if the GM must look at the preview again, or ForumError."""
    with unit_of_work(campaign_thread.campaign):
        require_not_suspended(campaign_thread.campaign)
        campaign_thread.refresh_from_db(fields=["followed"])
        by_hand.lock(campaign_thread.thread)
        now = preview(campaign_thread, paste)
        chosen = {key: choice.digest for key, choice in paste.choices.items() if choice.ticked}
        wanted, since = [row for row in now.rows if row.key in chosen], _played_since(campaign_thread, paste)
        if wanted and all(_is_among(row, since) for row in wanted):
            return Outcome(already=True)
        ticked = [row for row in now.rows if row.ticked]
        if any(_looks_played(row, since) for row in wanted):
            raise NotAllowed(
                gettext("Nothing was played this time: some of these posts were already played. Look again.")
            )
        _require_as_previewed(paste, now, chosen)
        if paste.page:
            _store_page(campaign_thread, paste.page, now.rows)
        else:
            _store_text(campaign_thread, now.rows)
        # Old posts, pasted again, do not show that the others have been silent since. Nor does an early page.
        if (ticked or paste.page) and not (paste.has_next_page and campaign_thread.followed):
            by_hand.mark_complete(campaign_thread.thread)
        keep_as_samples(campaign_thread)
        if campaign_thread.followed:
            processing.play_by_hand(campaign_thread)
        return Outcome(len(ticked), sum(row.playable and not row.ticked for row in now.rows))


def _require_as_previewed(paste: Paste, now: Preview, chosen: dict[int, str]) -> None:
    ticked = [row for row in now.rows if row.ticked]
    if chosen != {row.key: row.choice.digest for row in ticked}:
        raise NotAllowed(gettext("Nothing was played: some of these posts read differently now. Look again."))
    if ticked and paste.round_state != now.paste.round_state:
        raise NotAllowed(gettext("Nothing was played: the fight has moved on meanwhile. Look again."))
    if any(not row.author.name for row in ticked):
        raise NotAllowed(gettext("Nothing was played: a post has no author. Name them, or untick it."))
    if any(row.plays_nobody and _is_unwarned(row, paste) for row in ticked):
        raise NotAllowed(gettext("Nothing was played: an author plays nobody. Correct the name, or confirm."))


def _played_since(campaign_thread: CampaignThread, paste: Paste) -> dict[str, set[str]]:
    """By text, the authors of what has been played since the preview."""
    since = PostVersion.objects.filter(post__thread=campaign_thread.thread_id, pk__gt=paste.last_version)
    authors: dict[str, set[str]] = {}
    for version in since.filter(deleted=False).select_related("post"):
        if why_unplayed(version.post) is not Why.UNTICKED:
            authors.setdefault(version.text, set()).add(version.post.author_name)
    return authors


def _is_among(row: Row, played: dict[str, set[str]]) -> bool:
    """A name that was missing or mistyped may have been corrected since."""
    authors = played.get(row.text, set())
    return row.author.name[:200] in authors or (bool(authors) and (row.plays_nobody or not row.author.name))


def _looks_played(row: Row, since: dict[str, set[str]]) -> bool:
    return row.text in since or (not row.ticked and row.reason in (Reason.REPEAT, Reason.KNOWN))


def _is_unwarned(row: Row, paste: Paste) -> bool:
    """The GM has typed this name since the preview."""
    return paste.choices[row.key].stranger != row.author.name


def _store_text(campaign_thread: CampaignThread, rows: list[Row]) -> None:
    for row in rows:
        if row.ticked:
            by_hand.append(campaign_thread.thread, row.author, row.text)
        elif row.twin or not row.author.name:
            continue
        elif row.reason is Reason.REPORT:
            by_hand.append(campaign_thread.thread, row.author, row.text, from_bot=True)
        elif row.reason is Reason.FORUM_DICE:
            by_hand.append(campaign_thread.thread, row.author, row.text)
        elif row.reason in (None, Reason.BEFORE_REPORT) and campaign_thread.followed:
            # Kept, or the next paste would offer it as new.
            post = by_hand.append(campaign_thread.thread, row.author, row.text)
            keep_unplayed(post.versions.get(), Why.UNTICKED)


def _store_page(campaign_thread: CampaignThread, page: SavedTopic, rows: list[Row]) -> None:
    thread = campaign_thread.thread
    tie_to_topic(thread, page)
    _renumber(
        campaign_thread, page, apart={row.key for row in rows if row.ticked and _only_looks_pasted(row)}
    )
    for row in (each for each in rows if each.reason is not Reason.ERASED):
        seen = page.posts[row.key]
        post = thread.posts.filter(remote_id=row.key).first() or Post(thread=thread, remote_id=row.key)
        latest = post.versions.last() if post.pk else None
        if latest is None or row.ticked:
            post.author_name, post.author_id = (
                row.author.name[:200] or seen.post.author[:200],
                row.author.number,
            )
            post.from_bot = thread.forum.is_bot(row.author.number, row.author.name)
        post.permalink = seen.permalink or post.permalink
        post.save()
        is_new = latest is None or latest.deleted or latest.text != row.text
        if is_new and (row.ticked or row.reason not in (Reason.REMOVED, Reason.OLDER_TEXT)):
            add_version(post, row.text, seen.post.hidden_text)
            # These are passed over, or known for what they are, like those that the bot reads.
            if not row.ticked and row.reason not in (Reason.BEFORE_START, Reason.MOVED, Reason.FORUM_DICE):
                declined = row.playable and (latest is None or row.edited)
                keep_unplayed(post.versions.latest("pk"), Why.UNTICKED if declined else None)
        if row.ticked:
            release(post)


def _only_looks_pasted(row: Row) -> bool:
    return row.twin is not None and row.twin.post.pasted and not row.edited


def _renumber(campaign_thread: CampaignThread, page: SavedTopic, apart: set[int]) -> None:
    """A round knows a post by its number, so the orders follow their post."""
    pasted = campaign_thread.thread.posts.filter(pasted=True)
    before = dict(pasted.values_list("remote_id", "pk"))
    pasted_ids.renumber_pasted(
        campaign_thread.thread, [seen.post for _, seen in sorted(page.posts.items())], apart
    )
    after = dict(campaign_thread.thread.posts.values_list("pk", "remote_id"))
    moved = {number: after[pk] for number, pk in before.items() if after[pk] != number}
    given = Submission.objects.filter(round__encounter__fight_thread__table=campaign_thread, source__in=moved)
    sources = dict(given.values_list("pk", "source"))
    # In two steps, since one post may take the number that another leaves.
    given.update(source=None)
    for pk, source in sources.items():
        Submission.objects.filter(pk=pk).update(source=moved[source or 0])
