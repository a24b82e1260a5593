"""What a new version changes, in words."""

from collections.abc import Iterator
from typing import Any

from rulesets.homebrew import file
from rulesets.homebrew.description import passages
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
# Past this, as when a whole game is replaced, changed parts are only named.
_MOST_DETAILED = 5


def summary(revision: Revision, voice: Voice) -> list[str]:
    # With the new names, so that a rule does not count as changed for using one. What goes is marked,
    # since another thing may be taking its name.
    marked = {thing: f"{name}?" for thing, name in revision.gone.items()}
    before = with_names(revision.former.system, revision.renamed | marked)
    after = file.tables_of(revision.rules.system.definition)
    said, changed = [voice(each) for each in _names(revision)], dict(_changed(revision, before, after))
    was, now = (passages(rules.system) for rules in (revision.former, revision.rules))
    for key, title in changed.items():
        said.append(voice(Phrase("Changed: {what}.", what=title)))
        if len(changed) <= _MOST_DETAILED and key != "about":
            old, new = ([voice(line) for line in lines.get(key, ())] for lines in (was, now))
            said += _difference(Phrase("Before"), old, new, voice) + _difference(
                Phrase("Now"), new, old, voice
            )
    if said or revision.changes_nothing:
        return said
    return [voice(Phrase("The rules stay the same. Only their order, or the file's layout, changes."))]


def _names(revision: Revision) -> Iterator[Phrase]:
    if (title := revision.rules.system.definition.name) != revision.former.system.definition.name:
        yield Phrase("The game is now called “{name}”.", name=title)
    for thing, name in revision.renamed.items():
        yield Phrase(
            "Renamed: {what} becomes “{name}”.", what=called(thing.kind, revision.before[thing]), name=name
        )
    if gone := [called(thing.kind, name) for thing, name in revision.gone.items()]:
        yield Phrase("Removed: {what}.", what=gone)
    if added := [called(thing.kind, name) for thing, name in revision.added.items() if thing.kind != "word"]:
        yield Phrase("Added: {what}.", what=added)


def _changed(revision: Revision, before: Tables, after: Tables) -> Iterator[tuple[str, Phrase]]:
    """Each with the key of its passage in the game's description."""
    for thing, name in revision.after.items():
        kept = thing in revision.before and thing.kind != "word"
        if kept and _part(before, thing.kind, name) != _part(after, thing.kind, name):
            yield str(thing), called(thing.kind, name)
    yield from ((key, title) for key, title in _SETTINGS.items() if before.get(key) != after.get(key))


def _difference(when: Phrase, lines: list[str], others: list[str], voice: Voice) -> list[str]:
    text = " ".join(line for line in lines if line not in others)
    return [voice(Phrase("{when} — {text}", when=when, text=text))] * bool(text)


def _part(tables: Tables, kind: str, name: str) -> list[Any]:
    return [holder_of(tables, place)[place[-1]] for place in declarations(tables, kind, word_for(name))]
