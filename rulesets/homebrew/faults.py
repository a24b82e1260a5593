"""A game's mistakes, and the remedies that are offered with them."""

from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rulesets.phrases import Mistake, Phrase
from rulesets.scenario.faults import FaultyScenario
from rulesets.text.spelling import fold

_MOST_LISTED = 12


class FaultyGame(FaultyScenario):
    """Each fault's `place` leads to it in the `Definition`: `("action", 0, "rolls", 1, "formula")`."""

    def as_mistake(self) -> Mistake:
        """The first fault alone."""
        return Mistake(self.faults[0].words("game.toml"))


def unknown(typed: str, known: Iterable[str]) -> Phrase:
    by_spelling = {fold(name): name for name in known}
    nearest = process.extractOne(fold(typed), list(by_spelling), scorer=OSA.distance, score_cutoff=2)
    if nearest:
        return Phrase("“{name}” is unknown. Did you mean {meant}?", name=typed, meant=by_spelling[nearest[0]])
    if not by_spelling:
        return Phrase("“{name}” is unknown. Add it to the game first.", name=typed)
    choices = list(by_spelling.values())
    listed = choices[:_MOST_LISTED] + ["…"] * (len(choices) > _MOST_LISTED)
    return Phrase("“{name}” is unknown. There are: {choices:,}.", name=typed, choices=listed)
