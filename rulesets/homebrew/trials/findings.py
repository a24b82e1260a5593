"""What a trial has to say of a game."""

from dataclasses import dataclass

from rulesets.phrases import N_, Labelled, Phrase


class Certainty(Labelled):
    CERTAIN = "certain", N_("certain, whatever the sheets")
    THESE_SHEETS = "these_sheets", N_("with these sheets")
    SAMPLE = "sample", N_("in this sample")


@dataclass(frozen=True)
class Part:
    """A part of the game, as the builder's pages know it."""

    title: Phrase
    # `action`, `condition`, or a table of the file such as `rest`.
    kind: str = ""
    key: str = ""


@dataclass(frozen=True)
class Finding:
    certainty: Certainty
    part: Part
    words: Phrase


FIGHTS = Part(Phrase("The end of a fight"))
