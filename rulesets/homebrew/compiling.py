"""Checks a game as a whole, and reports all of its mistakes at once."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from rulesets.homebrew import definition as written
from rulesets.homebrew import naming
from rulesets.homebrew.bounds import MAX_STEPS_OF_A_MAXIMUM
from rulesets.homebrew.compiling_rules import RuleCompiler
from rulesets.homebrew.definition import Definition, Reach
from rulesets.homebrew.dependencies import Dependencies
from rulesets.homebrew.faults import FaultyGame
from rulesets.homebrew.system import (
    Action,
    Affliction,
    Amount,
    Change,
    Defence,
    Die,
    Gauge,
    Kind,
    Meaning,
    Rule,
    Stat,
    System,
    Victory,
)
from rulesets.notation import limits
from rulesets.notation.scope import Circular
from rulesets.notation.tree import Number, Pool, Value
from rulesets.orders.words import Key
from rulesets.phrases import Phrase
from rulesets.text.validation import Place


def compiled(definition: Definition, stored_keys: Mapping[str, str]) -> System:
    """`stored_keys` has the key of each name that was changed, by `kind:word`. Raises FaultyGame."""
    return _Compiler(definition, stored_keys).whole()


class _Compiler(RuleCompiler):
    def __init__(self, definition: Definition, stored_keys: Mapping[str, str]) -> None:
        super().__init__(System(definition))
        self._file, self._stored_keys = definition, stored_keys
        self._places: dict[str, Place] = {}
        self._keys: set[str] = set()
        self._verbs: dict[Key, tuple[Place, str]] = {}

    def whole(self) -> System:
        self._name_everything()
        if not self.faults:
            self._link()
        if self.faults:
            raise FaultyGame(self.faults)
        self._check_sheets()
        self._check_rules()
        if self.faults:
            raise FaultyGame(self.faults)
        self._find_wounds()
        return self.system

    # Names

    def _name_everything(self) -> None:
        system, file = self.system, self._file
        system.meanings["round"] = Meaning(Kind.ROUND, "round", "round")
        for name, value in file.stats.items():
            self._stat(name, value, ("stats", name))
        for n, gauge in enumerate(file.gauge):
            self._gauge(gauge, ("gauge", n))
        for n, each in enumerate(file.condition):
            key = self._declare(Kind.CONDITION, "condition", each.name, ("condition", n, "name"))
            system.afflictions[key] = Affliction(key, each.name, {}, each.blocks, None, None, False)
        for n, defence in enumerate(file.defence):
            key = self._declare(Kind.DEFENCE, "defence", defence.name, ("defence", n, "name"))
            system.defences[key] = Defence(key, defence.name, defence.words, {})
        for n, die in enumerate(file.die):
            key = self._declare(Kind.DIE, "die", die.name, ("die", n, "name"))
            faces = sum(face.weight for face in die.faces)
            system.dice[key] = Die(key, die.name, die.faces, Pool(Number(1), Number(faces)))
            if faces > limits.MAX_FACES:
                cause = Phrase("A die's weights add up to {limit} at most.", limit=limits.MAX_FACES)
                self.fault(("die", n, "faces"), cause)
        for word in naming.GM_BONUS:
            system.meanings.setdefault(word, Meaning(Kind.GM_BONUS, word, word))

    def _key(self, kind: str, word: str) -> str:
        return self._stored_keys.get(f"{kind}:{word}", word)

    def _declare(self, kind: Kind, table: str, name: str, place: Place) -> str:
        word = naming.word_for(name)
        key = self._key(table, word)
        with self.at(place):
            naming.checked_word(name)
        if word in self.system.meanings or key in self._keys:
            self.fault(place, naming.used_twice(name))
        self._keys.add(key)
        self._places[word] = place
        self.system.meanings[word] = Meaning(kind, key, name)
        return key

    def _stat(self, name: str, value: str | tuple[str, ...], place: Place) -> None:
        key = self._declare(Kind.STAT, "stat", name, place)
        if isinstance(value, str):
            self.system.stats[key] = Stat(key, name, value, self.parsed(value, place))
            return
        self.system.stats[key] = Stat(key, name, value[0], Number(1), value)
        for rank, each in enumerate(value, 1):
            with self.at((*place, rank - 1)):
                word = naming.checked_word(each)
                known = self.system.meanings.setdefault(word, Meaning(Kind.WORD, word, each, rank))
                if known.rank != rank:
                    cause = naming.used_twice(each)
                    if known.kind is Kind.WORD:
                        cause = Phrase("“{name}” must have the same place in every list.", name=each)
                    self.fault((*place, rank - 1), cause)

    def _gauge(self, gauge: written.Gauge, place: Place) -> None:
        key = self._declare(Kind.LEVEL, "gauge", gauge.name, (*place, "name"))
        word = naming.word_for(gauge.name)
        self.system.meanings[f"{word}.max"] = Meaning(Kind.MAXIMUM, key, f"{gauge.name}.max")
        self._places |= {f"{word}.max": (*place, "max"), word: (*place, "start" if gauge.start else "max")}
        top = self.parsed(gauge.max, (*place, "max"))
        start = None if gauge.start is None else self.parsed(gauge.start, (*place, "start"))
        self.system.gauges[key] = Gauge(key, gauge.name, word, top, start, gauge.vital, None, False)

    def _link(self) -> None:
        try:
            defaults = {key: stat.default for key, stat in self.system.stats.items()}
            self.dependencies = Dependencies(self.system, defaults)
        except Circular as circle:
            self.fault(next(self._places[key] for key in circle.keys if key in self._places), circle.phrase)

    # What a sheet holds

    def _check_sheets(self) -> None:
        system, file = self.system, self._file
        for stat in system.stats.values():
            self.checked(stat.default, ("stats", stat.name))
        for n, (gauge, row) in enumerate(zip(list(system.gauges.values()), file.gauge, strict=True)):
            for part, node in (("max", gauge.maximum), ("start", gauge.start)):
                if node:
                    self.checked(node, ("gauge", n, part), alone=True, steps=MAX_STEPS_OF_A_MAXIMUM)
            if row.overflow is not None:
                overflow = self.key_of(Kind.LEVEL, row.overflow, ("gauge", n, "overflow"))
                system.gauges[gauge.key] = replace(gauge, overflow=overflow or None)
        for n, gauge in enumerate(system.gauges.values()):
            if gauge in (chain := list(self._overflows(gauge))):
                path = " → ".join(each.name for each in (gauge, *chain[: chain.index(gauge) + 1]))
                cause = Phrase("An overflow cannot lead back to itself: {path}. Remove one.", path=path)
                self.fault(("gauge", n, "overflow"), cause)

    def _overflows(self, gauge: Gauge) -> Iterator[Gauge]:
        for _ in self.system.gauges:
            if gauge.overflow:
                yield (gauge := self.system.gauges[gauge.overflow])

    def _modifiers(self, stats: Mapping[str, str], place: Place) -> dict[str, Value]:
        modifiers: dict[str, Value] = {}
        for name, text in stats.items():
            key = self.key_of(Kind.STAT, name, (*place, "stats", name))
            if (number := naming.plain_number(text)) is None:
                self.fault((*place, "stats", name), Phrase("Write a number, such as 2 or -1."))
            elif key in modifiers:
                self.fault((*place, "stats", name), naming.used_twice(name))
            elif key:
                modifiers[key] = number
        return modifiers

    # Rules

    def _check_rules(self) -> None:
        system, file = self.system, self._file
        system.initiative = self.optional(file.initiative, ("initiative",))
        system.flight = self.optional(file.flight, ("flight",))
        system.difficulty = self.optional(file.difficulty, ("difficulty",), alone=True)
        for n, (key, row) in enumerate(zip(list(system.afflictions), file.condition, strict=True)):
            system.afflictions[key] = replace(
                system.afflictions[key],
                stats=self._modifiers(row.stats, ("condition", n)),
                each_turn=self._rule_if_any(row.each_turn, ("condition", n, "each_turn")),
                each_night=self._rule_if_any(row.each_night, ("condition", n, "each_night")),
            )
        for n, action in enumerate(file.action):
            self._action(action, ("action", n))
        for n, (key, defence) in enumerate(zip(list(system.defences), file.defence, strict=True)):
            stats = self._modifiers(defence.stats, ("defence", n))
            system.defences[key] = replace(system.defences[key], stats=stats)
            self._take_verbs(defence.name, defence.words, ("defence", n))
        for n, die in enumerate(file.die):
            for rank, face in enumerate(die.faces):
                self.sentence(face.says, ("die", n, "faces", rank, "says"))
        system.each_turn = self._rule_if_any(file.each_turn, ("each_turn",))
        system.rest = self._rule_if_any(file.rest, ("rest",))
        system.active = self._rule_if_any(file.active, ("active",))
        if file.check:
            system.check = self.rule(file.check, ("check",), (*naming.TESTED, *naming.DIFFICULTY))
        if victory := file.victory:
            out, wins, score = (
                self.optional(text, ("victory", part), alone=True, steps=MAX_STEPS_OF_A_MAXIMUM)
                for part, text in (("out", victory.out), ("wins", victory.wins), ("score", victory.score))
            )
            system.victory = Victory(out, wins, victory.rounds, score)

    def _rule_if_any(self, row: written.Rule | None, place: Place) -> Rule | None:
        return self.rule(row, place) if row else None

    def _take_verbs(self, name: str, words: tuple[str, ...], place: Place) -> None:
        for verb, inner in ((name, ("name",)), *((word, ("words", n)) for n, word in enumerate(words))):
            with self.at((*place, *inner)):
                owner, first = self._verbs.setdefault(naming.checked_verb(verb), (place, verb))
                if owner != place:
                    self.fault((*place, *inner), naming.same_order(first, verb))

    def _action(self, row: written.Action, place: Place) -> None:
        self._take_verbs(row.name, row.words, place)
        amount = self._amount(row.amount, (*place, "amount")) if row.amount else None
        given = (amount.word,) if amount else ()
        cost = {
            self.key_of(Kind.LEVEL, name, (*place, "cost", name)): self.formula(
                text, (*place, "cost", name), given, alone=True
            )
            for name, text in row.cost.items()
        }
        if len(cost) < len(row.cost) and "" not in cost:
            self.fault((*place, "cost"), Phrase("A gauge is named twice here. Keep one."))
        if row.between_fights and row.target not in (Reach.SELF, Reach.ALLY):
            cause = Phrase("Only an action on oneself or on one ally can be used between fights.")
            self.fault((*place, "between_fights"), cause)
        key = self._key("action", naming.word_for(row.name))
        if key in self.system.actions and not self.faults:
            self.fault((*place, "name"), naming.used_twice(row.name))
        self.system.actions[key] = Action(
            key=key,
            name=row.name,
            words=row.words,
            reach=row.target,
            rule=self.rule(row, place, given),
            cost=cost,
            needs=self.optional(row.needs, (*place, "needs"), given, alone=True),
            cooldown=row.cooldown,
            per_fight=row.per_fight,
            says=self.sentence(row.says, (*place, "says")),
            help=row.help,
            technique=row.technique or row.known_when is not None,
            known_when=self.optional(row.known_when, (*place, "known_when"), alone=True),
            amount=amount,
            ruled=row.ruled,
            between_fights=row.between_fights,
        )

    def _amount(self, row: written.Amount, place: Place) -> Amount:
        lowest = self.formula(row.min, (*place, "min"), alone=True)
        highest = self.formula(row.max, (*place, "max"), alone=True)
        if isinstance(lowest, Number) and isinstance(highest, Number) and lowest.value > highest.value:
            self.fault((*place, "min"), Phrase("Its minimum is above its maximum."))
        return Amount(row.name, self.local_word(row.name, (*place, "name"), ()), lowest, highest)

    def _find_wounds(self) -> None:
        """Unless the file says: what stands between a blow and defeat, and what an enemy leaves for days."""
        system = self.system
        for gauge, row in zip(list(system.gauges.values()), self._file.gauge, strict=True):
            guards = any(each.vital for each in (gauge, *self._overflows(gauge)))
            guess = gauge.vital or (guards and gauge.start is None)
            system.gauges[gauge.key] = replace(gauge, wound=guess if row.wound is None else row.wound)
        inflicted = {
            effect.key
            for action in system.actions.values()
            for effect in action.rule.every_effect()
            if action.reach.hostile and effect.change is Change.GIVE
            if not effect.on_self and not effect.in_turns
        }
        for each, condition in zip(list(system.afflictions.values()), self._file.condition, strict=True):
            wound = each.key in inflicted if condition.wound is None else condition.wound
            system.afflictions[each.key] = replace(each, wound=wound)
