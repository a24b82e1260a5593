"""Reads now, in a campaign just imported, whatever a page or a worker would read later."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext

from campaign.models import Campaign, Character, Creature, Injury
from combat import seeds
from combat.models import Encounter, Round, Submission
from conteur.transfer.objections import Objections
from conteur.transfer.rows import MALFORMED
from conteur.zip_files import damaged
from forumsync.models import OutgoingPost
from referee.models import CalledCheck, Notice
from rulesets.conditions import Condition
from rulesets.fight import Tactic


def proofread(campaign: Campaign, objections: Objections) -> None:
    """Raises UnreadableZip."""
    try:
        _ = campaign.zone
    except (*MALFORMED, OSError):
        raise damaged(gettext("“%(value)s” is not known here.") % {"value": campaign.time_zone}) from None
    if not campaign.clocks.filter(is_main=True).exists():
        raise damaged(gettext("The campaign has no story clock."))
    with _objecting(objections, gettext("The house rules cannot be read.")):
        _ = campaign.rules
    with _objecting(objections, gettext("The lists of items and activities cannot be read.")):
        _ = campaign.lists
    _read_sheets(campaign, objections)
    _read_history(campaign, objections)
    keys = set(campaign.characters.values_list("key", flat=True))
    for encounter in campaign.encounters.all():
        _read_fight(encounter, keys, objections)


@contextmanager
def _objecting(objections: Objections, cause: str) -> Iterator[None]:
    try:
        yield
    except MALFORMED:
        objections.add(cause)


def _read_sheets(campaign: Campaign, objections: Objections) -> None:
    holders: list[Character | Creature] = [*campaign.characters.all(), *campaign.creatures.all()]
    for holder in holders:
        try:
            _ = holder.sheet
        except MALFORMED:
            cause = gettext("The sheet of “%(name)s” cannot be read.") % {"name": holder.name}
            objections.add(cause, excused=isinstance(holder, Character) and _is_as_logged(holder))
    injuries = Injury.objects.filter(character__campaign=campaign).order_by()
    game = campaign.game
    # In a board's own game, an injury outlives the version in which its gauge or condition was a wound.
    known = game.reasons if game.made_of_its_rules else [each.name for each in game.hurt_kinds]
    for name, kind in injuries.values_list("character__name", "kind").distinct():
        if kind not in known:
            objections.add(gettext("An injury of “%(name)s” is of an unknown kind.") % {"name": name})


def _is_as_logged(character: Character) -> bool:
    """Then the old site wrote this very sheet. Pages say that it does not read, and the GM replaces it."""
    latest = character.changes.filter(after__isnull=False).order_by("entry_id").last()
    return latest is not None and latest.after == character.stored_sheet


def _read_history(campaign: Campaign, objections: Objections) -> None:
    for entry in campaign.entries.defer("search_text", "text").iterator():
        with _objecting(objections, gettext("An event of day %(day)d cannot be read.") % {"day": entry.day}):
            _ = entry.events
    called = CalledCheck.objects.filter(campaign_thread__campaign=campaign)
    waiting: list[Notice | CalledCheck] = [*campaign.notices.filter(stored_order__isnull=False), *called]
    for each in waiting:
        with _objecting(objections, gettext("An order that awaits a ruling cannot be read.")):
            _ = each.order
    for post in OutgoingPost.objects.filter(thread__campaign_thread__campaign=campaign).iterator():
        cause = gettext("The bot's post “%(reference)s” cannot be read.") % {"reference": post.reference}
        with _objecting(objections, cause):
            _ = [block.text for block in post.message.blocks]


def _read_fight(encounter: Encounter, keys: set[str], objections: Objections) -> None:
    incomplete = gettext("The fight “%(name)s” cannot be read.") % {"name": encounter.name}
    if not seeds.are_sound(encounter):
        raise damaged(incomplete)
    with _objecting(objections, incomplete):
        _ = [Condition(key) for each in encounter.participants.all() for key in each.conditions]
    opened = encounter.rounds.filter(status=Round.Status.RESOLVED).exists()
    if encounter.status != Encounter.Status.PREPARED and not opened:
        objections.add(incomplete)
    unreadable = gettext("Round %(number)d of “%(name)s” cannot be read.")
    for round_ in encounter.rounds.prefetch_related("submissions").iterator(100):
        with _objecting(objections, unreadable % {"number": round_.number, "name": encounter.name}):
            _read_round(round_, list(round_.submissions.all()), keys)


def _read_round(round_: Round, submissions: list[Submission], keys: set[str]) -> None:
    _ = round_.events, round_.dice, round_.amendments, round_.requests
    _ = [Tactic(tactic) for tactic in round_.silent.values() if tactic]
    actors = {order.actor for each in submissions for order in each.orders if order.actor}
    if not keys >= {*round_.start.fighters, *round_.end.fighters, *actors}:
        raise LookupError("a fighter is none of the campaign's characters")
