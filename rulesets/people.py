"""Who and what a sentence speaks of."""

from dataclasses import dataclass

from rulesets.phrases import N_, Labelled


class Gender(Labelled):
    MASCULINE = "m", N_("masculine")
    FEMININE = "f", N_("feminine")
    UNSTATED = "x", N_("not stated")


class Article(Labelled):
    """Whether a story puts one before a non-player character's name."""

    GUESSED = "guessed", N_("guessed from the name")
    DEFINITE = "definite", N_("with an article: “the troll”")
    NONE = "none", N_("as a proper name: “Vharn”")


@dataclass(frozen=True, slots=True)
class Person:
    id: str
    name: str
    gender: Gender = Gender.UNSTATED
    # A hidden person's rolls show as totals, and their health in words.
    hidden: bool = False


@dataclass(frozen=True, slots=True)
class Thing:
    """A weapon or a remedy. Its French gender is guessed from its name unless it is stated."""

    name: str
    gender: Gender = Gender.UNSTATED


ANYONE = Person("", "")
