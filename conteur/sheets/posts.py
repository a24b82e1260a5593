"""Sheets as people write them in a post: which values are whose, and what is only prose."""

import re
from dataclasses import dataclass, field, replace

from django.utils.translation import get_language

from conteur.sheets.cells import NONE, NOTHING, CellReader, is_quoted
from conteur.sheets.choices import choices_in, own_choices
from conteur.sheets.figures import DICE, FIGURE, LEVEL, dice_in, number_in
from conteur.sheets.headings import GIVEN, LONGEST_HEADING, NAME, NAMES, WHO, Headings, Key, plain
from conteur.sheets.labels import Labels, Topic
from conteur.sheets.layouts import Entry, entries_in
from conteur.sheets.lines import Lines
from conteur.sheets.pairs import pairs_in
from conteur.sheets.records import MAX_ROWS, Cell, Grid, too_many_characters
from conteur.sheets.remarks import Cause, Remark
from rulesets.schema.kinds import Choice, Expression, Level, Number
from rulesets.text.spelling import fold

_WEAPON: Key = ("weapons", "", "name")
_PLAYER: Key = (WHO, "player")
# These also head a temperament, or say whether the character was invented.
_LOOSE_NAMES = ("personnage", "perso", "character")
_SHEET_OF = re.compile(
    r"(?:fiche|présentation|feuille)(?: de personnage| technique)? (?:de |d['’])", re.IGNORECASE
)
_AFTER_A_NAME = re.compile(r"(?:,| [-–—]|(?<=\w{4})\.| \() ?(?=\S+ \S+ \S+ \S+ \S)")
_SKILL = re.compile(rf"([^\W\d][^\d:()]{{1,40}}?)(?: :)? \(?{LEVEL}?([-+]?[0-9]{{1,3}})\)?")
_SOME_WEAPON = re.compile(r"armes? .+|.+ weapons?")
_NO_NAME = ("inconnu", "inconnue", "unknown", "?", "??", "???", "/", "//")


@dataclass
class _Sheet:
    entries: list[Entry] = field(default_factory=list)
    keys: set[Key] = field(default_factory=set)
    has_values: bool = False

    @property
    def is_named(self) -> bool:
        return bool(self.keys & NAMES)

    def add(self, entry: Entry) -> None:
        assert entry.key
        self.entries.append(entry)
        self.keys.add(entry.key)
        self.has_values |= entry.key[0] != WHO


def read_posts(lines: Lines, headings: Headings, tab: str = "") -> Grid | None:
    """None if they name no character. Raises SheetFaults."""
    reader = _Reader(Labels(headings))
    reader.remarks += lines[1]
    sheets = reader.sheets(entries_in(lines[0], reader.labels))
    records = [[cell._replace(tab=tab) for cell in map(reader.cell, sheet.entries)] for sheet in sheets]
    return Grid(records, [remark._replace(tab=tab) for remark in reader.remarks]) if records else None


