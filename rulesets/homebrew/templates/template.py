"""From a GM's answers to a game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from rulesets.homebrew import file, naming
from rulesets.homebrew.definition import Definition
from rulesets.homebrew.templates.draft import Draft
from rulesets.homebrew.templates.questions import Kind, Question, worded
from rulesets.phrases import Mistake, Phrase
from rulesets.voice import Voice


class BadAnswers(ValueError):
    def __init__(self, causes: Mapping[str, Phrase]) -> None:
        """By the question's key."""
        super().__init__(causes)
        self.causes = causes


@dataclass(frozen=True)
class Template:
    key: str
    title: str
    about: str
    example: str
    questions: tuple[Question, ...]
    write: Callable[[Draft], None]

    def defaults(self, voice: Voice) -> dict[str, Any]:
        """`voice` speaks the game's language."""
        return {
            each.key: each.default
            if each.kind in (Kind.NUMBER, Kind.CHOICE, Kind.FLAG)
            else worded(str(each.default), voice)
            for each in self.questions
        }

    def game(self, given: Mapping[str, Any], voice: Voice) -> Definition:
        """Raises BadAnswers, with all that is wrong at once."""
        answers, causes = self.defaults(voice), {}
        for question in self.questions:
            try:
                answers[question.key] = question.read(given.get(question.key))
            except Mistake as mistake:
                # The default stands in, so that the other answers can be checked against the draft.
                causes[question.key] = mistake.phrase
                answers[question.key] = question.read(answers[question.key])
        self.write(draft := Draft(answers, voice))
        sound = [each for each in self.questions if each.key not in causes]
        if causes := causes | _clashes(sound, draft):
            raise BadAnswers(causes)
        return file.defined(draft.tables)


def _clashes(questions: list[Question], draft: Draft) -> dict[str, Phrase]:
    causes = {}
    for kinds, own, key_of in (
        ((Kind.NAME, Kind.NAMES), draft.own_names, naming.word_for),
        ((Kind.VERB,), draft.own_verbs, _verb_key),
    ):
        kept, seen = {key_of(name): name for name in own}, set()
        for question in (each for each in questions if each.kind in kinds):
            answer = draft.answers[question.key]
            for name in answer if question.kind is Kind.NAMES else [answer]:
                if (key := key_of(name)) in kept:
                    causes[question.key] = Phrase(
                        "This template has its own “{name}” already. Use another name.", name=kept[key]
                    )
                elif key in seen:
                    causes[question.key] = naming.used_twice(name)
                seen.add(key)
    return causes


def _verb_key(name: str) -> str:
    return " ".join(naming.checked_verb(name))
