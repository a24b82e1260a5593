"""Erasing a player: their posts and their account go, and what their characters did stays."""

import json
from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any

from django.db.models import Q, QuerySet

from campaign import log
from campaign.models import Campaign, DowntimeDay, Entry, ImportedSheet, Night
from combat.models import Encounter, Round, Submission
from forumsync.inbound.storing import erase_posts
from forumsync.models import Post, Thread
from referee.models import Account, Notice, ProcessedPost
from referee.unit_of_work import unit_of_work
from rulesets.orders.comments import without_remark

_OF_A_ROUND = ("stored_start", "stored_end", "stored_events", "stored_requests")


def posts_of(account: Account) -> QuerySet[Post]:
    own = Post.objects.filter(account.as_author(), from_bot=False, erased=False)
    return own.filter(thread__campaign_thread__campaign=account.campaign_id)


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
        account.characters.update(player_name="")
        # A namesake's deeds cannot be told from theirs.
        names -= set(campaign.accounts.exclude(pk=account.pk).values_list("name", flat=True))
        signatures = {*names, *(work.words.say("{name} (no character)", name=name) for name in names)}
        asked = Q(asked_in__in=posts.exclude(permalink="").values("permalink"))
        _unsign_entries(campaign, campaign.entries.filter(asked | Q(author__in=signatures)), nameless)
        _unsign_the_rest(campaign, signatures, nameless)
        count = forget(posts)
        account.delete()
        return count


def forget(posts: QuerySet[Post]) -> int:
    notices = Notice.objects.filter(post__in=posts)
    notices.filter(secret_roll=None).delete()
    notices.update(text="")  # The GM can still reveal that roll.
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
        log.reword(entry, reworded(entry.stored_events), title=encounter.name)


def _unsign_entries(campaign: Campaign, theirs: QuerySet[Entry], nameless: str) -> None:
    """A secret roll's events are repeated in the GM's entry that reveals it."""

    def anonymous(value: Any) -> Any:
        """Whoever rolls with no character is named by their account, with no key."""
        if not isinstance(value, dict):
            return value
        if value.get("id") == "" and "name" in value:
            return value | {"name": nameless}
        return value | {"comment": ""} if "comment" in value else value

    def likeness(event: Any) -> str:
        return json.dumps(event, sort_keys=True)

    rolls = campaign.entries.filter(kind=Entry.Kind.ROLL)
    own = theirs.filter(kind=Entry.Kind.ROLL).values_list("stored_events", flat=True)
    rolled = {likeness(event) for stored in own for event in stored["data"]}
    for entry in rolls.iterator():
        events = [
            _replaced(anonymous, each) if likeness(each) in rolled else each
            for each in entry.stored_events["data"]
        ]
        log.reword(entry, entry.stored_events | {"data": events})
    theirs.update(author=nameless, asked_in="")


def _unsign_the_rest(campaign: Campaign, names: Collection[str], nameless: str) -> None:
    signed: list[tuple[QuerySet[Any], str]] = [
        (campaign.clocks.all(), "asked_by"),
        (campaign.characters.all(), "activity_said_by"),
        (Night.objects.filter(clock__campaign=campaign), "author"),
        (DowntimeDay.objects.filter(character__campaign=campaign), "said_by"),
    ]
    for rows, column in signed:
        rows.filter(**{f"{column}__in": names}).update(**{column: nameless})
    campaign.characters.filter(player_name__in=names).update(player_name="")
    for imported in ImportedSheet.objects.filter(sheet_import__campaign=campaign):
        for columns in filter(None, (imported.before, imported.after)):
            if columns.get("player_name") in names:
                columns["player_name"] = ""
                imported.save(update_fields=["before", "after"])


def _replaced(replace: Callable[[Any], Any], stored: Any) -> Any:
    """Stored JSON, with `replace` applied to each of its values."""
    stored = replace(stored)
    if isinstance(stored, dict):
        return {key: _replaced(replace, value) for key, value in stored.items()}
    return [_replaced(replace, value) for value in stored] if isinstance(stored, list) else stored
