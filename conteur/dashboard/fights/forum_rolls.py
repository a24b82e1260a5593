"""The dice that the forum itself has rolled during a fight, for the GM to rule on."""

from dataclasses import dataclass

from django.db.models import Min

from combat.models import Encounter
from forumsync.forum_dice import ForumRoll, forum_roll, roll_posts
from forumsync.models import Post, PostVersion
from referee.models import CampaignThread
from rulesets.orders.lines import order_lines

MOST_SHOWN = 10


@dataclass(frozen=True)
class ShownRoll:
    post: Post
    roll: ForumRoll
    # The round that was open when it was first read.
    round_number: str
    # Staff can edit the result.
    first: ForumRoll | None
    deleted: bool
    by_a_gm: bool

    @property
    def holds_orders(self) -> bool:
        return bool(order_lines("\n".join(self.roll.lines)))


def forum_rolls(encounter: Encounter, campaign_thread: CampaignThread) -> list[ShownRoll]:
    """The latest first."""
    played = encounter.rounds.filter(number__gt=0).order_by("pk").values_list("opened_at", "number", "turn")
    rounds = [(opened_at, turn or str(number)) for opened_at, number, turn in played]
    if not rounds:
        return []
    versions = PostVersion.objects.filter(post__thread=campaign_thread.thread_id, seen_at__gte=rounds[0][0])
    if not (numbers := roll_posts(versions)):
        return []
    posts = Post.objects.filter(pk__in=numbers).annotate(seen_at=Min("versions__seen_at"))
    gms = encounter.campaign.accounts.filter(is_gm=True, forum=campaign_thread.thread.forum_id)
    known_as = {account.member_id or account.name for account in gms}
    shown = []
    for post in posts.filter(seen_at__gte=rounds[0][0]).order_by("-remote_id")[:MOST_SHOWN]:
        texts = list(post.versions.all())
        rolls = [roll for each in texts if (roll := forum_roll(each.text))]
        shown.append(
            ShownRoll(
                post,
                rolls[-1],
                round_number=[label for opened_at, label in rounds if opened_at <= post.seen_at][-1],
                first=rolls[0] if rolls[0] != rolls[-1] else None,
                deleted=texts[-1].deleted,
                by_a_gm=(post.author_id or post.author_name) in known_as,
            )
        )
    return shown
