"""Who wrote a post, and whom the GM lets them play."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from campaign.errors import NotAllowed
from campaign.models import Campaign, Character
from forumsync.forum_dice import roll_posts
from forumsync.models import Post, PostVersion, Thread
from queries.prepared import prepared
from queries.remembering import remembered
from referee.models import Account, CampaignThread
from referee.unit_of_work import background_work, unit_of_work
from rulesets.text.spelling import fold

# Once an account is linked, the orders that it posted within this time are read again.
REMEMBERED = timedelta(days=14)
LINKED = Q(Q(is_gm=True) | Q(characters__isnull=False), ignored=False)


@remembered("referee_account_characters", "campaign_character")
def plays_of(account: Account) -> tuple[str, ...]:
    """The keys of its characters who are in play."""
    return tuple(account.characters.filter(retired=False).values_list("key", flat=True))


def author_of(campaign_thread: CampaignThread, post: Post) -> Account:
    """By member number, which survives a renaming. A name alone never stands for a member."""
    campaign, forum = campaign_thread.campaign, campaign_thread.thread.forum_id
    rows = _with_characters(campaign.pk, forum, post.author_id, None if post.author_id else post.author_name)
    if not rows:
        return campaign.accounts.create(forum_id=forum, member_id=post.author_id, name=post.author_name)
    account: Account = rows[0]
    account.campaign = campaign
    plays_of.keep(account, tuple(row.key for row in rows if row.key and not row.retired))
    if account.name != post.author_name:
        account.name = post.author_name
        account.save(update_fields=["name"])
    return account


@prepared
def _with_characters(campaign: int, forum: int, member_id: str, name: str | None) -> QuerySet[Any]:
    """The account, once for each of its characters."""
    by_name = {} if name is None else {"name": name}
    accounts = Account.objects.filter(campaign=campaign, forum=forum, member_id=member_id, **by_name)
    rows = accounts.annotate(key=F("characters__key"), retired=F("characters__retired"))
    return rows.order_by("characters__npc", "characters__name__alphabetical", "characters__pk")


def discover(campaign_thread: CampaignThread) -> list[Account]:
    """An account for each author in the thread, those from before its adoption included."""
    with background_work(campaign_thread.campaign):
        rolls = roll_posts(PostVersion.objects.filter(post__thread=campaign_thread.thread_id))
        latest = {
            post.author_id or post.author_name: post
            for post in campaign_thread.thread.posts.filter(from_bot=False, erased=False)
            if post.pk not in rolls
        }
        return [author_of(campaign_thread, post) for post in latest.values()]


def likely_characters(account: Account, characters: Iterable[Character]) -> list[Character]:
    """A suggestion for the GM, from names alone."""
    name = fold(account.name)
    return [
        character
        for character in characters
        if character.pk == account.asks_for_id or name in (fold(character.name), fold(character.player_name))
    ]


def why_unlinkable(account: Account) -> str:
    """Empty, unless it is the bot's."""
    if not account.forum.is_bot(account.member_id, account.name):
        return ""
    cause = gettext(
        "%(name)s is the bot's account, and nothing that it posts is played. "
        "To play or narrate with it, first give the bot another one."
    )
    return cause % {"name": account.name}


def linked(campaign: Campaign) -> list[Account]:
    """Those whose orders are played."""
    accounts = campaign.accounts.filter(LINKED)
    return [each for each in accounts.distinct().select_related("forum") if not why_unlinkable(each)]


def link(
    account: Account, characters: Iterable[Character], *, is_gm: bool = False, ignored: bool = False
) -> None:
    """Sets all that the account may do. What it posted while it played nobody is read again."""
    with unit_of_work(account.campaign):
        characters = list(characters)
        if (characters or is_gm) and (cause := why_unlinkable(account)):
            raise NotAllowed(cause)
        for character in characters:
            if character.campaign_id != account.campaign_id:
                raise NotAllowed(gettext("%(name)s belongs to another campaign.") % {"name": character.name})
        account.characters.set(characters)
        account.is_gm, account.ignored, account.waiting, account.asks_for = is_gm, ignored, False, None
        account.save(update_fields=["is_gm", "ignored", "waiting", "asks_for"])
        if (characters or is_gm) and not ignored:
            unplayed = account.processed_posts.filter(
                unlinked=True, version__seen_at__gte=timezone.now() - REMEMBERED
            )
            Thread.objects.filter(pk__in=unplayed.values("version__post__thread")).update(
                next_read_at=timezone.now()
            )
            unplayed.update(again=True)