class _Reader:
    def __init__(self, labels: Labels) -> None:
        self.labels, self._headings = labels, labels.headings
        self.remarks: list[Remark] = []

    def sheets(self, entries: list[Entry]) -> list[_Sheet]:
        """A sheet starts at a line such as `Name: Aldric`, or else at a title."""
        has_names = any(entry.key in NAMES and entry.text for entry in entries)
        entries = self._with_lists_spread(entries if has_names else self._with_titles_apart(entries))
        entries = self._in_sections(entries)
        sheets, titles = [_Sheet()], list[Entry]()
        for place, entry in enumerate(entries):
            if not (entry.key and entry.text):
                titles.append(entry)
                continue
            if entry.key in NAMES or entry.starts:
                if self._is_no_name(entry, sheets[-1]):
                    self._say(entry, Cause.UNCLEAR)
                    continue
                if self._starts_a_sheet(entry, sheets[-1]):
                    sheets.append(self._taken_from(sheets[-1], entry))
            elif (title := self._title_among(titles)) and self._needs_a_title(
                entries, place, sheets[-1], has_names
            ):
                titles.remove(title)
                sheets += [_Sheet()] if sheets[-1].is_named else []
                name = _SHEET_OF.sub("", title.words, count=1).strip("-~ ")
                sheets[-1].add(Entry(title.row, self._written(NAME), name, title.line, NAME))
                self._say(title, Cause.GUESSED_NAME)
            self._leave_out(titles)
            titles = []
            sheets[-1].add(entry)
            if len(sheets) > 2 * MAX_ROWS:
                raise too_many_characters()
        self._leave_out(titles)
        return self._of_characters(sheets)

    def cell(self, entry: Entry) -> Cell:
        """With nothing but the value."""
        assert entry.key
        text, aside = entry.text, ""
        kind = self._headings.kind(entry.key)
        if isinstance(kind, Number) and (number := number_in(text)):
            text, top, aside = number
            has_a_top = isinstance(kind, Level) or self._headings.maximum(entry.key)
            if top and (has_a_top or self._headings.gauge(entry.key)):
                text = f"{text}/{top}"
            elif top:
                self._say(entry, Cause.GUESSED_VALUE)
            aside = "" if self.labels.key(aside) == entry.key else aside
        elif isinstance(kind, Expression):
            # It may be any formula, which only the game can tell from words beside a figure.
            text = re.sub(r"^\(([-+]?[0-9]{1,9})\)$", r"\1", text)
        elif self.labels.takes_a_figure(entry.key) and (dice := dice_in(text)):
            text, aside = dice
        elif entry.key[0] == WHO and not is_quoted(text):
            text, aside = _name_in(_in_spoken_order(entry), entry.key)
        if aside:
            self.remarks.append(Remark(entry.row, aside, Cause.ASIDE))
        if entry.unsure and not (
            isinstance(kind, Number) and self._headings.gauge(entry.key) and not entry.label_row
        ):
            self._say(entry, Cause.GUESSED_VALUE)
        return Cell(entry.row, self.labels.heading(entry.label), text, posted=True)

    def _written(self, key: Key) -> str:
        return self._headings.heading(key, get_language() or "en").strip()

    def _say(self, entry: Entry, cause: Cause) -> None:
        self.remarks.append(Remark(entry.row, entry.words, cause))
        if entry.label_row not in (0, entry.row):
            self.remarks.append(Remark(entry.label_row, entry.label, cause))

    def _leave_out(self, entries: list[Entry]) -> None:
        for entry in entries:
            self._say(entry, Cause.UNKNOWN if entry.label and entry.text else Cause.PROSE)

    def _with_titles_apart(self, entries: list[Entry]) -> list[Entry]:
        """A bestiary has a line for each creature: `Goblin: HP 7, Strength 1`."""
        found = []
        for entry in entries:
            pairs = (
                pairs_in(entry.text, self.labels)
                if entry.label and not self.labels.knows(entry.label)
                else []
            )
            if pairs and pairs[0].text and self.labels.takes_a_figure(self.labels.key(pairs[0].label)):
                found.append(Entry(entry.row, "", entry.label, entry.line))
                found += [
                    Entry(entry.row, each.label, each.text, entry.line, self.labels.key(each.label))
                    for each in pairs
                ]
            else:
                found.append(entry)
        return found

    def _with_lists_spread(self, entries: list[Entry]) -> list[Entry]:
        """Under `Techniques`, each may have a line of its own, with its description."""
        found: list[Entry] = []
        reader, listing = CellReader(self._headings.game), None
        for entry in entries:
            kind = own_choices(self._headings.kind(listing.key)) if listing and listing.key else None
            if listing and kind and self._is_listed(entry, listing, kind, reader):
                if found[-1] is listing and not listing.text:
                    found.pop()
                found.append(replace(listing, row=entry.row, text=entry.words, label_row=0, starts=False))
            else:
                found.append(entry)
                listing = entry if entry.key or self.labels.topic(entry.label) else listing
        return found

    @staticmethod
    def _is_listed(entry: Entry, listing: Entry, kind: Choice, reader: CellReader) -> bool:
        if entry.key and entry.text:
            return False
        is_near = not entry.key and entry.line.paragraph == listing.line.paragraph
        if is_near and entry.line.bulleted and not listing.line.bulleted:
            return True
        return any(each.option for each in choices_in(entry.words[:LONGEST_HEADING], kind, reader))

    def _in_sections(self, entries: list[Entry]) -> list[Entry]:
        """Under `Weapons`, `Skills` or `About you`, a line means something else."""
        section: Entry | None = None
        topic: Topic | None = None
        paragraph = None
        for entry, following in zip(entries, [*entries[1:], None], strict=False):
            own = None if entry.key else self.labels.topic(entry.label)
            if (
                entry.key == NAME
                and following
                and following.key == ("weapons", "", "damage")
                and (section or entry.label_row)
            ):
                self._as_weapon(entry, unsure=False)
            if entry.key == _WEAPON and following and _goes_on_with_a_weapon(entry, following):
                self._as_weapon(following, unsure=True)
            if own is Topic.GEAR and DICE.search(entry.text):
                self._as_weapon(entry, unsure=True)
            elif self._headings.weapon_parts and _is_some_weapon(entry):
                entry.label = self._written(_WEAPON)
                self._as_weapon(entry, unsure=False)
            elif entry.label and not entry.text and (own or entry.key in (_WEAPON, _PLAYER)):
                section, paragraph = entry, None
                topic = Topic.PLAYER if entry.key == _PLAYER else own
            elif section:
                paragraph = entry.line.paragraph if paragraph is None else paragraph
                if not self._read_in(section, topic, entry, is_near=entry.line.paragraph == paragraph):
                    section = None
        return entries

    def _read_in(self, section: Entry, topic: Topic | None, entry: Entry, *, is_near: bool) -> bool:
        """Whether the section goes on."""
        if topic is Topic.PLAYER:
            if not is_near or (entry.key and entry.key[0] != WHO):
                return False
            entry.key = entry.key if entry.key == _PLAYER else None
        elif entry.key or self.labels.topic(entry.label):
            return bool(entry.key and entry.key[0] == ("skills" if topic is Topic.SKILLS else "weapons"))
        elif section.key == _WEAPON or topic is Topic.GEAR:
            is_listed = topic is None and is_near and not entry.label and len(entry.text.split()) <= 6
            if is_listed or (DICE.search(entry.words) and (is_near or entry.line.bulleted)):
                self._as_weapon(entry, unsure=topic is Topic.GEAR)
            return is_near or entry.line.bulleted
        elif topic is Topic.SKILLS and is_near:
            own = _SKILL.fullmatch(entry.words)
            if own and (key := self.labels.key(label := f"Skill ({own[1]})")):
                self._say(entry, Cause.GUESSED_VALUE)
                entry.label, entry.text, entry.key = label, own[2], key
        return is_near

    def _as_weapon(self, entry: Entry, *, unsure: bool) -> None:
        if self._headings.weapon_parts:
            if unsure:
                self._say(entry, Cause.GUESSED_VALUE)
            entry.text = entry.text if self.labels.knows(entry.label) else entry.words
            entry.label, entry.key = self._written(_WEAPON), _WEAPON

    def _is_no_name(self, entry: Entry, sheet: _Sheet) -> bool:
        if entry.starts or plain(entry.label) not in _LOOSE_NAMES or not sheet.is_named:
            return False
        earlier = next(each for each in sheet.entries if each.key in NAMES)
        return plain(earlier.label) not in _LOOSE_NAMES and (not sheet.has_values or entry.text[0].islower())

    def _starts_a_sheet(self, entry: Entry, sheet: _Sheet) -> bool:
        if entry.starts:
            return sheet.is_named
        if not sheet.is_named:
            return False
        is_apart = entry.line.paragraph != sheet.entries[-1].line.paragraph
        return entry.key in sheet.keys or (sheet.has_values and is_apart)

    def _taken_from(self, sheet: _Sheet, name: Entry) -> _Sheet:
        """A template may ask for the player, or anything else, before the name."""
        named = next(place for place, each in enumerate(sheet.entries) if each.key in NAMES)
        leading = {each.key for each in sheet.entries[:named]}
        is_apart = sheet.entries[named].line.paragraph != name.line.paragraph
        cut = len(sheet.entries)
        while not name.starts and (last := sheet.entries[cut - 1]).key not in NAMES:
            is_beside = is_apart and last.line.paragraph == name.line.paragraph and last.key == _PLAYER
            if not (last.key in leading or is_beside):
                break
            leading.discard(last.key)
            cut -= 1
        new = _Sheet()
        for entry in sheet.entries[cut:]:
            new.add(entry)
        del sheet.entries[cut:]
        return new

    def _title_among(self, entries: list[Entry]) -> Entry | None:
        """The first of the last paragraph that has any, unless one is set apart."""
        titles = [
            entry
            for entry in entries
            if not (entry.label and entry.text)
            and not self.labels.knows(entry.words)
            and len(entry.words) <= 80
            and len(entry.words.split()) <= 7
            and not entry.words.endswith((".", "!", "?"))
            and not FIGURE.fullmatch(entry.words)
            and any(map(str.isalpha, entry.words))
        ]
        titles = [entry for entry in titles if entry.line.titled] or titles
        return next((entry for entry in titles if entry.line.paragraph == titles[-1].line.paragraph), None)

    def _needs_a_title(self, entries: list[Entry], at: int, sheet: _Sheet, has_names: bool) -> bool:
        """Whether the values from here on are another character's, and have no line for the name."""
        keys = set()
        for entry in entries[at : at + 60]:
            if entry.key in NAMES and entry.text:
                if not sheet.is_named or entry.line.paragraph == entries[at].line.paragraph:
                    return False
                break
            if entry.key and entry.text:
                keys |= set() if self._headings.is_weapon(entry.key) else {entry.key}
            elif not entry.label and self._title_among([entry]):
                break
        if not sheet.is_named:
            return not has_names or any(key[0] != WHO for key in keys)
        if any(key[0] != WHO for key in keys & sheet.keys):
            return True
        return not has_names and sheet.has_values and bool(keys) and self._headings.required <= keys

    def _of_characters(self, sheets: list[_Sheet]) -> list[_Sheet]:
        """Among sheets, a name with nothing else is a parent's, a horse's or the player's own."""
        kept, any_values = [], any(sheet.has_values and sheet.is_named for sheet in sheets)
        for sheet in sheets:
            is_update = NAME in sheet.keys and any(
                key[1] in ("player", "npc", "retired") for key in sheet.keys if key[0] == WHO
            )
            if sheet.is_named and (sheet.has_values or is_update or not any_values):
                kept.append(sheet)
            else:
                for entry in sheet.entries:
                    self._say(entry, Cause.NO_VALUES)
        return kept


