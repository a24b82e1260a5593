"""What a paste holds, and which of its posts look new. Nothing is written."""

import logging
from dataclasses import replace

from django.db.models import Max, Q

from combat.models import Round
from forumsync.errors import ForumError, Trouble
from forumsync.forum_dice import forum_roll
from forumsync.manual import pasted_ids, repeats
from forumsync.manual.names import Member
from forumsync.manual.pasted_reports import report_lines, reports_in
from forumsync.manual.pasting import Pasted, divide
from forumsync.manual.saved_pages import SavedTopic
from forumsync.models import Post, PostVersion
from forumsync.outbound.references import references_in
from referee import moved_posts
from referee.models import CampaignThread, Report
from referee.orders.reader import reader_for
from referee.pastes.authors import Authors, is_linked, speaker_of
from referee.pastes.model import Choice, Paste, Preview, Reason, Row
from referee.pastes.unplayed import Why, samples, why_unplayed
from rulesets import storage

logger = logging.getLogger(__name__)


def preview(campaign_thread: CampaignThread, paste: Paste) -> Preview:
    """Raises ForumError."""
    authors, round_ = Authors(campaign_thread), campaign_thread.current_round
    rows = (
        _page_rows(campaign_thread, paste, paste.page, authors)
        if paste.page
        else _text_rows(campaign_thread, paste, authors)
    )
    _mark_the_past(campaign_thread, rows)
    for row in rows:
        may_quote = row.piece and (row.piece.may_quote_an_order or set(row.orders) & set(paste.quoted))
        if row.reason is None and may_quote:
            row.reason = Reason.QUOTE
        elif row.reason is None and paste.doubtful:
            row.reason = Reason.DOUBTFUL_PAGE
        row.ticked = _is_ticked(row, paste.choices.get(row.key))
    if campaign_thread.followed:
        _read_orders(
            campaign_thread, round_, [row for row in rows if row.playable and row.author.name], authors
        )
    versions = PostVersion.objects.filter(post__thread=campaign_thread.thread_id)
    shown = replace(
        paste,
        choices={row.key: row.choice for row in rows},
        last_version=versions.aggregate(last=Max("pk"))["last"] or 0,
        round_state=f"{round_.pk}:{round_.frozen}" if round_ else "",
    )
    return Preview(shown, rows, round_)


def _text_rows(campaign_thread: CampaignThread, paste: Paste, authors: Authors) -> list[Row]:
    reports = reports_in(campaign_thread.thread, paste.text)
    pieces = divide(paste.text, authors.names, author=paste.author, reports=reports, headings=paste.headings)
    rows = [
        Row(each.start, _author(each.author, paste.choices.get(each.start), authors), each.text, each)
        for each in pieces
    ]
    if not rows:
        raise ForumError(Trouble.NOTHING_PASTED)
    posts = [Pasted(row.author.name, row.text) for row in rows]
    copies, doubles = repeats.earlier_copies(campaign_thread.thread, posts), repeats.doubles(posts)
    for piece, row, twin, double in zip(pieces, rows, copies, doubles, strict=True):
        row.twin, row.orders = twin, campaign_thread.order_lines(row.text)
        if piece.reference:
            row.reason = Reason.REPORT
        elif forum_roll(row.text):
            row.reason, row.orders = Reason.FORUM_DICE, []
        elif not row.text:
            row.reason = Reason.EMPTY
        elif twin:
            row.reason = _why_not_played(twin) or Reason.REPEAT
        elif double:
            row.reason = Reason.DOUBLE
    return rows


def _page_rows(
    campaign_thread: CampaignThread, paste: Paste, page: SavedTopic, authors: Authors
) -> list[Row]:
    thread, shown = campaign_thread.thread, [seen.post for _, seen in sorted(page.posts.items())]
    stored = {post.remote_id: post for post in thread.posts.filter(pasted=False, remote_id__in=page.posts)}
    pasted = {number: post for post, number in pasted_ids.true_numbers(thread, shown).items()}
    reports, rows = reports_in(thread, "\n".join(post.text for post in shown)), []
    for post in shown:
        author = _author(Member(post.author, post.author_id or ""), paste.choices.get(post.id), authors)
        row = Row(post.id, author, post.text, orders=campaign_thread.order_lines(post.text))
        if known := stored.get(post.id) or pasted.get(post.id):
            _compare(campaign_thread, row, list(known.versions.all()))
        else:
            _compare_with_other_threads(campaign_thread, row, post.author)
        is_report = not row.orders and report_lines(post.text.splitlines(), reports)
        if known and known.erased:
            row.reason, row.orders = Reason.ERASED, []
        elif is_report or thread.forum.is_bot(post.author_id, post.author):
            row.reason, row.orders = Reason.REPORT, []
        elif forum_roll(post.text):
            row.reason, row.orders = Reason.FORUM_DICE, []
        elif post.id <= (thread.starts_after or 0):
            row.reason = Reason.BEFORE_START
        elif not known and not post.text:
            row.reason = Reason.EMPTY
        rows.append(row)
    return rows


