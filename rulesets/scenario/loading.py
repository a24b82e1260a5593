"""Checks a scenario file, and reports all of its mistakes at once."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from pydantic import ValidationError

from rulesets.conditions import LASTING, OUT_OF_FIGHT
from rulesets.downtime import dealings, inventory
from rulesets.downtime.lots import Lot, money
from rulesets.downtime.records import Lists
from rulesets.fight import Entrant
from rulesets.people import Article, Person
from rulesets.phrases import Mistake, Phrase
from rulesets.ruleset import AnyRuleset
from rulesets.scenario import toml
from rulesets.scenario.faults import Fault, FaultyScenario, Lines
from rulesets.scenario.model import FighterTable, Possessions, Post, Scenario, ScenarioFile
from rulesets.sheets import HouseRules, Sheet
from rulesets.text import validation
from rulesets.text.spelling import fold
from rulesets.text.validation import Place

_GM = ("gm", "mj")
M = TypeVar("M")
# Reads the file that a scenario names as its game. It raises Mistake if it cannot.
Beside = Callable[[str], bytes]


def load(content: bytes, games: Mapping[str, AnyRuleset], beside: Beside | None = None) -> Scenario:
    """Raises FaultyScenario."""
    text = toml.decoded(content)
    return _Loader(toml.tables(text), Lines(text), games, beside).scenario()


def _spelling(name: str) -> str:
    return re.sub(r"[ _-]+", " ", fold(name))


class _Loader:
    def __init__(
        self, tables: dict[str, Any], lines: Lines, games: Mapping[str, AnyRuleset], beside: Beside | None
    ) -> None:
        self._tables, self._lines, self._games, self._beside = tables, lines, games, beside
        self._faults: list[Fault] = []
        # By how they are spelt, whatever the case and accents.
        self._names: dict[str, str] = {}
        self._sides: dict[str, str] = {}

    def scenario(self) -> Scenario:
        file = self._checked(ScenarioFile.model_validate, self._tables, ())
        game, rules = self._game(file) if file else (None, None)
        if not file or not game:
            raise FaultyScenario(self._faults)
        entrants = [
            self._entrant(game, rules or game.rules_type(), table, file.lists, ("fighter", n))
            for n, table in enumerate(file.fighter)
        ]
        for n, item in enumerate(file.lists.items):
            if cause := game.item_fault(item):
                self._fault(("lists", "items", n), cause)
        first = file.first and self._among(file.first, self._sides.values(), ("first",))
        rounds = [self._posts(posts, ("round", n)) for n, posts in enumerate(file.round)]
        nights = [self._posts(posts, ("night", n)) for n, posts in enumerate(file.night)]
        rolls = self._rolls(game, file.rolls)
        if self._faults or not rules:
            raise FaultyScenario(self._faults, game)
        everyone = tuple(filter(None, entrants))
        articles = {
            each.name: each.article or Article.GUESSED for each in file.fighter if each.npc or each.article
        }
        return Scenario(
            game, rules, everyone, first, file.seed, rounds, nights, rolls, self._lines, articles, file.lists
        )

    def _game(self, file: ScenarioFile) -> tuple[AnyRuleset | None, HouseRules | None]:
        described = next((game for game in self._games.values() if game.made_of_its_rules), None)
        if not (described and self._beside and file.ruleset.lower().endswith(".toml")):
            keys = [key for key, game in self._games.items() if not game.made_of_its_rules]
            if not (key := self._among(file.ruleset, keys, ("ruleset",))):
                return None, None
            game = self._games[key]
            return game, self._checked(game.rules_type.model_validate, file.settings, ("settings",))
        if file.settings:
            self._fault(("settings",), Phrase("This game has no settings: change its file instead."))
        try:
            rules = described.rules_from(self._beside(file.ruleset))
        except Mistake as mistake:
            self._fault(("ruleset",), mistake.phrase)
            return None, None
        except FaultyScenario as error:
            raise FaultyScenario(
                [replace(each, file=file.ruleset) for each in error.faults], described
            ) from None
        return described.under(rules), rules

    def _entrant(
        self, game: AnyRuleset, rules: HouseRules, table: FighterTable, lists: Lists, place: Place
    ) -> Entrant | None:
        if _spelling(table.name) in self._names:
            self._fault((*place, "name"), Phrase("Two fighters are named “{name}”.", name=table.name))
        self._names.setdefault(_spelling(table.name), table.name)
        side = self._sides.setdefault(_spelling(table.side), table.side)
        offered = (*game.vocabulary.conditions, *sorted(OUT_OF_FIGHT))
        known = {str(each.label) if each.own_key else each.value: each for each in reversed(offered)}
        named = (
            self._among(typed, reversed(known), (*place, "conditions", n))
            for n, typed in enumerate(table.conditions)
        )
        conditions = [known[name] for name in named if name]
        fields = {**(table.model_extra or {}), "conditions": [c for c in LASTING if c in conditions]}
        if "weapon" in fields and "weapons" in fields:
            self._fault((*place, "weapon"), Phrase("Give either “weapon” or “weapons”, not both."))
        if "weapon" in fields:
            fields["weapons"] = [fields.pop("weapon")]
        held = {
            key: fields.pop(key)
            for key in Possessions.model_fields
            if key in fields and key not in game.sheet_schema
        }
        sheet = self._checked(game.checked_sheet, game.with_defaults(rules, fields), place)
        if not (possessions := self._checked(Possessions.model_validate, held, place)) or not sheet:
            return None
        try:
            sheet = _furnished(game, rules, lists, sheet, possessions)
        except Mistake as mistake:
            self._fault(place, mistake.phrase)
        passing = tuple(condition for condition in conditions if condition not in LASTING)
        person = Person(table.name, table.name, table.gender)
        return Entrant(person, sheet, side, table.npc, table.position, table.tactic, passing, table.nicknames)

    def _posts(self, posts: Mapping[str, str], place: Place) -> list[Post]:
        def author(name: str) -> str | None:
            by_the_gm = _spelling(name) in _GM and _spelling(name) not in self._names
            return None if by_the_gm else self._fighter(name, place)

        return [Post(author(name), text) for name, text in posts.items()]

    def _rolls(
        self, game: AnyRuleset, rolls: dict[str, dict[str, list[int]]]
    ) -> dict[str, dict[str, list[int]]]:
        # Another game's purpose is only a die left unused.
        purposes = {purpose for other in self._games.values() for purpose in other.purposes}
        script: dict[str, dict[str, list[int]]] = {}
        for name, faces in rolls.items():
            script.setdefault(self._fighter(name, ("rolls",)), {}).update(faces)
            for purpose in faces:
                if game.purposes and purpose not in purposes:
                    self._fault(("rolls", name, purpose), _not_among(purpose, sorted(game.purposes)))
        return script

    def _fighter(self, name: str, table: Place) -> str:
        if _spelling(name) not in self._names:
            names = list(self._names.values())
            self._fault(
                (*table, name),
                Phrase("No fighter is named “{name}”: there are {names}.", name=name, names=names),
            )
        return self._names.get(_spelling(name), name)

    def _among(self, typed: str, choices: Iterable[str], place: Place) -> str | None:
        by_spelling = {_spelling(choice): choice for choice in choices}
        if _spelling(typed) not in by_spelling:
            self._fault(place, _not_among(typed, by_spelling.values()))
        return by_spelling.get(_spelling(typed))

    def _checked(self, validate: Callable[[Any], M], fields: dict[str, Any], place: Place) -> M | None:
        try:
            return validate(fields)
        except ValidationError as error:
            for inner, cause in validation.faults(error):
                self._fault((*place, *inner), cause)
            return None

    def _fault(self, place: Place, cause: Phrase) -> None:
        name = ""
        match place:
            case ("fighter", int(n), *keys) if isinstance(table := self._tables["fighter"][n], dict):
                name = str(table.get("name", ""))[:80]
                if keys[:1] == ["weapons"] and "weapon" in table:
                    place = ("fighter", n, "weapon", *keys[2:])
        self._faults.append(Fault(cause, place, self._lines.of(place), name))


def _furnished(game: AnyRuleset, rules: HouseRules, lists: Lists, sheet: Sheet, held: Possessions) -> Sheet:
    lots = [*(Lot(*pair) for pair in held.inventory.items()), money(held.money, lists.currency)]
    sheet = dealings.furnished(game, rules, lists, sheet, lots)
    for typed in held.equipped:
        if not (found := inventory.meant(typed, inventory.counts(sheet), exactly=True)):
            raise Mistake(Phrase("“{name}” is equipped, and is not in the inventory.", name=typed))
        sheet = inventory.equipped(game, rules, sheet, found)
    return sheet.model_copy(update={"xp_left": held.xp})


def _not_among(typed: str, choices: Iterable[str]) -> Phrase:
    return Phrase("“{typed}” is not one of the choices: {choices:or}.", typed=typed, choices=list(choices))
