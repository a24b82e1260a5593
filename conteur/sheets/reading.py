"""From headed cells to sheets, or to every fault with its row and column."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import get_language, gettext

from campaign.games import voice_for
from conteur.sheets.cells import FLAGS, NOTHING, CellReader, is_quoted, unquoted
from conteur.sheets.choices import choices_in, chosen, own_choices
from conteur.sheets.expressions import expression_in, taken_for_a_date
from conteur.sheets.headings import DETAILS, FAMILY, GIVEN, NAME, NAMES, TOP, WHO, Headings, Key
from conteur.sheets.keying import keyed
from conteur.sheets.merging import USUAL, Merger, Options, Unfit
from conteur.sheets.records import LONGEST_CELL, Cell, Grid, SheetFaults
from conteur.sheets.remarks import Cause, Remark, in_tab, worded
from rulesets.formulas import Formula
from rulesets.phrases import Labelled, Mistake, Phrase
from rulesets.schema.kinds import Choice, Dice, Expression, Flag, Group, ListOf, Number, Table
from rulesets.sheets import HouseRules, Sheet
from rulesets.text.spelling import fold
from rulesets.text.validation import NOT_A_CHOICE, NOT_WHOLE

_WHOLE = re.compile(r"'?([+-]?) ?([0-9]{1,9}|[1-9][0-9]{0,2} [0-9]{3})(?:[.,]0{1,2})?")
_SCIENTIFIC = re.compile(r"-?[0-9](?:[.,][0-9]{1,9})?e\+0[0-4]")
_OUT_OF = re.compile(r"([0-9]{1,9}) ?/ ?([0-9]{1,9})")
_LEVEL_OF = re.compile(r"([0-9]{1,9}) ?(?:/|sur|of|out of) ?([0-9]{1,9})", re.IGNORECASE)
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_FIGURE_FIRST = re.compile(r"[-+−(= ]{0,3}[dD]?[0-9]")
_WHO_FLAGS = [(WHO, key) for key in ("npc", "shown", "retired")]
_GENDERS = {
    **dict.fromkeys(("m", "h", "homme", "masculin", "male", "man", "masculine", "garcon", "♂"), "m"),
    **dict.fromkeys(("f", "femme", "feminin", "female", "woman", "feminine", "femelle", "fille", "♀"), "f"),
    **dict.fromkeys(("x", "autre", "other", "neutre", "non binaire", "non-binary"), "x"),
}
_LONGEST = {"name": 80, "given": 80, "family": 80, "player": 200, "nicknames": 200, "tactic": 200}

# A folded name, and whether its bearer is retired: a newcomer may take the name of one who has left.
Identity = tuple[str, bool]


@dataclass(frozen=True)
class ReadCharacter:
    name: str
    # Among player, gender, nicknames, npc, shown and retired, those that the file gives.
    who: dict[str, Any]
    sheet: Sheet
    # The character that it is, or would be, in the campaign.
    identity: Identity
    # What the file gives of the sheet, as a `Merger` takes it.
    values: dict[str, Any] = field(compare=False)


@dataclass(frozen=True)
class Batch:
    characters: list[ReadCharacter]
    # The headings that mean nothing in this game.
    unread: list[str]
    # The lines that were left out, in whole or in part, and those that could be read in another way.
    remarks: list[Remark] = field(default_factory=list)

    @property
    def worded_remarks(self) -> list[tuple[str, list[str]]]:
        return worded(self.remarks)


def read_batch(
    grid: Grid,
    headings: Headings,
    rules: HouseRules,
    present: Mapping[Identity, Sheet | None],
    options: Options = USUAL,
) -> Batch:
    """`present` holds the campaign's sheets, or None for one that does not read.

    Raises SheetFaults.
    """
    found: dict[Identity, ReadCharacter] = {}
    unread: dict[str, None] = {}
    remarks, mistakes = list(grid.remarks), list[str]()
    merger = Merger(headings.game, rules, options)
    for cells in grid.records:
        row = _Row(headings, cells)
        character = row.character(merger, present)
        if character and (earlier := found.setdefault(character.identity, character)) is not character:
            if earlier != character:
                row.blame(NAME, gettext("An earlier row has this name, with other values."))
            remarks += [Remark(cell.row, character.name, Cause.REPEATED, cell.tab) for cell in cells]
        remarks += row.remarks
        unread |= dict.fromkeys(row.unread)
        mistakes += row.mistakes
    if mistakes:
        raise SheetFaults(*mistakes)
    return Batch(list(found.values()), list(unread), list(dict.fromkeys(remarks)))


class _Row:
    def __init__(self, headings: Headings, cells: list[Cell]) -> None:
        self._headings, self._game, self._first = headings, headings.game, cells[0]
        self._voice = voice_for(self._game, get_language() or "en")
        self._reader = CellReader(self._game)
        self._cells: dict[Key, Cell] = {}
        self._values: dict[Key, Any] = {}
        # Left out, which is a mistake after all if the sheet needs them.
        self._unclear: dict[Key, tuple[Cell, Phrase]] = {}
        self.unread: list[str] = []
        self.remarks: list[Remark] = []
        self.mistakes: list[str] = []
        for key, cell in keyed(cells, headings, self.remarks):
            if key is None:
                self.unread.append(cell.heading)
            elif len(cell.text) > LONGEST_CELL:
                self._cells[key] = cell
                self.blame(key, _too_long(LONGEST_CELL))
            elif fold(cell.text) not in NOTHING or self._option(key, cell.text):
                self._take(key, cell)
            else:
                self._take_none(key)
        self._place_maxima()

    def character(self, merger: Merger, present: Mapping[Identity, Sheet | None]) -> ReadCharacter | None:
        who = {key[1]: value for key, value in self._values.items() if key[0] == WHO}
        name = _full_name(*(who.pop(key[1], "") for key in (GIVEN, NAME, FAMILY)))
        if not name and not (NAMES & self._cells.keys() and self.mistakes):
            self.blame(NAME, gettext("The name is missing."))
        elif len(name) > _LONGEST["name"]:
            self.blame(NAME, _too_long(_LONGEST["name"]))
        if self.mistakes:
            return None
        own, other = ((fold(name), who.get("retired", False) is same) for same in (True, False))
        identity, fields = other if other in present and own not in present else own, self._fields()
        try:
            sheet = merger.sheet(present.get(identity), fields)
        except Unfit as unfit:
            if [key for key, _cause in unfit.faults if self._leave_out_weapon(key)]:
                return self.character(merger, present)
            for key, cause in unfit.faults:
                if key in self._unclear and key not in self._cells:
                    self._cells[key], cause = self._unclear[key]
                self.blame(self._column_holding(key), self._voice(cause))
            return None
        self._check_maxima(sheet, present.get(identity))
        return ReadCharacter(name, who, sheet, identity, fields)

    def blame(self, key: Key, cause: str) -> None:
        cell = self._cells.get(key)
        values = {"row": (cell or self._first).row, "cause": cause, "text": cell.text[:60] if cell else ""}
        if cell:
            line = gettext("Row %(row)d, column “%(column)s”, “%(text)s”: %(cause)s") % (
                values | {"column": cell.heading}
            )
        elif key in self._headings.usual() or self._headings.is_weapon(key):
            column = self._headings.heading(key, self._voice.language)
            line = gettext("Row %(row)d, column “%(column)s”: %(cause)s") % (values | {"column": column})
        else:
            line = gettext("Row %(row)d: %(cause)s") % values
        self.mistakes.append(in_tab(self._first.tab, line))

    def _place_maxima(self) -> None:
        """Where a gauge's maximum is a stat that the row does not give, `HP 12/20` or `HP 20` gives it."""
        for key, level in self._headings.levels.items():
            if not level.top or level.top in self._values:
                continue
            if (TOP, *key) in self._values:
                source = (TOP, *key)
                self._values[level.top] = str(self._values[source])
            elif (
                key in self._values
                and level.starts_full
                and not self._headings.says_what_is_left(self._cells[key].heading)
            ):
                source = key
                self._values[level.top] = str(self._values.pop(key))
            else:
                continue
            self._cells[level.top] = self._cells[source]

    def _check_maxima(self, sheet: Sheet, known: Sheet | None) -> None:
        """An export in which a stat was changed still holds the former maximum, which is no news."""
        if not (given := [key[1:] for key in self._values if key[0] == TOP]):
            return
        implied = [self._game.sheet_schema.implied(each) for each in (sheet, known) if each]
        for key in given:
            if (top := self._values[TOP, *key]) not in (each[key].top for each in implied):
                cell, name = self._cells[TOP, *key], self._headings.heading((TOP, *key), self._voice.language)
                text = f"{name} : {top} → {implied[0][key].top}"
                self.remarks.append(Remark(cell.row, text, Cause.OTHER_MAXIMUM, cell.tab))

    def _take_choices(self, key: Key, kind: Choice, cell: Cell) -> None:
        """A name that the game lacks is left out alone."""
        days = self._game.sheet_schema.days_of(key[0])
        for option, length, rest in choices_in(cell.text, kind, self._reader):
            if option:
                self._cells.setdefault(key, cell)
                self._values.setdefault(key, []).append(option)
            if option and days:
                self._cells.setdefault((days.key,), cell)
                self._values.setdefault((days.key,), {}).update({str(option): length} if length else {})
            if option:
                self._leave_aside(cell, rest)
            elif days and (shared := self._shared_condition(rest)):
                self._values.setdefault(("conditions",), []).append(shared)
            else:
                self._remark(cell._replace(text=rest), Cause.UNCLEAR)

    def _shared_condition(self, text: str) -> Labelled | None:
        match self._headings.kind(("conditions",)):
            case ListOf(item=Choice() as shared):
                return self._reader.option(shared, text)
        return None

    def _list_for(self, key: Key, text: str) -> tuple[Key, Choice] | None:
        """People head a game's own conditions as they do those that all games share."""
        if own := own_choices(self._headings.kind(key)):
            return key, own
        for other in ((each,) for each in self._game.wound_fields if key == ("conditions",)):
            own = own_choices(self._headings.kind(other))
            if own and any(each.option for each in choices_in(text, own, self._reader)):
                return other, own
        return None

    def _take(self, key: Key, cell: Cell) -> None:
        if listed := self._list_for(key, cell.text):
            return self._take_choices(*listed, cell)
        if key in self._headings.levels and (parts := _LEVEL_OF.fullmatch(cell.text)):
            self._take((TOP, *key), cell._replace(text=parts[2]))
            cell = cell._replace(text=parts[1])
        elif (gauge := self._headings.gauge(key)) and (parts := _OUT_OF.fullmatch(cell.text)):
            self._take(gauge, cell._replace(text=parts[1]))
            cell = cell._replace(text=parts[2])
        elif (top := self._headings.maximum(key)) and _OUT_OF.fullmatch(cell.text):
            return self._take(top, cell)
        try:
            value = self._value(key, cell)
        except Mistake as mistake:
            return self._refuse(key, cell, mistake)
        earlier = self._cells.setdefault(key, cell)
        if self._values.setdefault(key, value) == value:
            return None
        if cell.posted and key[0] == WHO:
            return self._remark(cell, Cause.REPEATED)
        self._cells[key] = cell
        cause = gettext("“%(column)s” gives another value for the same thing.")
        return self.blame(key, cause % {"column": earlier.heading})

    def _refuse(self, key: Key, cell: Cell, mistake: Mistake) -> None:
        """Prose under a heading that the game happens to know is left out. A wrong figure is a mistake."""
        is_prose = not _FIGURE_FIRST.match(cell.text)
        is_harmless = cell.posted and key not in NAMES and (is_prose or key[0] == WHO)
        if is_harmless or isinstance(self._headings.kind(key), ListOf):
            self._remark(cell, Cause.UNCLEAR)
            self._unclear[key] = cell, mistake.phrase
        elif (
            is_prose and key[0] == "skills" and key not in self._headings.usual() and "(" not in cell.heading
        ):
            self.unread.append(cell.heading)  # Such as `Skill notes`.
        else:
            self._cells[key] = cell
            self.blame(key, self._voice(mistake.phrase))

    def _remark(self, cell: Cell, cause: Cause) -> None:
        self.remarks.append(Remark(cell.row, f"{cell.heading} : {cell.text}", cause, cell.tab))

    def _leave_out_weapon(self, fault: Key) -> bool:
        """Many a sheet describes its weapon, and gives no dice."""
        if not self._headings.is_weapon(fault) or fault in self._cells:
            return False
        cell = self._cells.get((*fault[:2], "name"))
        if cell is None or not cell.posted or fault[2] != "damage":
            return False
        self._remark(cell, Cause.NO_DAMAGE)
        self._values = {key: value for key, value in self._values.items() if key[:2] != fault[:2]}
        return True

    def _take_none(self, key: Key) -> None:
        """A dash empties what can be empty, and says nothing of the rest."""
        kind, holder = self._headings.kind(key), key[:-2] if self._headings.is_weapon(key) else key[:-1]
        if holder in self._headings.lists:
            self._values[holder] = {}
        elif kind and (kind.optional or isinstance(kind, ListOf)):
            self._values[key] = self._reader.value(kind, "")

    def _column_holding(self, key: Key) -> Key:
        if self._headings.is_weapon(key):
            return key
        around = (key, (*key[:2], DETAILS), *(key[:depth] for depth in range(len(key) - 1, 0, -1)))
        return next((each for each in around if each in self._cells), key)

    def _option(self, key: Key, text: str) -> Labelled | None:
        kind = self._headings.kind(key)
        return self._reader.option(kind, text) if isinstance(kind, Choice) else None

    def _value(self, key: Key, cell: Cell) -> Any:
        kind, text, word = self._headings.kind(key), cell.text, fold(cell.text)
        if isinstance(kind, Number) and _DATE.fullmatch(word):
            raise taken_for_a_date()
        if isinstance(kind, Number):
            if (number := _whole(word)) is None:
                raise Mistake(Phrase(NOT_WHOLE))
            return number
        if isinstance(kind, Expression) and not is_quoted(text):
            return self._expression(kind, cell)
        if isinstance(kind, Flag) or key in _WHO_FLAGS:
            return _among(word, FLAGS, gettext("Write yes or no."))
        if isinstance(kind, ListOf | Table | Group):
            return self._reader.value(kind, text)
        if self._headings.is_weapon(key) and key[2] == DETAILS:
            return self._reader.details(self._headings.lists[key[:1]], text, self._headings.weapon_parts)
        if key == (WHO, "gender"):
            return _among(word, _GENDERS, gettext("Write m, f or x."))
        if isinstance(kind, Choice):
            option = self._option(key, text) or self._option(key, re.sub(r"^1d", "d", word))
            if not option and kind.verbatim and (found := chosen(text, kind, self._reader)).option:
                option = found.option
                self._leave_aside(cell, found.rest)
            if not option and cell.posted:
                raise Mistake(Phrase(NOT_A_CHOICE, choices=kind.options))
            return option or (text if kind.verbatim else word)
        if cell.posted and (isinstance(kind, Dice) or (self._headings.is_weapon(key) and key[2] == "damage")):
            Formula.parse(text)
        text = unquoted(text)
        if key[0] == WHO and len(text) > (limit := _LONGEST[key[1]]):
            raise Mistake(Phrase.verbatim(_too_long(limit)))
        return text

    def _expression(self, kind: Expression, cell: Cell) -> str:
        if (number := _whole(fold(cell.text))) is not None:
            return str(number)
        text, aside, unsure = expression_in(cell.text, kind)
        self._leave_aside(cell, aside)
        if unsure:
            self._remark(cell, Cause.GUESSED_VALUE)
        return text

    def _leave_aside(self, cell: Cell, words: str) -> None:
        self.remarks += [Remark(cell.row, words, Cause.ASIDE, cell.tab)] if words else []

    def _fields(self) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        for key, value in self._values.items():
            if key[0] != WHO:
                *above, last = key[:-1] if key[-1] == DETAILS else key
                holder = fields
                for step in above:
                    holder = holder.setdefault(step, {})
                holder[last] = holder.get(last, {}) | value if isinstance(value, dict) else value
        return fields


def _full_name(given: str, name: str, family: str) -> str:
    """`Name` is whichever part the others lack, unless it holds them already."""
    given, family = ("" if f" {fold(part)} " in f" {fold(name)} " else part for part in (given, family))
    return " ".join(filter(None, (given, name, family)))


def _whole(word: str) -> int | None:
    if _SCIENTIFIC.fullmatch(word):
        word = f"{float(word.replace(',', '.')):g}"
    number = _WHOLE.fullmatch(word)
    return int(number[1] + number[2].replace(" ", "")) if number else None


def _too_long(limit: int) -> str:
    return gettext("Write %(limit)d characters at most.") % {"limit": limit}


def _among(word: str, meanings: Mapping[str, Any], otherwise: str) -> Any:
    if word not in meanings:
        raise Mistake(Phrase.verbatim(otherwise))
    return meanings[word]
