"""What a new version changes, in words."""

from collections.abc import Iterator
from typing import Any

from rulesets.homebrew import file
from rulesets.homebrew.editions.mentions import Tables, declarations, holder_of
from rulesets.homebrew.editions.places import TITLES
from rulesets.homebrew.editions.renaming import with_names
from rulesets.homebrew.editions.revision import Revision
from rulesets.homebrew.editions.things import called
from rulesets.homebrew.naming import word_for
from rulesets.phrases import Phrase
from rulesets.voice import Voice

_SETTINGS = TITLES | {
    "about": Phrase("the game's introduction"),
    "pace": Phrase("the pace of fights"),
    "language": Phrase("the game's language"),
}


def summary(revision: Revision, voice: Voice) -> list[str]:
    said = [voice(each) for each in _changes(revision)]
    if said or revision.changes_nothing:
        return said
    return [voice(Phrase("The rules stay the same. Only their order, or the file's layout, changes."))]


def _changes(revision: Revision) -> Iterator[Phrase]:
    # With the new names, so that a rule does not count as changed for using one.
    before = with_names(revision.former.system, revision.renamed)
    after = file.tables_of(revision.rules.system.definition)
    if before["name"] != after["name"]:
        yield Phrase("The game is now called “{name}”.", name=after["name"])
    for thing, name in revision.renamed.items():
        yield Phrase(
            "Renamed: {what} becomes “{name}”.", what=called(thing.kind, revision.before[thing]), name=name
        )
    if gone := [called(thing.kind, name) for thing, name in revision.gone.items()]:
        yield Phrase("Removed: {what}.", what=gone)
    if added := [called(thing.kind, name) for thing, name in revision.added.items() if thing.kind != "word"]:
        yield Phrase("Added: {what}.", what=added)
    for thing, name in revision.after.items():
        kept = thing in revision.before and thing.kind != "word"
        if kept and _part(before, thing.kind, name) != _part(after, thing.kind, name):
            yield Phrase("Changed: {what}.", what=called(thing.kind, name))
    for key, title in _SETTINGS.items():
        if before.get(key) != after.get(key):
            yield Phrase("Changed: {what}.", what=title)


def _part(tables: Tables, kind: str, name: str) -> list[Any]:
    return [holder_of(tables, place)[place[-1]] for place in declarations(tables, kind, word_for(name))]
