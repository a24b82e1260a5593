"""The buttons under a moment between fights: to reveal a secret roll, and to undo."""

from collections.abc import Iterator, Sequence
from functools import partial

from django.utils.translation import gettext

from campaign.models import Campaign, Entry
from conteur.dashboard.actions import ActionForm, ActionPage
from referee import scenes
from referee.models import Notice


def reveal_button(action_page: ActionPage, notice: Notice) -> ActionForm:
    reveal = partial(scenes.reveal, notice, action_page.author)
    label, done = gettext("Reveal this roll"), gettext("The roll is now public.")
    return action_page.press(f"reveal-{notice.pk}", label, reveal, done, decisive=True)


def buttons(
    action_page: ActionPage, campaign: Campaign, entries: Sequence[Entry]
) -> Iterator[tuple[int | None, ActionForm]]:
    """Each with its entry's id."""
    ids = [entry.pk for entry in entries]
    for notice in scenes.unrevealed(campaign).filter(secret_roll__in=ids):
        yield notice.secret_roll_id, reveal_button(action_page, notice)
    label, done = gettext("Undo this"), gettext("It no longer counts.")
    for entry in scenes.undoable(campaign).filter(pk__in=ids):
        undo = partial(scenes.undo_entry, entry, author=action_page.author)
        yield entry.pk, action_page.press(f"undo-entry-{entry.pk}", label, undo, done, decisive=True)
