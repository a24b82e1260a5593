"""An awaited player posts, and the bot finds no order. It says so once a round, and never plays a guess."""

from collections.abc import Iterable
from dataclasses import dataclass

from combat.models import Round
from combat.orders import still_awaited
from combat.state import current_fight
from forumsync.forum_dice import forum_roll
from forumsync.inbound import moved
from forumsync.inbound.threads import playable_versions
from forumsync.models import PostVersion
from referee.models import Account, CampaignThread, Notice
from referee.orders.author import Author, speaker_of
from referee.orders.reader import reader_for
from referee.orders.timing import crossed_the_report
from referee.unit_of_work import UnitOfWork
from rulesets.orders.keys import Verb
from rulesets.orders.writing import Writer

# Of a player's latest posts, so many are looked at.
LOOKED_AT = 5


@dataclass(frozen=True)
class OrderlessPost:
    account: Account
    version: PostVersion
    # The keys of its author's awaited fighters.
    fighters: list[str]
    probable_line: str | None


def orderless_posts(campaign_thread: CampaignThread, round_: Round) -> list[OrderlessPost]:
    """For each awaited player, the latest such post of this round."""
    awaited = {} if round_.frozen else still_awaited(round_)
    players = campaign_thread.campaign.accounts.filter(
        characters__key__in=awaited, forum=campaign_thread.thread.forum_id, ignored=False
    )
    found, reader = [], None
    for account in players.distinct():
        for version in _latest_versions(campaign_thread, round_, account):
            if version.processed.moves:
                break
            reader = reader or reader_for(campaign_thread.campaign, round_)[0]
            speaker = speaker_of(account)
            said = reader.read(version.text, speaker)
            line = reader.probable_line(version.text, speaker)
            # Whoever only rolls or asks has had their answer.
            if line or not (said.orders or said.refusals):
                fighters = [key for key in speaker.plays if key in awaited]
                found.append(OrderlessPost(account, version, fighters, line))
                break
    return found


def give_hints(work: UnitOfWork, campaign_thread: CampaignThread, played: Iterable[PostVersion]) -> None:
    """Once all the new posts are played: a later one may hold the order."""
    if (round_ := work.round_in(campaign_thread)) is None:
        return
    new = {version.pk for version in played if not version.processed.moves}
    for post in orderless_posts(campaign_thread, round_) if new else []:
        author = Author(work, campaign_thread, post.version.post, post.account)
        away = all(author.character(key).away for key in post.fighters)
        if post.version.pk in new and not away and set(post.fighters).isdisjoint(round_.hinted):
            author.answer(_hint(author, post, round_))
            author.await_an_edit()
            round_.hinted = [*round_.hinted, *post.fighters]
            round_.save(update_fields=["hinted"])


def _latest_versions(campaign_thread: CampaignThread, round_: Round, account: Account) -> list[PostVersion]:
    """Of the account's posts since the round opened, the newest first."""
    versions = playable_versions(campaign_thread.thread).filter(
        account.as_author("post__"), seen_at__gte=round_.opened_at
    )
    latest: dict[int, PostVersion] = {}
    for version in versions.exclude(processed=None).select_related("processed").order_by("-pk")[:LOOKED_AT]:
        latest.setdefault(version.post_id, version)
    return [
        version
        for version in latest.values()
        if not version.deleted
        and not forum_roll(version.text)
        and not moved.elsewhere(version.post).exists()
        and not version.post.versions.filter(seen_at__lt=round_.opened_at).exists()
        and not version.post.notices.filter(kind__in=Notice.UNPLAYED).exists()
        and not crossed_the_report(version.post, round_)
    ]


def _hint(author: Author, post: OrderlessPost, round_: Round) -> str:
    words = author.words
    if post.probable_line:
        return words.say(
            "Your post holds no order that I can read. If you meant “{line}”, post it on a line of its own.",
            line=post.probable_line,
        )
    if example := _example(author, post, round_):
        return words.say(
            "Your post holds no order that I can read. Post one on a line of its own, such as “{line}”.",
            line=example,
        )
    return words.say("Your post holds no order that I can read. Write !help for the list.")


def _example(author: Author, post: OrderlessPost, round_: Round) -> str:
    game, fight = round_.game, current_fight(round_)
    choices = game.choices(fight, fight.fighters[post.fighters[0]])
    writer = Writer(game.vocabulary, (each.person for each in fight.fighters.values()), author.words.voice)
    if (order := min(choices, key=lambda choice: choice.verb != Verb.ATTACK, default=None)) is None:
        return ""
    return f"!{writer.action(order)}" if len(author.speaker.plays) == 1 else writer.line(order)
