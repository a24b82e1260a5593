"""What may follow an order without being part of it: smileys, courtesies, brackets and `// remarks`."""

import re

_SMILEY = re.compile(
    r"(?:(?::[\w+-]++:)++|[:;=]['-]?[DPpOoSsxX3]|[xX]D++|<3|[oOT]_[oOT]|\\o/|@(?i:conteur|mj|gm))\W*+"
)
_NO_WORD = re.compile(r"\W*+")
_OPENERS = {")": "(", "]": "[", "}": "{"}
_BRACKET = re.compile(r"[()\[\]{}]")
_REMARK = re.compile(r"\s//")
_COURTESY = (
    r"s\.?[tv]\.?p|s['’ ]?il (?:te|vous) pla[iî]t|merci(?: (?:beaucoup|bien|d['’]avance|mj))?"
    r"|non,? merci|no,? thanks|please|pl[sz]|thanks?(?: you| a lot| in advance)?|thx|d[ée]sol[ée]e?|dsl|sorry"
    r"|(?:md|ptd|xptd)r++|lo++l|lmf?ao|rofl|a?(?:h[aeéi] ?){1,8}h[aeéi]h?|(?:ah ?){1,8}ah"
)
# How it is done changes no rule.
_MANNER = (
    r"(?:avec|with) (?:(?:grande?|great) )?(?:joie|plaisir|honneur|fiert[ée]|enthousiasme|regrets?|rage"
    r"|fureur|furie|col[èe]re|force|violence|courage|prudence|joy|pleasure|honou?r|pride|fury|anger|care)"
    r"|sans (?:h[ée]siter|h[ée]sitation|piti[ée]|merci|attendre)|without (?:hesitation|mercy)"
    r"|de toutes [ms]es forces|volontiers|bien s[uû]r|[ée]videmment|poliment|violemment|furieusement"
    r"|prudemment|gladly|of course|politely|furiously|fiercely|carefully"
)
# In `pour dire merci`, it is part of the sentence.
_APART = r"(?<![\w'’-])(?<!sans )(?<!dire )(?<!dieu )(?<!say )(?<!\b[lms]a )"
_LAST_COURTESY = re.compile(rf"{_APART}(?:{_COURTESY})(?=[^\w)\]]*+$)", re.IGNORECASE)
_LAST_FLOURISH = re.compile(rf"{_APART}(?:{_MANNER}|{_COURTESY})(?=\W*+$)", re.IGNORECASE)
_LONGEST_FLOURISH = 60


def without_last_flourish(text: str) -> str:
    """Without the courtesy, laugh or manner that ends the order: `stp`, `mdr`, `avec joie`."""
    end = endings(text)[-1]
    order = without_smileys(text[:end])
    found = _LAST_FLOURISH.search(order, max(len(order) - _LONGEST_FLOURISH, 0))
    return f"{order[: found.start()]} {text[end:]}" if found else text


def without_courtesies(text: str) -> str:
    """Without the politeness and laughter that end it."""
    while found := _LAST_COURTESY.search(text, max(len(text) - _LONGEST_FLOURISH, 0)):
        text = without_smileys(text[: found.start()]).strip(" ,-–—")
    return text


def without_smileys(text: str) -> str:
    """Without those that end it, or a last call to the GM."""
    pieces = text.split()
    end = len(pieces)
    for index in reversed(range(end)):
        if _SMILEY.fullmatch(pieces[index]):
            end = index
        elif not _NO_WORD.fullmatch(pieces[index]):
            break
    return " ".join(["", *pieces[:end]])


def without_comment(text: str) -> str:
    return without_smileys(text[: endings(text)[-1]])


def without_remark(text: str) -> str:
    """Up to its `//`."""
    remark = _REMARK.search(text)
    return text[: remark.start()].rstrip() if remark else text


def endings(text: str) -> list[int]:
    """Where the order could end: with all of the text, then before each last comment in turn."""
    ends, spans = [len(text)], brackets(text)
    position = 0
    for start, end in [*spans, (len(text), len(text))]:
        if remark := _REMARK.search(text, position, start):
            ends.append(remark.start())
            break
        position = end
    for start, end in reversed(spans):
        if end <= ends[-1]:
            if not _NO_WORD.fullmatch(without_smileys(text[end : ends[-1]])):
                break
            ends.append(start)
    return ends


def brackets(text: str) -> list[tuple[int, int]]:
    """Where the outermost pairs start and end."""
    spans: list[tuple[int, int]] = []
    opened: list[re.Match[str]] = []
    for sign in _BRACKET.finditer(text):
        if sign[0] not in _OPENERS:
            opened.append(sign)
        elif opened and opened[-1][0] == _OPENERS[sign[0]]:
            start = opened.pop().start()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, sign.end()))
    return spans
