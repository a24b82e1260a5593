"""Plays one version of one post, once."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.text import Truncator

from campaign.models import UnreadableSheet
from combat.models import Round
from forumsync.forum_dice import members_words
from forumsync.inbound.threads import playable_versions
from forumsync.models import Post, PostVersion, Thread
from queries.prepared import prepared
from referee import checks, erasing, moved_posts
from referee.accounts import author_of
from referee.models import CampaignThread, Notice, ProcessedPost
from referee.orders import moves
from referee.orders.author import Author
from referee.orders.dispatch import carry_out
from referee.orders.reader import reader_for
from referee.orders.refusals import answer_refusals
from referee.orders.timing import repeats_last_post
from referee.replies import Answer
from referee.unit_of_work import UnitOfWork
from rulesets.orders.keys import DIRECTIONS, FREE_ROLLS, Verb
from rulesets.orders.model import Order, Refusal
from rulesets.orders.parser import MAX_ORDERS

logger = logging.getLogger(__name__)

# They start a fight, in which the rest of the post is then read.
_OPENERS = (Verb.FIGHT, Verb.ACCEPT)


def unplayed(thread: Thread | int) -> QuerySet[PostVersion]:
    """Not a version that was edited again before its turn came: the latest edit counts."""
    edited = Exists(PostVersion.objects.filter(post=OuterRef("post"), pk__gt=OuterRef("pk")))
    return playable_versions(thread).filter(Q(~edited, processed=None) | Q(processed__again=True))


def still_unplayed(thread: Thread, versions: list[int]) -> list[PostVersion]:
    wanted = set(versions)
    found = _unplayed_from(thread.pk, thread.forum_id, min(wanted)) if wanted else []
    return [version for version in found if version.pk in wanted]


@prepared
def _unplayed_from(thread: int, forum: int, first: int) -> QuerySet[PostVersion]:
    """Most have no past to look up: an earlier play, a row in another thread, or a post that they repeat."""
    number = OuterRef("post__remote_id")
    played = ProcessedPost.objects.filter(version__post=OuterRef("post"))
    rows = Post.objects.filter(thread__forum=forum, remote_id=number).exclude(pk=OuterRef("post"))
    previous = Post.objects.filter(thread=thread, remote_id__lt=OuterRef(number)).order_by("-remote_id")
    twins = PostVersion.objects.filter(post__in=previous[:2], text=OuterRef("text"))
    return (
        unplayed(thread)
        .filter(pk__gte=first)
        .annotate(has_a_past=Q(Exists(played)) | Exists(rows) | Exists(twins))
    )


def _has_a_past(version: PostVersion) -> bool:
    return getattr(version, "has_a_past", True)


def play_post(work: UnitOfWork, campaign_thread: CampaignThread, version: PostVersion) -> None:
    """A post that cannot be played goes to the GM, and holds up no other."""
    earlier, elsewhere, lines = ProcessedPost(), list[Post](), list[str]()
    if _has_a_past(version):
        elsewhere = moved_posts.other_rows(campaign_thread, version.post)
        if moved_posts.was_erased(campaign_thread, elsewhere):
            erasing.forget(Post.objects.filter(pk=version.post_id))
            ProcessedPost.objects.update_or_create(version=version)
            version.refresh_from_db()
            return
        earlier = _processed_earlier(campaign_thread, version, elsewhere)

    def failed(error: Exception) -> None:
        if _holds_up_every_post(campaign_thread, error):
            raise error
        place = (work.campaign.pk, campaign_thread.thread_id, version.post.remote_id)
        logger.error("campaign %s, thread %s, post %s: could not be played", *place, exc_info=error)
        _hand_to_the_gm(work, campaign_thread, version, Notice.Kind.FAILED, "\n".join(lines))
        untouched = _carried_over(earlier, version)
        untouched.lines = lines
        _save(untouched, earlier)

    with work.item(set_aside=failed):
        processed = _carried_over(earlier, version)
        processed.lines = lines = campaign_thread.order_lines(members_words(version.text))[: MAX_ORDERS + 1]
        is_due = lines != earlier.lines or earlier.again
        if elsewhere:
            is_due = _is_due_after_a_move(work.round_in(campaign_thread), processed, earlier, elsewhere)
        if is_due and moved_posts.NOT_OURS not in earlier.done:
            account = author_of(campaign_thread, version.post)
            _play(Author(work, campaign_thread, version.post, account), processed, earlier)
        _save(processed, earlier)


def _is_due_after_a_move(
    round_: Round | None, processed: ProcessedPost, earlier: ProcessedPost, elsewhere: list[Post]
) -> bool:
    version = processed.version
    if moved_posts.has_left(version, elsewhere):
        # Its orders leave an open round with it. A round that is played has nothing to tell the GM.
        return round_ is not None and earlier.round == round_ and not round_.frozen
    if moved_posts.has_arrived(version):
        moved_posts.clear_false_deletions(elsewhere, earlier.moves)
        earlier.again |= moved_posts.is_owed_to(round_, version.post, earlier, elsewhere)
    return processed.lines != earlier.lines or earlier.again


def _holds_up_every_post(campaign_thread: CampaignThread, error: Exception) -> bool:
    """Then it is no fault of this one, which waits and is tried again."""
    if isinstance(error, UnreadableSheet) and (fight := campaign_thread.running_fight):
        return fight.participants.filter(character=error.character).exists()
    return False


def set_aside(work: UnitOfWork, campaign_thread: CampaignThread, version: PostVersion) -> None:
    """Without so much as reading its lines, which may be what killed the process."""
    earlier = _processed_earlier(
        campaign_thread, version, moved_posts.other_rows(campaign_thread, version.post)
    )
    excerpt = Truncator(version.text[:1000]).chars(300)
    _hand_to_the_gm(work, campaign_thread, version, Notice.Kind.SET_ASIDE, excerpt)
    _save(_carried_over(earlier, version), earlier)


def _hand_to_the_gm(
    work: UnitOfWork, campaign_thread: CampaignThread, version: PostVersion, kind: Notice.Kind, text: str
) -> None:
    work.campaign.notices.create(kind=kind, post=version.post, text=text)
    line = work.words.say("Your post could not be played. The GM has been told.")
    work.replies.append(Answer(campaign_thread, version.post.author_name, line))


def _processed_earlier(
    campaign_thread: CampaignThread, version: PostVersion, elsewhere: list[Post]
) -> ProcessedPost:
    own = (
        ProcessedPost.objects.filter(version__post=version.post, version__lte=version).last()
        or ProcessedPost()
    )
    return moved_posts.past(campaign_thread, version, own, elsewhere) if elsewhere else own


def _carried_over(earlier: ProcessedPost, version: PostVersion) -> ProcessedPost:
    kept = ("lines", "moves", "done", "round", "account", "unlinked")
    return ProcessedPost(version=version, **{name: getattr(earlier, name) for name in kept})


def _save(processed: ProcessedPost, earlier: ProcessedPost) -> None:
    if earlier.pk:
        ProcessedPost.objects.filter(pk=earlier.pk).update(unlinked=False, again=False)
        processed.pk = earlier.pk if earlier.version_id == processed.version_id else None
    processed.save()


def _play(author: Author, processed: ProcessedPost, earlier: ProcessedPost) -> None:
    version, text = processed.version, members_words(processed.version.text_with_hide_tags)
    processed.account, processed.unlinked = author.account, not author.linked
    if author.account.ignored:
        return
    double = not earlier.pk and _has_a_past(version) and repeats_last_post(version)
    round_, clock = author.round, author.campaign_thread.clock_id
    moved = moved_posts.round_moved_to(author.campaign_thread) if processed.lines and not round_ else None
    reader, fighters = reader_for(author.campaign, round_ or moved, clock)
    said = reader.read(text, author.speaker)
    if any(each.verb in FREE_ROLLS for each in said.refusals):  # A bare `!test` may answer the GM's call.
        called = checks.awaited_in(author.campaign_thread).values_list("character__key", flat=True)
        author.speaker = replace(author.speaker, called=tuple(called))
        said = reader.read(text, author.speaker)
    if not double and (openers := [order for order in said.orders if order.verb in _OPENERS]):
        processed.done = carry_out(author, openers, processed.done)
        reader, fighters = reader_for(author.campaign, (round_ := author.round) or moved, clock)
        said = reader.read(text, author.speaker)
    orders = [order for order in said.orders if order.verb not in _OPENERS]
    in_round = [order for order in orders if (round_ or moved) and _is_for_the_round(order, fighters)]
    typed: list[Order | Refusal] = [*orders, *said.refusals]
    processed.moves = [each.typed for each in typed if moves.is_move(each)]
    heard = _place_moves(
        author, round_, in_round, said.refusals, processed, earlier, quiet=double or earlier.again
    )
    if double:
        return
    if moved and in_round and not round_:
        _ask_to_wait(author, moved)
    refusals = [each for each in said.refusals if heard or not moves.is_move(each)]
    answer_refusals(author, refusals, earlier, round_)
    # Care that counted in a round is not given again, in downtime, by an edit after the fight.
    others = [
        order for order in orders if order not in in_round and not (earlier.round and moves.is_move(order))
    ]
    processed.done = carry_out(author, others, processed.done)
    author.allowance.settle()


def _ask_to_wait(author: Author, moved: Round) -> None:
    if moved.frozen:
        moves.turn_away(author, moved)
    else:
        line = author.words.say(
            "“{fight}” has been moved to this topic. "
            "Your orders will be taken once the GM goes on with it here.",
            fight=moved.encounter.name,
        )
        author.answer(line)


def _is_for_the_round(order: Order, fighters: set[str]) -> bool:
    whose = order.target if order.verb in DIRECTIONS else order.actor
    return moves.is_move(order) and (whose is None or whose in fighters)


def _place_moves(
    author: Author,
    round_: Round | None,
    orders: Sequence[Order],
    refusals: Sequence[Refusal],
    processed: ProcessedPost,
    earlier: ProcessedPost,
    *,
    quiet: bool,
) -> bool:
    """False if the post's moment has passed, so that its mistakes no longer matter."""
    mistakes = [refusal for refusal in refusals if moves.is_move(refusal)]
    if round_ and moves.in_time(author, round_, earlier.round):
        moves.take(author, round_, orders, mistakes, answered=processed.moves if quiet else earlier.moves)
        processed.round = round_ if orders or mistakes else earlier.round
        return True
    if round_ and round_.frozen and author.speaker.gm and not (quiet or earlier.round not in (None, round_)):
        rulings = [order for order in orders if order.verb in DIRECTIONS]
        moves.rule_on_draft(author, round_, rulings)
        if len(rulings) == len(orders):
            processed.round = round_
            return True
    if earlier.pk and not earlier.again and (earlier.round or round_):
        moves.note_late_edit(author, earlier, processed.moves)
        return False
    if round_ and orders and not quiet:
        moves.turn_away(author, round_)
    return not (round_ and (orders or quiet))
