"""Which rolls are for the GM's eyes alone: `!jet secret 1d20`, and those inside `[hide]`."""

import re

from rulesets.orders.order_draft import OrderDraft
from rulesets.orders.quotes import own_text
from rulesets.orders.words import Words
from rulesets.phrases import Phrase

# What an answer quotes instead of a secret roll's line.
UNQUOTED = "!…"

_MARK = re.compile(
    r"[\s:(\[]*+(?:en |in )?(?:secr[eè]te?s?|cach[ée]e?s?|hidden)(?![\w'’])[\s:,)\]]*+", re.IGNORECASE
)
_HIDE = re.compile(r"\[(/?)hide(?:=[^\]\n]{0,200})?\]", re.IGNORECASE)


def mark_apart(draft: OrderDraft, text: str) -> tuple[str, bool]:
    """The word counts right after the verb only, and not where it opens a skill's name."""
    mark = _MARK.match(text)
    if not mark or (draft.actor and draft.kit.skills.leading(Words.of(text))):
        return text, False
    return f" {text[mark.end() :]}", True


def hidden_part(text: str) -> str:
    """A `[hide]` that is left open runs to the end of the post."""
    if not _HIDE.search(text):
        return ""
    pieces = _HIDE.split(own_text(text))[1:]
    hidden, depth = [], 0
    for closes, following in zip(pieces[::2], pieces[1::2], strict=True):
        depth = max(depth - 1, 0) if closes else depth + 1
        hidden += [following] * bool(depth)
    return "\n".join(hidden)


def unexplained() -> Phrase:
    """The true cause would quote the line."""
    return Phrase(
        "This secret roll could not be made, and is not quoted here. "
        "Write it like !roll secret 1d20+2 or !check secret SKILL."
    )
