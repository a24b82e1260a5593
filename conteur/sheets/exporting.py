"""Sheets as a spreadsheet that imports again, and as a post."""

import io
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any

from django.conf import settings

from campaign.models import Campaign, Character
from conteur.sheets.cells import NONE, CellWriter
from conteur.sheets.choices import own_choices
from conteur.sheets.expressions import needs_quotes
from conteur.sheets.headings import DETAILS, NAME, TOP, WHO, Headings, Key
from conteur.sheets.planning import column_of
from conteur.sheets.storing import Owner
from forumsync.markup.bbcode import as_bbcode
from forumsync.messages import Block, Message, Style
from rulesets.fight import Tactic
from rulesets.people import Gender
from rulesets.schema.kinds import Expression, Implied, Kind, Table
from rulesets.schema.places import value_at

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
# An import takes only so many columns: past this many, a table's other names share a cell.
MOST_NAMED_COLUMNS = 100
_ABOUT_THE_OWNER = ("player", "gender", "nicknames", "npc", "shown", "retired", "tactic")
# What a post's reader takes for markup or a separator, or a forum for an order.
_EATEN_IN_A_POST = re.compile(
    r"[|`~]|\*(?=\*)|_(?=_)|[!！](?=.)|\[(?=/?[\w*]+[\]= :])|<(?=[\w/!?])|&(?=#?\w+;)|:(?=[\w?-]+:)"
    r"|[\u2010-\u2012—➖﹣－](?=\ufe0f?[0-9])"
)
# Any other name could be read as several weapons, or as one with its dice.
_PLAIN_WEAPON = re.compile(r"(?!.*\b(?:et|and|ou|or)\b)[^\W\d_]+(?:[ '’-][^\W\d_]+)*", re.IGNORECASE)
_WHOLE = re.compile("0|-?[1-9][0-9]{0,8}")
_PLAIN_HEADING = re.compile(r"[^\W_](?:[^\W_]|[ '’()-]){0,58}(?:[^\W_]|\))")


def workbook(owners: Iterable[Owner], language: str) -> bytes:
    """A tab for each game."""
    from openpyxl import Workbook

    by_game: defaultdict[tuple[str, int | None], list[Owner]] = defaultdict(list)
    for owner in owners:
        campaign = owner.campaign
        by_game[campaign.ruleset, campaign.pk if campaign.game.made_of_its_rules else None].append(owner)
    book = Workbook()
    book.remove(book.worksheets[0])
    for members in by_game.values():
        headings, tab = Headings(members[0].campaign.game), book.create_sheet(_title(members[0].campaign))
        named: set[Key] = set()
        rows = [_cells(owner, headings, language, named) for owner in members]
        usual = (key for key in headings.usual() if key[0] != WHO or column_of(type(members[0]), key[1]))
        columns = list(dict.fromkeys(chain(*(_with_its_maximum(headings, key) for key in usual), *rows)))
        columns.sort(key=_by_list(headings))
        table: list[list[Any]] = [
            [headings.heading(column, language) for column in columns],
            *([row.get(column) for column in columns] for row in rows),
        ]
        for row_number, values in enumerate(table, 1):
            for column_number, value in enumerate(values, 1):
                _write(tab.cell(row_number, column_number), value)
        tab.freeze_panes, tab.column_dimensions["A"].width = "B2", 24
    book.save(content := io.BytesIO())
    return content.getvalue()


def _title(campaign: Campaign) -> str:
    """A tab's has 31 characters at most, and openpyxl adds a number to one that is taken."""
    name = " ".join(re.findall(r"[\w-]+", campaign.name)) if campaign.game.made_of_its_rules else ""
    return name[:28] or campaign.ruleset[:31]


def _with_its_maximum(headings: Headings, key: Key) -> list[Key]:
    """Unless a stat is that maximum, or bears its heading."""
    top = (TOP, *key)
    if key not in headings.levels or headings.levels[key].top:
        return [key]
    written = (headings.heading(top, code) for code, _name in settings.LANGUAGES)
    return [key, top] if all(headings.key(each) == top for each in written) else [key]


def blank_post(headings: Headings, language: str) -> str:
    """In BBCode, for players to fill in: no wounds, and nothing that concerns the GM alone."""
    game = headings.game
    unsaid = {(WHO, key) for key in ("npc", "shown", "retired", "tactic")} | {
        each.value for each in game.ceilings
    }
    keys = (
        key
        for key in headings.usual()
        if key not in unsaid and key[-1] != DETAILS and key[0] not in ("conditions", *game.wound_fields)
    )
    colon = " :" if language == "fr" else ":"
    return as_bbcode(Message((Block(tuple(headings.heading(key, language) + colon for key in keys)),)))


def as_post(character: Character, language: str) -> str:
    """In BBCode, without what is empty, nor what concerns the GM alone."""
    headings, separator = Headings(character.campaign.game), " : " if language == "fr" else ": "
    cells = _cells(character, headings, language, set(), _EATEN_IN_A_POST)
    unsaid = {
        (WHO, "shown"),
        (WHO, "tactic"),
        *((WHO, key) for key in ("npc", "retired") if not getattr(character, key)),
    }
    unsaid |= {(WHO, "gender")} if character.gender == Gender.UNSTATED else set()
    name, *lines = (
        f"{headings.heading(key, language)}{separator}{value}"
        for key, value in cells.items()
        if key not in unsaid and (value != NONE or key in _health_columns(headings))
    )
    return as_bbcode(Message((Block((name,), Style.HEADING), Block(tuple(lines)))))


