"""The names that a rule gives to its rolls and its amount, which its formulas follow when they change."""

from typing import Any

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from conteur.dashboard.builder.parts.boxes.base import Box, Posted
from conteur.dashboard.builder.parts.boxes.inputs import Option, Text
from conteur.dashboard.builder.parts.boxes.names import Names
from conteur.dashboard.builder.parts.boxes.slots import Naming
from rulesets.homebrew import naming
from rulesets.homebrew.description.namesakes import taken_in_formulas
from rulesets.homebrew.editions.formulas import reworded
from rulesets.notation.limits import MAX_LENGTH
from rulesets.phrases import Mistake, Phrase
from rulesets.text.validation import MISSING


class OwnName(Text):
    # What the formulas in the form call it.
    known = ""
    # Why they cannot call it by what was typed.
    objection: Phrase | None = None

    def load(self, value: Any) -> None:
        super().load(value)
        self.known = self.text

    def read(self, posted: Posted, path: str) -> None:
        super().read(posted, path)
        self.text, self.known = " ".join(self.text.split()), str(posted.get(f"{path}-known", ""))

    def value(self) -> Any:
        if self.objection:
            self.faults.append(self.objection)
        return self.text

    def option(self) -> Option:
        return Option(naming.spelt(self.known), self.known, group=gettext("In this rule"))

    def html(self) -> SafeString:
        known = format_html('<input type="hidden" name="{}-known" value="{}">', self.path, self.known)
        return known + super().html()


def own_names_in(box: Box) -> list[OwnName]:
    return [each for each in box.walk() if isinstance(each, OwnName)]


def follow_renames(rule: Box, names: Names) -> None:
    """All together, so that two may swap. While one cannot be used none does, or two would become one."""
    own = own_names_in(rule)
    changed = [each for each in own if each.text != each.known]
    handed = {naming.word_for(each.value) for each in names.own()} - {
        naming.word_for(each.known) for each in own
    }
    for name in changed:
        others = {naming.word_for(each.text) for each in own if each is not name}
        name.objection = objection_to(name.text, names, others | handed)
    if not changed or any(each.objection for each in changed):
        return
    new_names = {naming.word_for(each.known): each.text for each in changed}
    for box in rule.walk():
        if isinstance(box, Naming) and len(box.text) <= MAX_LENGTH:
            box.text = reworded(box.text, new_names)
    for name in changed:
        name.known = name.text


def objection_to(name: str, names: Names, others: set[str]) -> Phrase | None:
    """`others` are the words that are taken, besides the game's."""
    if not name:
        return Phrase(MISSING)
    try:
        word = naming.checked_word(name)
    except Mistake as mistake:
        return mistake.phrase
    if names.is_taken(word):
        return taken_in_formulas(names.system.meanings[word])
    return naming.used_twice(name) if word in others else None
