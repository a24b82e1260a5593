"""Which heading means which field, in any game and either language."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from django.utils.text import capfirst

from campaign.games import voice_for
from rulesets.phrases import Labelled, Term
from rulesets.ruleset import AnyRuleset
from rulesets.schema.kinds import (
    Choice,
    Dice,
    Expression,
    Field,
    Flag,
    Group,
    Kind,
    Level,
    ListOf,
    Number,
    Table,
    Text,
)
from rulesets.sheets import Gear
from rulesets.text.spelling import fold

# The first is written in French files, the second in English ones.
_IDENTITY = {
    "name": ("Nom", "Name", "personnage", "character", "nom du personnage", "character name", "perso"),
    "player": ("Joueur", "Player", "joueuse", "pseudo", "compte", "nom du joueur", "player name"),
    "gender": ("Genre", "Gender", "sexe", "sex"),
    "nicknames": ("Surnoms", "Nicknames", "surnom", "nickname", "alias"),
    "npc": ("PNJ", "NPC"),
    "shown": ("Chiffres visibles", "Figures shown"),
    "retired": ("Retiré du jeu", "Retired"),
    "tactic": ("Tactique par défaut", "Default tactic"),
}
# They have no column in an export, and yield to a game's own headings.
_NAME_PARTS = {
    "given": (
        "prénom",
        "prénoms",
        "first name",
        "firstname",
        "given name",
        "given names",
        "forename",
        "prénom du personnage",
    ),
    "family": ("nom de famille", "patronyme", "surname", "last name", "lastname", "family name"),
    "name": (
        *("nom et prénom", "nom prénom", "prénom et nom", "prénom nom", "nom et prénoms", "nom prénoms"),
        *("prénoms et nom", "prénoms nom", "nom complet", "nom du perso", "nom de personnage", "full name"),
        *("character's name", "first and last name", "name and surname", "name surname", "nom du pj"),
    ),
}
# The column that holds all of a weapon but its name and damage.
DETAILS = "_details"
_WEAPON = {
    "name": ("Arme", "Weapon", "armes", "weapons"),
    "damage": ("Dégâts", "Damage", "dégât", "dommages", "dmg"),
    DETAILS: ("Détails de l'arme", "Weapon details"),
}
_SHEET = ("Fiche", "Sheet")
_SKILL = ("Compétence", "Skill")
_OTHERS = ("autres", "others")
# A gauge that bears one of these names answers to the others.
_SAME_GAUGE = (
    ("pv", "hp", "points de vie", "hit points", "vie", "life", "health", "sante"),
    ("pm", "mp", "points de magie", "points de mana", "magic points", "mana points", "mana"),
)
_OF_A_MAXIMUM = ("{} max", "max {}", "{} maximum", "maximum {}", "{} maximaux", "{} total", "{} totaux")
_OF_A_LEVEL = (
    *("{} actuel", "{} actuels", "{} actuelle", "{} actuelles", "current {}"),
    *("{} restant", "{} restants", "{} restante", "{} restantes", "{} left"),
)
_IN_A_CELL = (Number, Flag, Choice, Text, Dice)
_OWN_SKILL = re.compile(r"(?:comp[ée]tence|skill)\b(?! points?$)\s*+[:(-]?\s*+(\w[^)]*)\)?", re.IGNORECASE)
_OWN_NAME = re.compile(r"([^(]+)\((.+)\)")
_RANKED = re.compile(r"(.+?) ?([1-9][0-9]?)")
# As in `Weapon(s)`, `H.P.` and `Arme n°2`.
_SPELLING = re.compile(r"\((?:s|e|x)\)|(?<=\b\w)\.(?=\w\b)|\bn[°º]", re.IGNORECASE)
# Templates are fond of them, and Unicode does not fold them as it does bold or italic letters.
_SMALL_CAPITALS = str.maketrans("ᴀʙᴄᴅᴇꜰғɢʜɪᴊᴋʟᴍɴᴏᴘǫꞯʀꜱᴛᴜᴠᴡʏᴢ", "abcdeffghijklmnopqqrstuvwyz")
LONGEST_HEADING = 200
_LANGUAGES = ("fr", "en")

# A field's place in a sheet, such as ("skills", "melee") or ("weapons", "2", "damage").
Key = tuple[str, ...]
# What starts the key of a column that is about the character, and not their sheet. No field can be so named.
WHO = "_who"
# What starts the key of the maximum of a `Level`, which a sheet does not hold.
TOP = "_top"
NAME, GIVEN, FAMILY = (WHO, "name"), (WHO, "given"), (WHO, "family")
NAMES = frozenset((NAME, GIVEN, FAMILY))


# Each row of a table asks for the same headings.
@lru_cache(maxsize=1024)
def plain(heading: str) -> str:
    return " ".join(re.sub(r"[^\w]+|_", " ", fold(heading.translate(_SMALL_CAPITALS))).split())


class Headings:
    def __init__(self, game: AnyRuleset) -> None:
        self.game, schema = game, game.sheet_schema
        self._voices = [voice_for(game, language) for language in _LANGUAGES]
        self._written: dict[Key, tuple[str, ...]] = {(WHO, key): words for key, words in _IDENTITY.items()}
        self._taken = {plain(word) for words in _IDENTITY.values() for word in words}
        # The fields that have a column each, and the tables, which have one for each name.
        self.kinds: dict[Key, Kind] = {}
        self.tables: dict[Key, Table] = {}
        # The lists of records, which have a numbered column for each row.
        self.lists: dict[Key, Group] = {}
        self._list_titles: dict[Key, tuple[str, ...]] = {}
        self._table_titles: dict[Key, tuple[str, ...]] = {}
        self.levels: dict[Key, Level] = {}
        self.weapon_parts = _weapon_parts(schema)
        self._weapon = {plain(word): part for part in self.weapon_parts for word in _WEAPON[part]}
        self._taken |= self._weapon.keys()
        self._add_fields(schema, (), _SHEET)
        self.required = {(field.key,) for field in schema.shown if field.required} & self.kinds.keys()
        self._numbered = {plain(word): key for key, words in self._list_titles.items() for word in words}
        self._keys: dict[str, Key] = {
            plain(word): (WHO, key) for key, words in _NAME_PARTS.items() for word in words
        }
        self._keys |= {plain(word): key for word, key in self._other_words(schema)}
        self._keys |= {plain(word): key for key, words in self._written.items() for word in words}
        # A heading that is written means its own column, whatever else is also called so.
        self._keys |= {plain(word): key for key, words in self._written.items() for word in words[:2]}
        # The game's own words prevail: alone, "Hit points" are the maximum.
        self._keys |= {plain(word): (key,) for key, words in game.sheet_words.items() for word in words}
        stats = {
            key: plain(words[0])[:3]
            for key, words in self._written.items()
            if isinstance(self.kind(key), Expression)
        }
        shared = Counter(stats.values())
        self._abbreviations = {start: key for key, start in stats.items() if shared[start] == 1}

    def key(self, heading: str) -> Key | None:
        """A weapon's rank is "" unless the heading gives one."""
        if len(heading) > LONGEST_HEADING:
            return None
        if (word := plain(heading)) not in self._keys:
            word = plain(_SPELLING.sub("", heading))
        if word in self._keys:
            return self._keys[word]
        if heading.isupper() and word in self._abbreviations:
            return self._abbreviations[word]
        stem, rank = ranked.groups() if (ranked := _RANKED.fullmatch(word)) else (word, "")
        if stem in self._weapon:
            return "weapons", rank, self._weapon[stem]
        if rank and stem in self._numbered:
            return *self._numbered[stem], rank
        if self._has_skills and (own := _OWN_SKILL.fullmatch(heading.strip())) and plain(own[1]) != "s":
            return self._keys.get(plain(own[1]), ("skills", own[1].strip()))
        if own := _OWN_NAME.fullmatch(heading.strip()):
            return self._in_a_table(plain(own[1]), own[2].strip()) or self._said_twice(own[1], own[2])
        return None

    def gauge(self, key: Key) -> Key | None:
        """What this is the maximum of."""
        gauge = (key[0].removeprefix("max_"),)
        return gauge if key[0] != gauge[0] and gauge in self.kinds else None

    def maximum(self, key: Key) -> Key | None:
        return top if (top := (f"max_{key[0]}",)) in self.kinds else None

    def heading(self, key: Key, language: str) -> str:
        column = 0 if language == "fr" else 1
        if self.is_weapon(key):
            return _WEAPON[key[2]][column] + ("" if key[1] == "1" else f" {key[1]}")
        if key[0] == TOP:
            return f"{self.heading(key[1:], language)} max"
        if key in self._written:
            return self._written[key][column]
        if key[:-1] in self.lists:
            return f"{self._list_titles[key[:-1]][column]} {key[-1]}"
        return f"{self._table_titles[key[:-1]][column]} ({key[-1]})"

    def usual(self) -> list[Key]:
        single = (key for key in self._written if key not in self.tables)
        weapon = (("weapons", "1", part) for part in self.weapon_parts)
        return [*single, *weapon, *((*key, "1") for key in self._list_titles)]

    def is_weapon(self, key: Key) -> bool:
        return len(key) == 3 and key[0] == "weapons" and key[2] in self.weapon_parts

    def kind(self, key: Key) -> Kind | None:
        """None for what is read as text: a weapon, or who the character is."""
        if key[0] == TOP:
            return Number()
        if key[:-1] in self.lists:
            return self.lists[key[:-1]]
        return self.tables[key[:-1]].kind_of(key[-1]) if key[:-1] in self.tables else self.kinds.get(key)

    def says_what_is_left(self, heading: str) -> bool:
        return any(form.strip("{} ") in plain(heading).split() for form in _OF_A_LEVEL)

    def _other_words(self, schema: Group) -> Iterator[tuple[str, Key]]:
        """They yield to any heading that is written, and the earlier to the later."""
        yield from ((word, (field.key,)) for field in schema.shown for word in field.aliases)
        own = [(plain(self._written[key][0]), key) for key in self.levels]
        alike = [(word, key) for name, key in own for words in _SAME_GAUGE if name in words for word in words]
        for name, key in (*reversed(alike), *own):
            yield from ((form.format(name), key) for form in ("{}", *_OF_A_LEVEL))
            yield from ((form.format(name), (TOP, *key)) for form in _OF_A_MAXIMUM)

    @property
    def _has_skills(self) -> bool:
        return self._table_titles.get(("skills",)) == _SKILL

    def _said_twice(self, heading: str, aside: str) -> Key | None:
        """As in `Hit points (HP)`."""
        key = self._keys.get(plain(heading))
        return key if key == self._keys.get(plain(aside)) else None

    def _in_a_table(self, title: str, name: str) -> Key | None:
        for key, table in self.tables.items():
            if title in map(plain, self._table_titles[key]):
                for known in table.keys:
                    if plain(name) in map(plain, (known, *self._labels(known))):
                        return *key, str(known)
                return (*key, name) if table.open else None
        return None

    def _add_fields(self, group: Group, above: Key, titles: tuple[str, ...]) -> None:
        """Where two would share a heading, plain values keep it, then tables."""
        fields = [field for field in group.shown if not field.kind.optional]
        for field in fields:
            kind, key, labels = field.kind, (*above, field.key), self._labels(field.label)
            if isinstance(kind, Group) and not _is_gear(kind):
                self._add_fields(kind, key, labels)
            elif isinstance(kind, _IN_A_CELL):
                self.kinds[key] = kind
                # A row of boxes bears the same name whether it counts the boxes or the ticks.
                if above and isinstance(kind, Number):
                    self._write(key, _within(titles, labels), titles)
                else:
                    self._write(key, (*self.game.sheet_words.get(field.key, ()), *labels, field.key), titles)
        for field in fields:
            if (
                isinstance(field.kind, Table)
                and isinstance(field.kind.value, _IN_A_CELL)
                and not field.kind.days_of
            ):
                self._add_table(field, field.kind, (*above, field.key), titles)
        for field in group.shown:
            self._add_whole(field, (*above, field.key), titles)

    def _add_whole(self, field: Field, key: Key, titles: tuple[str, ...]) -> None:
        """What `cells` writes in one cell: a list, a row of one, or a table's names that suit no heading."""
        kind, labels = field.kind, self._labels(field.label)
        if isinstance(kind, ListOf) and isinstance(kind.item, Group):
            self.lists[key] = kind.item
            if key != ("weapons",) or not self.weapon_parts:
                is_taken = labels in self._list_titles.values() or plain(labels[0]) in self._weapon
                self._list_titles[key] = _within(titles, labels) if is_taken else labels
        elif key in self.tables:
            self.kinds[key] = kind
            self._write(key, _within(self._table_titles[key], _OTHERS), titles)
        elif kind.optional or isinstance(kind, ListOf) or _is_gear(kind):
            self.kinds[key] = kind
            self._write(key, labels, titles)

    def _add_table(self, field: Field, table: Table, key: Key, above: tuple[str, ...]) -> None:
        self.tables[key] = table
        if key == ("skills",) and not field.verbatim:
            self._table_titles[key] = _SKILL
            traits = {each[-1] for each in self._written}
            for skill, words in self.game.vocabulary.skills.items():
                if skill not in traits:
                    labels = (capfirst(voice.word(Term(skill))) or "" for voice in self._voices)
                    self._write((*key, str(skill)), (*labels, *words, skill), _SKILL)
            return
        titles = self._labels(field.label)
        if titles in self._table_titles.values():
            titles = tuple(map(" ".join, zip(above, titles, strict=True)))
        self._table_titles[key] = titles
        for known in table.keys:
            self._write((*key, str(known)), (*self._labels(known), known), titles)
            if isinstance(level := table.kind_of(known), Level):
                self.levels[*key, str(known)] = level

    def _write(self, key: Key, words: tuple[str, ...], titles: tuple[str, ...]) -> None:
        """A heading that another column has is told apart by the title of what holds it."""
        while not self._taken.isdisjoint(map(plain, words[:2])):
            words, titles = _within(titles, words[:2]), _SHEET
        self._taken |= set(map(plain, words[:2]))
        self._written[key] = words

    def _labels(self, label: str) -> tuple[str, ...]:
        return tuple(
            voice(label) if isinstance(label, Labelled) else voice.translate(label) for voice in self._voices
        )


def _within(titles: tuple[str, ...], labels: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f"{title} ({label})" for title, label in zip(titles, labels, strict=True))


def _is_gear(kind: Kind) -> bool:
    return isinstance(kind, Group) and issubclass(kind.record_type, Gear)


def _weapon_parts(schema: Group) -> tuple[str, ...]:
    match schema["weapons"].kind if "weapons" in schema else None:
        case ListOf(item=Group() as weapon) if "name" in weapon:
            return tuple(part for part in _WEAPON if part in weapon or part == DETAILS)
    return ()