def _health_columns(headings: Headings) -> set[Key]:
    """Even when empty, they say something: that the character has no such wound."""
    keys = [(key,) for key in ("conditions", *headings.game.wound_fields)]
    return {(*key, "1") if key in headings.lists else key for key in keys}


def _by_list(headings: Headings) -> Callable[[Key], int]:
    """Single values first, then each list's columns together."""
    ranks = {key[0]: rank for rank, key in enumerate(headings.lists, 1)}
    return lambda key: ranks.get(key[0], 0)


def _write(cell: Any, value: object) -> None:
    cell.value = value
    if isinstance(value, str):
        # Otherwise a name that starts with "=" would be a formula, now or once the cell is edited.
        cell.data_type, cell.number_format = "s", "@"


def _cells(
    owner: Owner, headings: Headings, language: str, named: set[Key], eaten: re.Pattern[str] | None = None
) -> dict[Key, int | str]:
    """`named` gathers the columns that are given to names of the GM's own."""
    writer, sheet = CellWriter(headings.game, language, eaten), owner.sheet
    columns = {key: column_of(type(owner), key) for key in _ABOUT_THE_OWNER}
    who = {key: getattr(owner, column) for key, column in columns.items() if column}
    who["gender"] = str(who["gender"])
    who["tactic"] = who["tactic"] and owner.campaign.voice(language)(Tactic(who["tactic"]))
    cells: dict[Key, int | str] = {NAME: writer.text(owner.name)}
    cells |= {(WHO, key): writer.cell(None, value) for key, value in who.items() if value != ""}
    schema = headings.game.sheet_schema
    implied = schema.implied(sheet)
    for key, each in implied.items():
        cells |= _implied(headings, writer, key, value_at(sheet, key), each, posted=bool(eaten))
    for key, kind in headings.kinds.items():
        value = value_at(sheet, key)
        if key in implied or (isinstance(kind, Table) and kind.own_kinds):
            continue
        if isinstance(kind, Table):
            cells |= _table(headings, writer, key, value, named)
        elif choices := own_choices(kind):
            days = value_at(sheet, (table.key,)) if (table := schema.days_of(key[0])) else {}
            cells[key] = writer.with_days(choices, value, days)
        else:
            cells[key] = _cell(writer, kind, value)
    for key in headings.lists:
        cells |= _rows(headings, writer, key, value_at(sheet, key))
    return cells


def _cell(writer: CellWriter, kind: Kind | None, value: Any) -> int | str:
    return value if type(value) is int else writer.cell(kind, value)


def _implied(
    headings: Headings, writer: CellWriter, key: Key, value: Any, implied: Implied, *, posted: bool
) -> Iterator[tuple[Key, int | str]]:
    """A post gives what a formula of the game comes to. In a spreadsheet, that figure would go stale."""
    kind, text = headings.kind(key), str(value or (implied.figure if posted else implied.blank))
    if implied.top is not None:
        yield key, f"{implied.figure}/{implied.top}" if posted else implied.figure
        yield from ((top, implied.top) for top in _with_its_maximum(headings, key)[1:] if not posted)
    elif not isinstance(kind, Expression):
        yield key, writer.cell(kind, implied.figure)
    elif _WHOLE.fullmatch(text):
        yield key, int(text)
    elif posted or value is not None:
        yield key, writer.text(text, quote=needs_quotes(text))


def _table(
    headings: Headings, writer: CellWriter, key: Key, values: dict[str, Any], named: set[Key]
) -> Iterator[tuple[Key, int | str]]:
    table, others, usual = headings.tables[key], {}, headings.usual()
    for name, value in values.items():
        column = (*key, str(name))
        has_room = column in usual or column in named or len(named) < MOST_NAMED_COLUMNS
        if has_room and _has_a_heading(headings, column):
            named |= {column} - {*usual}
            yield column, _cell(writer, table.value, value)
        else:
            others[name] = value
    if others:
        yield key, writer.cell(table, others)


def _has_a_heading(headings: Headings, key: Key) -> bool:
    written = (headings.heading(key, code) for code, _name in settings.LANGUAGES)
    return all(
        _PLAIN_HEADING.fullmatch(each) and "  " not in each and headings.key(each) == key for each in written
    )


def _rows(
    headings: Headings, writer: CellWriter, key: Key, rows: tuple[Any, ...]
) -> Iterator[tuple[Key, str]]:
    kind, parts = headings.lists[key], headings.weapon_parts if key == ("weapons",) else ()
    if not rows:
        yield (*key, "1", *parts[:1]), NONE
    for rank, row in enumerate(rows, 1):
        column = (*key, str(rank))
        if not parts:
            yield column, writer.cell(kind, row)
            continue
        yield (*column, "name"), writer.text(row.name, quote=not _PLAIN_WEAPON.fullmatch(row.name))
        if "damage" in parts:
            yield (*column, "damage"), writer.cell(kind["damage"].kind, row.damage)
        yield (*column, DETAILS), writer.details(kind, row, parts) or NONE