def _compare(campaign_thread: CampaignThread, row: Row, versions: list[PostVersion]) -> None:
    """With the stored post that a page shows again."""
    row.twin = latest = versions[-1]
    if reason := _why_not_played(latest):
        row.reason = reason
    elif latest.post.pasted and row.orders == campaign_thread.order_lines(latest.text):
        row.reason = Reason.REPEAT
    elif row.text == latest.text:
        row.reason = Reason.KNOWN
    elif any(row.text == version.text for version in versions):
        row.reason = Reason.OLDER_TEXT
    else:
        row.edited = True


def _compare_with_other_threads(campaign_thread: CampaignThread, row: Row, author: str) -> None:
    post = Post(thread=campaign_thread.thread, remote_id=row.key, author_name=author[:200])
    if others := moved_posts.other_rows(campaign_thread, post):
        row.edited = not PostVersion.objects.filter(post__in=others, text=row.text).exists()
        row.reason = None if row.edited else Reason.MOVED


def _why_not_played(version: PostVersion) -> Reason | None:
    if version.post.versions.latest("pk").deleted:
        return Reason.REMOVED
    return {Why.SAMPLE: Reason.SAMPLE, Why.UNTICKED: Reason.UNTICKED, None: None}[why_unplayed(version.post)]


def _author(found: Member, choice: Choice | None, authors: Authors) -> Member:
    return found if choice is None or choice.author == found.name else authors.names.member(choice.author)


def _mark_the_past(campaign_thread: CampaignThread, rows: list[Row]) -> None:
    """A post that is new here may be an old one, whose orders were for a round that is over."""
    if not campaign_thread.followed:
        return
    opening = Report.objects.filter(
        Q(opens__number__gt=1) | Q(opens__take__gt=1), post__thread=campaign_thread.thread_id
    )
    references = set(opening.values_list("post__reference", flat=True))
    # On a page, a post's number places it among those of other pages too.
    real = campaign_thread.thread.posts.filter(pasted=False)
    told_at = real.filter(remote_id__in=opening.values("post__remote_id")).aggregate(last=Max("remote_id"))
    set_up_at = samples(campaign_thread).filter(pasted=False).aggregate(last=Max("remote_id"))
    later = None
    for row in reversed(rows):
        if row.reason is None and not row.edited and row.orders:
            row.reason = later
            if row.piece is None and row.key < (set_up_at["last"] or 0):
                row.reason = Reason.BEFORE_SETUP
            elif row.piece is None and row.key < (told_at["last"] or 0):
                row.reason = later or Reason.BEFORE_REPORT
        elif row.reason is Reason.REPORT and not references.isdisjoint(references_in(row.text)):
            later = Reason.BEFORE_REPORT
        elif row.reason is Reason.SAMPLE and row.piece is None:
            later = Reason.BEFORE_SETUP


def _is_ticked(row: Row, choice: Choice | None) -> bool:
    """A tick stands only against the warning that the GM has seen."""
    if choice and choice.warning == row.choice.warning:
        return choice.ticked and row.playable
    return row.reason is None


def _read_orders(
    campaign_thread: CampaignThread, round_: Round | None, rows: list[Row], authors: Authors
) -> None:
    """What the bot would answer. A sheet that does not read must not keep the GM from pasting."""
    try:
        reader = reader_for(campaign_thread.campaign, round_)[0]
    except storage.UNREADABLE:
        logger.exception("thread %s: the orders of a paste cannot be checked", campaign_thread.thread_id)
        reader = None
    for row in rows:
        account = authors.account(row.author)
        row.ignored = bool(row.orders and account and account.ignored)
        row.plays_nobody = not (account and (is_linked(account) or account.ignored))
        row.near_name = authors.near_name(row.author.name) if row.plays_nobody else ""
        if reader and account and is_linked(account) and not account.ignored:
            said = reader.read(row.text, speaker := speaker_of(account))
            row.refusals = said.refusals
            if not said.refusals:  # Knowing the game and its fighters, some lines turn out to be prose.
                row.orders = [order.typed for order in said.orders]
            if round_ and not row.orders and not account.is_gm:
                row.hint = reader.probable_line(row.text, speaker)
