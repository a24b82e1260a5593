"""The sentences that a GM writes for an outcome, or for one weapon's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.people import Thing
from rulesets.phrases import Mistake, Phrase
from rulesets.story.beats import FAILED, LANDED, OF_A_BLOW, Outcome
from rulesets.text.own_words import placeholders
from rulesets.text.spelling import fold

_BOLD_TAG = re.compile(r"\[/?b\]", re.IGNORECASE)
_CLOSING_TAG = re.compile(r"\[/(\w+)\]")


@dataclass(frozen=True)
class OwnSentence:
    outcome: Outcome
    text: str
    # A weapon's name, or some words of it. In a board's own game, an action's.
    weapon: str = ""

    @property
    def starred(self) -> str:
        return _BOLD_TAG.sub("**", self.text)

    def check(self) -> None:
        """Raises Mistake for one that would leave a reader wondering to whom it happened."""
        found = placeholders(self.text)
        roles = {each.role for each in found if not each.only_agrees}
        if unknown := [each.word for each in found if each.role is None]:
            cause = Phrase("“{word}” is not known. Write {{who}}, {{target}} or {{weapon}}.", word=unknown[0])
            raise Mistake(cause)
        if not (self.text.count("{") == self.text.count("}") == len(found)):
            raise Mistake(
                Phrase(
                    "Something between braces is not understood. "
                    "Write {{who}}, {{target}}, {{weapon}}, or {{who:he|she}}."
                )
            )
        if tag := _CLOSING_TAG.search(self.starred):
            raise Mistake(Phrase("[{tag}] would show as it is: a sentence can only hold bold.", tag=tag[1]))
        if self.starred.count("**") % 2:
            raise Mistake(Phrase("Some words are made bold, and nothing closes them."))
        if self.outcome not in OF_A_BLOW and (self.weapon or self._speaks_of("target", "weapon")):
            raise Mistake(Phrase("This befalls one character, {{who}}: it has no target and no weapon."))
        if self.outcome in LANDED and "target" not in roles:
            raise Mistake(Phrase("Write {{target}} in it, so that readers know who is hit."))
        if "who" not in roles and not (self.outcome in FAILED | LANDED and "target" in roles):
            raise Mistake(Phrase("Write {{who}} in it, so that readers know whom it is about."))

    def suits(self, outcome: Outcome, weapon: Thing | None) -> bool:
        if outcome is not self.outcome or (weapon is None and (self.weapon or self._speaks_of("weapon"))):
            return False
        return not self.weapon or (weapon is not None and _spaced(self.weapon) in _spaced(weapon.name))

    def _speaks_of(self, *roles: str) -> bool:
        return any(each.role in roles for each in placeholders(self.text))


def texts_for(own: Sequence[OwnSentence], outcome: Outcome, weapon: Thing | None = None) -> list[str]:
    """Those that name the weapon most closely."""
    suited = [each for each in own if each.suits(outcome, weapon)]
    closest = max((len(each.weapon) for each in suited), default=0)
    return [each.starred for each in suited if len(each.weapon) == closest]


def _spaced(name: str) -> str:
    return f" {' '.join(word.rstrip('sx') for word in fold(name).split())} "
