"""Checks one formula or one rule of a game, noting each mistake with its place."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rulesets.homebrew import definition as written
from rulesets.homebrew import naming
from rulesets.homebrew.bounds import Cost, bare, chooses, dearest, try_out
from rulesets.homebrew.dependencies import Dependencies
from rulesets.homebrew.faults import unknown
from rulesets.homebrew.parsing import parsed
from rulesets.homebrew.system import Change, Effect, Kind, Outcome, Roll, Rule, System
from rulesets.notation import limits
from rulesets.notation.evaluation import Evaluation
from rulesets.notation.scope import diceless_parts
from rulesets.notation.tree import Node, Number, children, names_in, walk
from rulesets.phrases import Mistake, Phrase
from rulesets.scenario.faults import Fault
from rulesets.text.spelling import fold
from rulesets.text.validation import Place

_FAILURE = re.compile(r"\b(echec|echoue|rate|manque|maladresse|fail|miss|fumble|botch)")
_SUCCESS = re.compile(r"\b(reussi|succes|touche|hit)")
_NOTHING = Number(0)


class RuleCompiler:
    dependencies: Dependencies

    def __init__(self, system: System) -> None:
        self.system = system
        self.faults: list[Fault] = []

    def fault(self, place: Place, cause: Phrase) -> None:
        self.faults.append(Fault(cause, place))

    @contextmanager
    def at(self, place: Place) -> Iterator[None]:
        try:
            yield
        except Mistake as mistake:
            self.fault(place, mistake.phrase)

    def parsed(self, text: str, place: Place) -> Node:
        with self.at(place):
            return parsed(self.system, text)
        return _NOTHING

    def checked(
        self,
        node: Node,
        place: Place,
        given: Sequence[str] = (),
        *,
        dice: bool = True,
        alone: bool = False,
        steps: int = limits.MAX_STEPS,
    ) -> Node:
        """`given` are the rule's own words. A formula that is `alone` has neither dice nor a target."""
        with self.at(place):
            self.dependencies.scope.check(node, dice=dice and not alone, also=given)
            if alone and self.dependencies.reads_the_target(node):
                raise Mistake(Phrase("There is no target here. Use the character's own names."))
            self.dependencies.costs.of(node).check(steps)
            branches = [part for each in walk(node) if chooses(each) for part in children(each)[1:]]
            for part in (node, *branches):
                try_out(part, lambda: Evaluation(int, lambda word: 0), lambda name: False)
            self.system.diceless += diceless_parts(node, dice=dice and not alone)
            self.system.targetless += [node] * alone
            self.system.read.update(bare(name.key) for name in names_in(node))
            return node
        return _NOTHING

    def formula(
        self, text: str, place: Place, given: Sequence[str] = (), *, dice: bool = True, alone: bool = False
    ) -> Node:
        return self.checked(self.parsed(text, place), place, given, dice=dice, alone=alone)

    def optional(
        self,
        text: str | None,
        place: Place,
        given: Sequence[str] = (),
        *,
        alone: bool = False,
        steps: int = limits.MAX_STEPS,
    ) -> Node | None:
        if text is None:
            return None
        return self.checked(self.parsed(text, place), place, given, alone=alone, steps=steps)

    def key_of(self, kind: Kind, name: str, place: Place) -> str:
        meanings = self.system.meanings
        if (meaning := meanings.get(naming.word_for(name))) and meaning.kind is kind:
            return meaning.key
        known = [each.name for each in meanings.values() if each.kind is kind]
        self.fault(place, unknown(name, known))
        return ""

    def local_word(self, name: str, place: Place, given: Sequence[str]) -> str:
        with self.at(place):
            naming.checked_word(name)
        word, meanings = naming.word_for(name), self.system.meanings
        # The French words for what a check reads, and the GM's bonus, give way to the game's own.
        taken = word in given and word not in (naming.TESTED[1], naming.DIFFICULTY[1])
        if taken or (word in meanings and meanings[word].kind is not Kind.GM_BONUS):
            self.fault(place, naming.used_twice(name))
        return word

    def sentence(self, text: str, place: Place) -> str:
        for found in naming.PLACEHOLDER.finditer(text):
            if fold(found[1]) not in naming.PLACEHOLDERS:
                self.fault(place, unknown(found[0], (f"{{{each}}}" for each in naming.PLACEHOLDERS)))
        return text

    def rule(self, row: written.Rule, place: Place, given: Sequence[str] = ()) -> Rule:
        rolls, faults = [], len(self.faults)
        for n, roll in enumerate(row.rolls):
            formula = self._roll(row, n, (*place, "rolls", n, "formula"), given)
            word = self.local_word(roll.name, (*place, "rolls", n, "name"), given)
            rolls.append(Roll(roll.name, word, formula))
            given = (*given, word)
        outcomes = [self._outcome(row, n, (*place, "outcomes", n), given) for n in range(len(row.outcomes))]
        rule = Rule(tuple(rolls), tuple(outcomes), self._effects(row.effects, place, given))
        if len(self.faults) == faults:
            with self.at(place):
                self._cost(rule).check()
        return rule

    def _roll(self, rule: written.Rule, n: int, place: Place, given: Sequence[str]) -> Node:
        node, later = (
            self.parsed(rule.rolls[n].formula, place),
            {naming.word_for(each.name) for each in rule.rolls[n:]},
        )
        for name in names_in(node):
            if name.key in later and name.key not in (*given, *self.system.meanings):
                cause = Phrase("“{name}” is not rolled yet. Move its roll before this one.", name=name.typed)
                self.fault(place, cause)
                return _NOTHING
        return self.checked(node, place, given)

    def _outcome(self, rule: written.Rule, n: int, place: Place, given: Sequence[str]) -> Outcome:
        row, when = rule.outcomes[n], None
        if row.when is not None:
            when = self.formula(row.when, (*place, "when"), given, dice=False)
        fails = _seems_to_fail(rule, row) if row.fails is None else row.fails
        says = self.sentence(row.says, (*place, "says"))
        return Outcome(row.name, when, says, self._effects(row.effects, place, given), fails)

    def _effects(
        self, rows: Sequence[written.Effect], place: Place, given: Sequence[str]
    ) -> tuple[Effect, ...]:
        effects = (self._effect(row, (*place, "effects", n), given) for n, row in enumerate(rows))
        return tuple(filter(None, effects))

    def _effect(self, row: written.Effect, place: Place, given: Sequence[str]) -> Effect | None:
        changes = [change for change in Change if getattr(row, change.value) is not None]
        sizes = [part for part in ("by", "turns", "days") if getattr(row, part) is not None]
        if len(changes) != 1:
            self.fault(place, Phrase("An effect does one thing: lose, gain, give or lift."))
            return None
        change = changes[0]
        on_a_gauge = change in (Change.LOSE, Change.GAIN)
        if on_a_gauge and sizes != ["by"]:
            self.fault(place, Phrase("Say by how much the gauge changes, with “by”. It takes no length."))
        elif change is Change.GIVE and sizes not in ([], ["turns"], ["days"]):
            self.fault(place, Phrase("A condition lasts in turns, or in days, or until lifted. Choose one."))
        elif change is Change.LIFT and sizes:
            self.fault(place, Phrase("Lifting a condition takes no amount or length. Remove it."))
        kind = Kind.LEVEL if on_a_gauge else Kind.CONDITION
        key = self.key_of(kind, getattr(row, change.value), (*place, change.value))
        size = self.formula(getattr(row, sizes[0]), (*place, sizes[0]), given) if sizes else None
        return Effect(change, key, size, row.days is not None, row.on == "self")

    def _cost(self, rule: Rule) -> Cost:
        of = self.dependencies.costs.of
        always = [*(roll.formula for roll in rule.rolls), *(outcome.when for outcome in rule.outcomes)]
        always += [effect.size for effect in rule.effects]
        branches = (sum((of(effect.size) for effect in each.effects), Cost()) for each in rule.outcomes)
        return sum(map(of, always), dearest(branches))


def _seems_to_fail(rule: written.Rule, outcome: written.Outcome) -> bool:
    """By its name, or else by doing nothing where another does something, or by being the last resort."""
    if _FAILURE.search(fold(outcome.name)):
        return True
    if _SUCCESS.search(fold(outcome.name)):
        return False
    if any(each.effects for each in rule.outcomes):
        return not outcome.effects
    return outcome.when is None and len(rule.outcomes) > 1
