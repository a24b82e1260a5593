"""Laying a file's values over a sheet that has lived since."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, cast

import pydantic
from django.conf import settings

from campaign.games import voice_for
from conteur.sheets.gauges import followed
from conteur.sheets.headings import TOP, Key
from rulesets.phrases import Phrase
from rulesets.ruleset import AnyRuleset
from rulesets.schema.kinds import Group, Implied, Kind, ListOf, Table
from rulesets.schema.places import value_at, with_value, without_value
from rulesets.sheets import HouseRules, Record, Sheet
from rulesets.text.spelling import fold
from rulesets.text.validation import faults


@dataclass(frozen=True)
class Options:
    """What an import does only if the GM asks."""

    # Wounds and conditions become the file's.
    health: bool = False
    # A list that the file gives, such as the weapons, loses what the file does not name.
    replace_lists: bool = False
    # The sheets are creatures', and not characters'.
    bestiary: bool = False


USUAL = Options()


class Unfit(Exception):
    """The values make no sheet. Each fault has its column's key."""

    def __init__(self, found: list[tuple[Key, Phrase]]) -> None:
        self.faults = found


class Merger:
    """Makes sheets from a file's values, in which a list of records is a dictionary of rows by rank."""

    def __init__(self, game: AnyRuleset, rules: HouseRules, options: Options) -> None:
        self._game, self._rules, self._options = game, rules, options
        self._gauges = {ceiling.value for ceiling in game.ceilings}
        self._health = self._gauges | {(key,) for key in ("conditions", *game.wound_fields)}
        self._catalogues = _catalogues(game, rules)
        # The file's rank for each position in a list of the sheet being made.
        self._ranks: dict[tuple[str | int, ...], str] = {}

    def sheet(self, known: Sheet | None, values: Mapping[str, Any]) -> Sheet:
        """Only what the values give changes. Raises Unfit."""
        self._ranks = {}
        schema, values = self._game.sheet_schema, self._news(known, values)
        fields = self._laid_over(schema, known, values, ())
        if known is None:
            fields = self._game.with_defaults(self._rules, fields)
        else:
            fields = self._with_gauges(known, fields, values)
        try:
            sheet = cast(Sheet, schema.settled(known, schema.edited(known, fields)))
            if implied := schema.implied(sheet):
                return self._following_the_game(known, sheet, implied)
            return self._with_wounds_of(known, sheet) if known and not self._options.health else sheet
        except pydantic.ValidationError as error:
            raise Unfit([(self._column(place), cause) for place, cause in faults(error)]) from None

    def _news(self, known: Sheet | None, values: Mapping[str, Any]) -> dict[str, Any]:
        """Less what only repeats what the sheet comes to, as an export does for what is left empty."""
        news = without_value(values, (TOP,))
        for place, implied in (self._game.sheet_schema.implied(known) if known else {}).items():
            has_same_top = value_at(values, (TOP, *place)) in (None, implied.top)
            if has_same_top and _is_figure(value_at(values, place), implied):
                news = without_value(news, place)
        return news

    def _following_the_game(self, known: Sheet | None, sheet: Sheet, places: Iterable[Key]) -> Sheet:
        """`AC: 14` leaves the game's formula in place if that gives 14, and likewise for any default."""
        defaults = self._game.sheet_defaults(self._rules)
        for place in places:
            given = value_at(sheet, place)
            if given is None or value_at(known, place) is not None or value_at(defaults, place) is not None:
                continue
            without = type(sheet).model_validate(without_value(sheet, place))
            implied = self._game.sheet_schema.implied(without)[place]
            sheet = without if given == implied.blank or _is_figure(given, implied) else sheet
        return sheet

    def _with_wounds_of(self, known: Sheet, sheet: Sheet) -> Sheet:
        """A game need not name its `wound_fields`: those that it counts as hurts give themselves away."""
        gauged = {keys[0] for ceiling in self._game.ceilings for keys in (ceiling.value, ceiling.top)}
        kept = {
            key: getattr(known, key)
            for key, value in sheet
            if key not in gauged
            and value != getattr(known, key)
            and self._game.hurts(known.model_copy(update={key: value})) != self._game.hurts(known)
        }
        return type(sheet).model_validate(dict(sheet) | kept) if kept else sheet

    def _with_gauges(self, known: Sheet, fields: dict[str, Any], values: Mapping[str, Any]) -> dict[str, Any]:
        for ceiling in self._game.ceilings:
            given = value_at(values, ceiling.value) if self._options.health else None
            following = followed(ceiling, known, fields)
            # An export in which only the maximum was lowered still holds the former value.
            if given is None or (given == value_at(known, ceiling.value) and following < given):
                fields = with_value(fields, ceiling.value, following)
        return fields

    def _laid_over(self, kind: Kind, old: Any, new: Any, key: Key) -> Any:
        if key in self._health and old is not None and not self._options.health:
            return old
        match kind:
            case Group() if new is not None:
                kept = dict(old or {})
                return kept | {
                    name: self._laid_over(kind[name].kind, kept.get(name), value, (*key, name))
                    for name, value in new.items()
                }
            case Table() if kind.days_of:
                return new
            case Table():
                spelt = {fold(name): name for name in old or ()}
                return (old or {}) | {
                    name if name in (old or ()) else spelt.get(fold(name), name): value
                    for name, value in new.items()
                }
            case ListOf(item=Group()):
                return self._rows(old or (), new, key)
            case ListOf() if old and not self._replaces(key):
                return [*old, *(each for each in new if str(each) not in map(str, old))]
        return new

    def _replaces(self, key: Key) -> bool:
        return self._options.replace_lists or key in self._health

    def _rows(self, old: tuple[Record, ...], new: Mapping[str, dict[str, Any]], key: Key) -> list[Any]:
        """A row starts from the sheet's own of that name, or else from the catalogue's."""
        rows: list[Any] = [] if self._replaces(key) else list(old)
        unmatched, catalogue = dict(enumerate(old)), self._catalogues.get(key[-1], {})
        for rank in sorted(new, key=int):
            name = fold(new[rank].get("name", ""))
            at = next((at for at, row in unmatched.items() if fold(getattr(row, "name", "")) == name), None)
            own = {} if at is None else dict(unmatched.pop(at))
            row = (own or dict(catalogue.get(name, {}))) | new[rank]
            # As with a character's name, other capitals or accents are no renaming.
            row |= {"name": own["name"]} if "name" in own else {}
            if at is None or self._replaces(key):
                at = len(rows)
                rows.append(row)
            rows[at], self._ranks[(*key, at)] = row, rank
        return rows

    def _column(self, place: tuple[str | int, ...]) -> Key:
        return tuple(self._ranks.get(place[:depth], str(step)) for depth, step in enumerate(place, 1))


def _is_figure(given: object, implied: Implied) -> bool:
    return given is not None and str(given).replace(",", ".") == str(implied.figure).replace(",", ".")


def _catalogues(game: AnyRuleset, rules: HouseRules) -> dict[str, dict[str, Record]]:
    """For each list, the campaign's rows by name, then the game's own in either language."""
    books = [
        game.rules_type().localised(voice_for(game, code).translate) for code, _name in settings.LANGUAGES
    ]
    found: dict[str, dict[str, Record]] = {}
    for book in (*books, rules):
        for key, rows in game.catalogues(book).items():
            found.setdefault(key, {}).update({fold(getattr(row, "name", "")): row for row in rows})
    return found
