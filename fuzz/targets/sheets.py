"""A spreadsheet, or sheets as they stand in a post. SheetFaults is the refusal."""

import io
import zipfile
from pathlib import Path

from openpyxl import Workbook

from campaign.games import games
from conteur.sheets.grids import read_grid
from conteur.sheets.headings import Headings
from conteur.sheets.reading import read_batch
from conteur.sheets.records import MAX_ROWS, SheetFaults

# A board's own game, with every kind of value that a sheet can hold.
_OWN_GAME = Path(__file__).with_name("mists.toml").read_bytes()
_RULES = [
    (game, game.rules_from(_OWN_GAME) if game.made_of_its_rules else game.rules_type())
    for game in games().values()
]
GAMES = [(Headings(game.under(rules)), rules) for game, rules in _RULES]
_TAB = "xl/worksheets/sheet1.xml"


def _empty_workbook() -> dict[str, bytes]:
    Workbook().save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


_PARTS = _empty_workbook()


def check(data: bytes) -> None:
    content = _workbook(data) if data.startswith(b"<worksheet") else data
    for headings, rules in GAMES:
        try:
            batch = read_batch(read_grid(content, headings), headings, rules, {})
        except SheetFaults as faults:
            "".join(faults.lines).encode()
            continue
        assert 0 < len(batch.characters) <= MAX_ROWS
        str(batch.worded_remarks).encode()
        for character in batch.characters:
            assert 0 < len(character.name) <= 80
            assert "\0" not in f"{character.name}{''.join(map(str, character.who.values()))}"
            sheet = character.sheet
            assert type(sheet).model_validate_json(sheet.model_dump_json()) == sheet


def _workbook(tab: bytes) -> bytes:
    """A zip's checksums would stop every mutation at the door, so the input is one tab's XML."""
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        for name, part in (_PARTS | {_TAB: tab}).items():
            archive.writestr(name, part)
    return saved.getvalue()