def _is_some_weapon(entry: Entry) -> bool:
    """Under a label of its own, such as `Ceremonial weapon`."""
    return not entry.key and bool(_SOME_WEAPON.fullmatch(plain(entry.label))) and _names_a_weapon(entry.text)


def _names_a_weapon(text: str) -> bool:
    """A few words, then dice."""
    dice = DICE.search(text)
    return bool(dice and any(map(str.isalpha, before := text[: dice.start()])) and len(before.split()) <= 6)


def _goes_on_with_a_weapon(entry: Entry, following: Entry) -> bool:
    """A list may start on its label's line, or in its cell, and go on below."""
    is_next = following.line.paragraph == entry.line.paragraph and following.line is not entry.line
    is_bare = not following.label and not following.line.titled and following.text[-1] in "0123456789)]"
    return is_next and is_bare and bool(DICE.search(entry.text)) and _names_a_weapon(following.text)


def _in_spoken_order(entry: Entry) -> str:
    """`Surname, first name: Valmont, Ysolde` is Ysolde Valmont."""
    family, _, given = entry.text.partition(", ")
    has_both = entry.key == NAME and re.fullmatch(r"nom (?:et )?prenoms?(?: s)?", plain(entry.label))
    return f"{given} {family}" if has_both and given.istitle() and " " not in given else entry.text


def _name_in(text: str, key: Key) -> tuple[str, str]:
    """And what is said about it."""
    cut = (re.search(r",| \(", text) if key == GIVEN else None) or (
        key in NAMES and _AFTER_A_NAME.search(text)
    )
    name, aside = (text[: cut.start()], text[cut.start() :].strip(" ,.")) if cut else (text, "")
    name = re.sub(r"(?<=\w{3})\.$", "", name)
    if quoted := re.fullmatch(r"[«“] ?([^«»“”]+?) ?[»”]", name):
        name = quoted[1]
    is_none = key in NAMES and fold(name) in _NO_NAME
    return NONE if is_none or fold(name) in NOTHING else name, aside
