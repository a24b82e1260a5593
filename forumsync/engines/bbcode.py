"""Messages as BBCode, in which nothing but the bot's own tags is alive."""

import re
from collections.abc import Mapping
from urllib.parse import quote

from forumsync.messages import Block, Message, Style

# Unseen, it keeps the forum from recognising a tag, an entity, a mention, a hashtag or an address.
# None of these belongs in an order, so one that is copied from a post holds no hidden character.
_JOINER = "\u2060"
_OPENERS = re.compile(r"\[|<(?=[a-z/!?])|&(?=#|\w+;)|@(?=\S)|#(?=[^\W\d])|:(?=//)|\bwww(?=\.)", re.IGNORECASE)


def render(message: Message, styles: Mapping[Style, str]) -> str:
    """`styles` holds a pattern such as `[b]{}[/b]` for each style that has markup."""

    def markup(block: Block) -> str:
        text = _OPENERS.sub(rf"\g<0>{_JOINER}", block.text)
        if block.link.startswith(("http://", "https://")):
            text = f"[url={quote(block.link, safe=':/?#&=%+,;~', errors='replace')}]{text}[/url]"
        return styles.get(block.style, "{}").format(text)

    return message.render(markup)
