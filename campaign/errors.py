from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from django.utils.translation import get_language

from rulesets.phrases import Mistake

if TYPE_CHECKING:
    from campaign.models import Campaign


class NotAllowed(Exception):
    """What the GM asked cannot be done now. The message, already translated, says why."""


@contextmanager
def refusing(campaign: "Campaign") -> Iterator[None]:
    """What the rules refuse becomes NotAllowed, in the reader's language."""
    try:
        yield
    except Mistake as mistake:
        raise NotAllowed(campaign.voice(get_language())(mistake.phrase)) from None
