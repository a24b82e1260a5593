"""One order while it is being read: who gives it, and the names that it uses."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field

from rulesets.downtime.records import NO_LISTS, Lists
from rulesets.orders import ordinals
from rulesets.orders.keys import Verb
from rulesets.orders.names import Names
from rulesets.orders.refusals import ambiguous, not_understood, offering
from rulesets.orders.roster import Kit, Roster
from rulesets.orders.stage import Figure, Vocabulary
from rulesets.orders.verbs import Meaning
from rulesets.orders.words import LINKS, Words, word_set
from rulesets.people import Person
from rulesets.phrases import Mistake, Phrase

ONESELF = word_set("moi me soi se lui elle même myself self himself herself themselves")
_ANY_WEAPON = word_set("arme weapon")


@dataclass(slots=True)
class OrderDraft:
    vocabulary: Vocabulary
    roster: Roster
    gm: bool
    meaning: Meaning = field(default=Meaning(""))
    actor: str | None = None
    guesses: list[tuple[str, str]] = field(default_factory=list)
    lists: Lists = NO_LISTS

    @property
    def figure(self) -> Figure:
        return self.roster.figures[self.actor or ""]

    @property
    def kit(self) -> Kit:
        return self.roster.kits[self.actor or ""]

    def people(self, ids: Sequence[str]) -> list[Person]:
        return [self.roster.figures[who].person for who in ids]

    def is_blank(self, words: Words) -> bool:
        return not words.past(LINKS) and not self.roster.names.exact(words)

    def matches(self, words: Words, first: Sequence[str] = ()) -> list[str]:
        """All whom `words` may name. An exact name wins; otherwise `first` are tried before the others."""
        names = self.roster.names
        if found := names.exact(words):
            return found if len(found) == 1 else self._likeliest(words, found, first)
        if self.actor and words.past(LINKS) and not words.past(LINKS | ONESELF):
            return [self.actor]
        known = self.roster.known(gm=self.gm)
        return (
            ordinals.meant(self.roster, words, first, known)
            or names.close(words, first)
            or names.close(words, known)
        )

    def someone(self, words: Words, first: Sequence[str] = ()) -> str:
        found = self.matches(words, first)
        if len(found) > 1:
            raise ambiguous(words.past(LINKS) or words, self.people(found))
        if not found:
            raise self._nobody(words, first)
        if not self.roster.names.exact(words) and words.past(LINKS | ONESELF):
            self.guesses.append((words.past(LINKS).typed, self.roster.figures[found[0]].person.name))
        return found[0]

    def someone_if_named(self, words: Words) -> str | None:
        return None if self.is_blank(words) else self.someone(words)

    def foe(self, words: Words) -> str:
        enemies = self.roster.enemies(self.figure.side, fallen_too=self.meaning.verb == Verb.FINISH)
        if self.is_blank(words):
            if len(enemies) == 1:
                return enemies[0]
            raise offering(Phrase("Name a target."), self.people(enemies))
        target = self.someone(words, enemies)
        if target == self.actor:
            cause = Phrase("{who} cannot be {who:his|her|their} own target.", who=self.figure.person)
            raise offering(cause, self.people(enemies))
        return target

    def foe_if_named(self, words: Words) -> str | None:
        return None if self.is_blank(words) else self.foe(words)

    def thing(self, words: Words, names: Names[str]) -> str:
        """The sheet's spelling, or nothing if the sheet has no such thing."""
        found = names.matching(words)
        if len(found) > 1:
            raise ambiguous(words.past(LINKS) or words, self.shown(self.figure, found))
        if found and not names.exact(words):
            self.guesses.append((words.past(LINKS).typed, found[0]))
        return found[0] if found else ""

    def weapon(self, words: Words) -> str:
        """Nothing, if no particular weapon is named."""
        if is_any_weapon(words) and not self.kit.weapons.exact(words):
            return ""
        if weapon := self.thing(words, self.kit.weapons):
            return weapon
        typed = words.past(LINKS).typed
        cause = Phrase("{who} has no weapon called “{text}”.", who=self.figure.person, text=typed)
        raise offering(cause, self.shown(self.figure, self.figure.weapons))

    def shown(self, owner: Figure, names: Sequence[str]) -> Sequence[str]:
        """Even the GM is answered in the thread."""
        return () if owner.person.hidden else names

    def _likeliest(self, words: Words, namesakes: list[str], first: Sequence[str]) -> list[str]:
        typed = words.typed.casefold()
        spelt_so = [
            person.id
            for person in self.people(namesakes)
            if typed.endswith(unicodedata.normalize("NFC", person.name).casefold())
        ]
        namesakes = spelt_so or namesakes
        return [who for who in namesakes if who in first] or namesakes

    def _nobody(self, words: Words, first: Sequence[str]) -> Mistake:
        length = self.roster.names.leading(words)
        if length and not words.keys[length].isdecimal():
            return not_understood(words[length:])
        cause = Phrase("Nobody here is called “{text}”.", text=(words.past(LINKS) or words).typed)
        return offering(cause, self.people(first or self.roster.known(gm=False)))


def is_any_weapon(words: Words) -> bool:
    return not words.past(LINKS | _ANY_WEAPON)
