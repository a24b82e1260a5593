"""Pieces of a sentence, put together with no word between them."""

from collections.abc import Iterable
from decimal import Decimal

from rulesets.homebrew import naming
from rulesets.notation.tree import Value
from rulesets.phrases import Phrase
from rulesets.text.spelling import fold


def joined(pieces: Iterable[object], separator: str = " ") -> Phrase:
    values = {f"piece{n}": piece for n, piece in enumerate(pieces)}
    template = separator.join(f"{{{name}}}" for name in values)
    return Phrase(template, **values)


class Paragraph(Phrase):
    """Sentences that are shown as one line, and compared one by one from version to version."""

    __slots__ = ("sentences",)

    def __init__(self, sentences: Iterable[Phrase]) -> None:
        self.sentences = tuple(sentences)
        super().__init__("{text}", text=joined(self.sentences))


def listed(pieces: Iterable[object]) -> Phrase:
    """Parted by semicolons, since a piece may hold commas."""
    semicolon = Phrase("{first}; {second}", first="", second="")
    return joined([each for piece in pieces for each in (semicolon, piece)][1:], "")


def bracketed(piece: object) -> Phrase:
    return joined(("(", piece, ")"), "")


def number(value: Value, *, signed: bool = False) -> Phrase:
    """With all of its decimals, of which a voice would keep two."""
    whole, _, decimals = format(Decimal(abs(value.numerator)) / value.denominator, "f").partition(".")
    sign = "−" if value < 0 else "+" * signed
    if not decimals:
        return Phrase.verbatim(sign + whole)
    return Phrase("{whole}.{decimals}", whole=sign + whole, decimals=decimals)


def quoted(sentence: str) -> Phrase:
    """One of the GM's, with its placeholders in words."""
    people = {"who": Phrase("[the character]"), "target": Phrase("[the target]")}
    pieces = naming.PLACEHOLDER.split(sentence)
    said = (people[naming.PLACEHOLDERS[fold(each)]] if n % 2 else each for n, each in enumerate(pieces))
    return Phrase("“{name}”", name=joined(said, ""))
