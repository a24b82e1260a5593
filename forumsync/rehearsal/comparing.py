"""Whether the sample reads as it was sent."""

import html
import re
import unicodedata
from collections.abc import Callable, Iterator

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from forumsync.client import PagePost
from forumsync.messages import Message
from forumsync.models import Forum

# Whether a game would take anything in this text for an order.
HoldsOrder = Callable[[str], bool]

# The sample's own words hold none of these: BBCode, HTML, Markdown.
_RAW_TAG = re.compile(r"\[/?[a-z]{1,12}[\]=:]|</?[a-z]{1,12}[ >]|\*\*|\]\(", re.IGNORECASE)
_AS_TYPED = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "…": "..."})


class Check(TextChoices):
    OWN = "own", _("The bot recognises the post as its own")
    WORDS = "words", _("All its lines are there, with its reference")
    ACCENTS = "accents", _("Accents and signs are intact")
    TAGS = "tags", _("No tag shows as text")
    NO_ORDER = "no_order", _("The order that it quotes is not read as an order")


def failed_checks(forum: Forum, sent: Message, read: PagePost, holds_order: HoldsOrder) -> set[Check]:
    letters, signs = _letters(read.text), _signs(read.text)
    lines = list(_lines(sent, forum))
    present = [line for line in lines if _letters(line) in letters]
    passed = {
        Check.OWN: forum.is_bot(read.author_id, read.author),
        Check.WORDS: present == lines,
        Check.ACCENTS: all(_signs(line) in signs for line in present),
        Check.TAGS: not _RAW_TAG.search(read.text),
        Check.NO_ORDER: not holds_order(read.text),
    }
    return {check for check, is_passed in passed.items() if not is_passed}


def _lines(message: Message, forum: Forum) -> Iterator[str]:
    """A spoiler's title is not read as a part of its post."""
    for block in message.blocks:
        if not (block.address and forum.links == Forum.Links.LEFT_OUT):
            yield from block.text.splitlines()[block.folds :]


def _letters(text: str) -> str:
    """What is left of a text whatever happens to its charset."""
    return re.sub("[^A-Za-z0-9]", "", html.unescape(text))


def _signs(text: str) -> str:
    """All that shows, whether or not the forum curls its quotes."""
    shown = (each for each in text if not each.isspace() and unicodedata.category(each) != "Cf")
    return "".join(shown).translate(_AS_TYPED)
