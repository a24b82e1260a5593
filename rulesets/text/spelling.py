"""One spelling for all the ways in which people type the same thing."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal

from rapidfuzz.distance import OSA

_SAME = str.maketrans(
    {"œ": "oe", "æ": "ae", "ø": "o", "×": "x"}
    | dict.fromkeys("’‘ʼ`", "'")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("−–—‐‑", "-")
)
# A letter and the marks that may follow it.
_CLUSTER = re.compile(r".?[^\x00-\u02ff]{1,64}|[\xa0-\u02ff]", re.DOTALL)
_NOT_ASCII = re.compile(r"[^\x00-\x7f]{1,64}")


def normalised(form: Literal["NFC", "NFKD"], text: str) -> str:
    """As `unicodedata.normalize`, which takes quadratic time to sort a long run of accents."""
    if len(text) <= 500:
        return unicodedata.normalize(form, text)
    return _CLUSTER.sub(lambda cluster: unicodedata.normalize(form, cluster[0]), text)


def fold(text: str) -> str:
    """Lower case, with no accents, invisible characters, typographic marks or runs of spaces."""
    if not text.isascii():
        text = _NOT_ASCII.sub(lambda run: _folded_run(run[0]), text)
    return " ".join(text.lower().translate(_SAME).split())


@lru_cache(maxsize=4096)
def _folded_run(run: str) -> str:
    """A search folds every post of a campaign, where the same few accented letters come back."""
    decomposed = unicodedata.normalize("NFKD", run.replace("´", "'")).casefold()
    return "".join(c for c in decomposed if unicodedata.category(c) not in ("Mn", "Cf")).translate(_SAME)


def same_adjective(one: str, other: str) -> bool:
    """In either gender and number: `empoisonné`, `empoisonnées`."""
    first, second = (re.sub(r"e*s?\b", "", fold(each)) for each in (one, other))
    return first == second


def is_a_slip_for(typed: str, word: str) -> bool:
    """The same word, or one letter away from a long one: `forge` is not `force`."""
    first, second = fold(typed), fold(word)
    return OSA.distance(first, second, score_cutoff=1) <= (len(second) > 5)
