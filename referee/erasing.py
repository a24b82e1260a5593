"""Erasing a player: their posts and their account go, and what their characters did stays."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any

from django.db.models import Q, QuerySet

from campaign.models import Campaign, DowntimeDay, Entry, ImportedSheet, Night
from combat.models import Encounter, Round, Submission
from forumsync.inbound.storing import erase_posts
from forumsync.models import Post, Thread
from referee.models import Account, Notice, ProcessedPost
from referee.unit_of_work import unit_of_work
from referee.words.wording import Wording
from rulesets.orders.comments import without_remark
from rulesets.text.spelling import fold

# These hold little but a post's words.
_QUOTING = (Notice.Kind.LATE_EDIT, Notice.Kind.OBJECTION, Notice.Kind.NEWCOMER, *Notice.UNPLAYED)
_OF_A_ROUND = ("stored_start", "stored_end", "stored_events", "stored_requests")


def posts_of(account: Account) -> QuerySet[Post]:
    """As `accounts.author_of` attributes them."""
    by_name = {} if account.member_id else {"author_name": account.name}
    return Post.objects.filter(
        thread__campaign_thread__campaign=account.campaign_id,
        thread__forum=account.forum_id,
        author_id=account.member_id,
        from_bot=False,
        erased=False,
        **by_name,
    )


def erase(account: Account) -> int:
    """Returns how many posts that was."""
    campaign = account.campaign
    with unit_of_work(campaign) as work:
        # Locked, since a read stores its posts without the campaign's lock.
        list(
            Thread.objects.filter(pk__in=campaign.campaign_threads.values("thread"))
            .order_by("pk")
            .select_for_update()
        )
        posts, nameless = posts_of(account), work.words.say("A former player")
        names = {account.name, *posts.values_list("author_name", flat=True)}
        _unsign_orders(account, posts, names, nameless)
        campaign.entries.filter(asked_in__in=posts.exclude(permalink="").values("permalink")).update(
            author=nameless, asked_in=""
        )
        account.characters.update(player_name="")
        # A namesake's deeds cannot be told from theirs.
        names -= set(campaign.accounts.exclude(pk=account.pk).values_list("name", flat=True))
        _unsign_history(campaign, names, nameless)
        count = forget(posts)
        account.delete()
        return count


def forget(posts: QuerySet[Post]) -> int:
    Notice.objects.filter(post__in=posts, kind__in=_QUOTING).delete()
    ProcessedPost.objects.filter(version__post__in=posts).update(
        account=None, lines=[], moves=[], done=[], unlinked=False, again=False
    )
    return erase_posts(posts)


def _unsign_orders(account: Account, posts: QuerySet[Post], names: Collection[str], nameless: str) -> None:
    """The orders stay, or no fight's record could be checked. A remark that follows one goes."""
    numbers = set(posts.values_list("remote_id", flat=True))
    # By name too: a pasted post's number is a stand-in, which another thread may have.
    given = Submission.objects.filter(
        round__encounter__campaign=account.campaign_id, author__in=names, source__in=posts.values("remote_id")
    )
    remarks: dict[int, dict[str, str]] = {}
    for submission in given.select_related("round__encounter__campaign"):
        remarks.setdefault(submission.round.encounter_id, {}).update(_remarks(submission))
    given.update(author=nameless)
    for encounter in account.campaign.encounters.filter(Q(pk__in=remarks) | ~Q(shelved={})):
        shortened = remarks.get(encounter.pk, {})
        for post in (post for kept in encounter.shelved.values() for post in kept["posts"]):
            if post["source"] in numbers and post["author"] in names:
                shortened |= _remarks(Submission(round=encounter.rounds.last(), **post))
                post["author"] = nameless
        encounter.save(update_fields=["shelved"])
        if shortened:
            _reword_fight(encounter, shortened)


def _remarks(submission: Submission) -> dict[str, str]:
    lines = {order.typed: without_remark(order.typed) for order in submission.orders}
    return {typed: bare for typed, bare in lines.items() if bare != typed}


def _reword_fight(encounter: Encounter, lines: Mapping[str, str]) -> None:
    """Everywhere alike: an event may quote an order, and a replay must give that very event."""
    reworded = partial(_replaced, lambda value: lines.get(value, value) if isinstance(value, str) else value)
    Encounter.objects.filter(pk=encounter.pk).update(shelved=reworded(encounter.shelved))
    for round_ in encounter.rounds.all():
        values = {
            name: new
            for name in _OF_A_ROUND
            if (new := reworded(getattr(round_, name))) != getattr(round_, name)
        }
        if values:
            Round.objects.filter(pk=round_.pk).update(**values)
    for post in Submission.objects.filter(round__encounter=encounter):
        Submission.objects.filter(pk=post.pk).update(stored_orders=reworded(post.stored_orders))
    for entry in encounter.entries.all():
        _reword_entry(entry, reworded(entry.stored_events), lines)


def _unsign_history(campaign: Campaign, names: Collection[str], nameless: str) -> None:
    words = Wording(campaign)
    signatures = [*(words.say("{name} (no character)", name=name) for name in names), *names]

    def anonymous(value: Any) -> Any:
        """Whoever rolls with no character is named by their account, with no key."""
        is_theirs = isinstance(value, dict) and value.get("id") == "" and value.get("name") in signatures
        return value | {"name": nameless} if is_theirs else value

    for entry in campaign.entries.filter(kind=Entry.Kind.ROLL).iterator():
        _reword_entry(entry, _replaced(anonymous, entry.stored_events), dict.fromkeys(signatures, nameless))
    signed: list[tuple[QuerySet[Any], str]] = [
        (campaign.entries.all(), "author"),
        (campaign.clocks.all(), "asked_by"),
        (campaign.characters.all(), "activity_said_by"),
        (Night.objects.filter(clock__campaign=campaign), "author"),
        (DowntimeDay.objects.filter(character__campaign=campaign), "said_by"),
    ]
    for rows, column in signed:
        rows.filter(**{f"{column}__in": signatures}).update(**{column: nameless})
    campaign.characters.filter(player_name__in=names).update(player_name="")
    for imported in ImportedSheet.objects.filter(sheet_import__campaign=campaign):
        for columns in filter(None, (imported.before, imported.after)):
            if columns.get("player_name") in names:
                columns["player_name"] = ""
                imported.save(update_fields=["before", "after"])


def _reword_entry(entry: Entry, events: Any, words: Mapping[str, str]) -> None:
    if events != entry.stored_events:
        searched = entry.search_text
        for old, new in words.items():
            searched = searched.replace(fold(old), fold(new))
        Entry.objects.filter(pk=entry.pk).update(stored_events=events, search_text=searched)


def _replaced(replace: Callable[[Any], Any], stored: Any) -> Any:
    """Stored JSON, with `replace` applied to each of its values."""
    stored = replace(stored)
    if isinstance(stored, dict):
        return {key: _replaced(replace, value) for key, value in stored.items()}
    return [_replaced(replace, value) for value in stored] if isinstance(stored, list) else stored
