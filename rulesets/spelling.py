"""One spelling for all the ways in which people type the same thing."""

import unicodedata

_SAME = str.maketrans(
    {"œ": "oe", "æ": "ae", "ø": "o", "×": "x"}
    | dict.fromkeys("’‘ʼ`", "'")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("−–—‐‑", "-")
)


def fold(text: str) -> str:
    """Lower case, with no accents, invisible characters, typographic marks or runs of spaces."""
    if not text.isascii():
        decomposed = unicodedata.normalize("NFKD", text.replace("´", "'")).casefold()
        text = "".join(c for c in decomposed if unicodedata.category(c) not in ("Mn", "Cf"))
    return " ".join(text.lower().translate(_SAME).split())
