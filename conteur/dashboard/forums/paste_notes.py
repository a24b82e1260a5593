"""What the preview of a paste says of each post."""

from datetime import tzinfo

from django.utils import formats, timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from combat.models import Round
from forumsync.manual.names import folded
from referee.models import CampaignThread, ProcessedPost
from referee.pastes.model import Reason, Row
from rulesets.voice import Voice

_REASONS = {
    Reason.DOUBLE: _("It is the same as this author's previous post, above."),
    Reason.OLDER_TEXT: _("This is an older text of a post that has been edited. Tick it to go back to it."),
    Reason.SAMPLE: _("It was brought while the campaign was being set up, and has not been played."),
    Reason.UNTICKED: _("It was left unticked before, and has not been played."),
    Reason.REMOVED: _("This post has been removed."),
    Reason.BEFORE_REPORT: _("It comes before a report, so its orders were for an earlier round."),
    Reason.BEFORE_SETUP: _("It was posted before the campaign was set up."),
    Reason.QUOTE: _(
        "It holds a quote, and a copied page does not show where that ends. "
        "Tick it if all these orders are its author's. If not, remove the quote from the pasted text."
    ),
    Reason.DOUBTFUL_PAGE: _(
        "This page may be from another topic, or another forum. Tick the post if it belongs here."
    ),
    Reason.REPORT: _("This is the bot's own post. It is not played, and counts as published."),
    Reason.KNOWN: _("Already read."),
    Reason.MOVED: _("Already read in the topic from which it was moved."),
    Reason.FORUM_DICE: _("These are the forum's own dice. They are not played, and show in the tracker."),
    Reason.EMPTY: _("It has no text, apart from any quotes."),
    Reason.BEFORE_START: _("This post is from before the start, and is not played"),
    Reason.ERASED: _("Its author has been erased, so it is neither kept nor played."),
}


def why_unticked(row: Row, zone: tzinfo) -> str:
    if row.reason is not Reason.REPEAT or row.twin is None:
        return str(_REASONS[row.reason]) if row.reason else ""
    values = {
        "name": row.twin.post.author_name,
        "date": formats.date_format(timezone.localtime(row.twin.seen_at, zone), "SHORT_DATETIME_FORMAT"),
    }
    processed = ProcessedPost.objects.filter(version=row.twin).select_related("round").first()
    if processed and processed.round:
        told = gettext("Already pasted on %(date)s, as %(name)s's orders for round %(number)s.")
        told %= {**values, "number": processed.round.label}
    else:
        told = gettext("Already pasted on %(date)s, as a post by %(name)s.") % values
    return " ".join([told, gettext("Tick it if it was really posted again.")])


def notes_on(row: Row, voice: Voice) -> list[tuple[str, bool]]:
    """Each with whether the GM should act on it."""
    notes, heading = [], row.piece.heading if row.piece else None
    if not row.playable:
        return []
    if not row.author.name:
        notes.append((gettext("No author was found above this text. Who wrote it?"), True))
    elif heading and folded(heading.name) != folded(row.author.name):
        notes.append((gettext("Pasted under the name “%(name)s”.") % {"name": heading.name}, False))
    if row.ignored:
        notes.append((gettext("This account is ignored: the bot takes no order from it."), True))
    elif row.plays_nobody:
        notes.append((plays_nobody(row.author.name, row.near_name, has_orders=bool(row.orders)), True))
    for refusal in row.refusals:
        said = gettext("As things stand, “%(line)s” would be refused: %(cause)s")
        notes.append((said % {"line": refusal.typed, "cause": voice(refusal.cause)}, True))
    if row.hint:
        said = gettext("Its author may have meant “%(line)s”. A guess is never played.")
        notes.append((said % {"line": row.hint}, True))
    if row.piece and row.piece.has_quotes:
        notes.append((gettext("Its quotes are left out."), False))
    return notes


def plays_nobody(name: str, near_name: str, *, has_orders: bool = False) -> str:
    if near_name:
        said = gettext("%(name)s plays nobody yet. Did you mean %(near)s?")
    elif has_orders:
        said = gettext("%(name)s plays nobody yet. Correct the name, or link this newcomer from the inbox.")
    else:
        said = gettext("%(name)s plays nobody yet.")
    return said % {"name": name, "near": near_name}


def round_note(campaign_thread: CampaignThread, round_: Round | None) -> str:
    if not campaign_thread.followed:
        return gettext("These posts only show who plays. Their orders will not be played.")
    if round_ is None:
        return gettext("No fight is in progress in this thread.")
    if round_.frozen:
        said = gettext(
            "Round %(number)s of “%(name)s” waits for you. Until then, players' orders are refused."
        )
    else:
        said = gettext("Orders will count for round %(number)s of “%(name)s”.")
    return said % {"number": round_.label, "name": round_.encounter.name}
