"""What a new version changes, in words."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from rulesets.homebrew import file
from rulesets.homebrew.description import passages
from rulesets.homebrew.description.text import Paragraph
from rulesets.homebrew.editions.mentions import Tables, declarations, holder_of
from rulesets.homebrew.editions.places import TITLES
from rulesets.homebrew.editions.renaming import with_names
from rulesets.homebrew.editions.revision import Revision, revised
from rulesets.homebrew.editions.things import called
from rulesets.homebrew.faults import FaultyGame
from rulesets.homebrew.naming import word_for
from rulesets.homebrew.system import System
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
    if len(changed) > _MOST_DETAILED:
        said.append(voice(Phrase("Changed: {what}.", what=list(changed.values()))))
    elif changed:
        was, now = passages(_former_under_the_new_names(revision)), passages(revision.rules.system)
        for key, title in changed.items():
            said.append(voice(Phrase("Changed: {what}.", what=title)))
            old, new = (_sentences(lines.get(key, []), voice) for lines in (was, now))
            for when, only in ((Phrase("Before"), old - new), (Phrase("Now"), new - old)):
                if only and key != "about":
                    said.append(voice(Phrase("{when} — {text}", when=when, text=" ".join(only.elements()))))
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


def _former_under_the_new_names(revision: Revision) -> System:
    former = revision.former
    if revision.renamed:
        with suppress(FaultyGame):  # A new name was another thing's.
            text = file.written(file.defined(with_names(former.system, revision.renamed)))
            return revised(former, text, revision.renamed).rules.system
    return former.system


def _sentences(lines: list[Phrase], voice: Voice) -> Counter[str]:
    split = (line.sentences if isinstance(line, Paragraph) else [line] for line in lines)
    return Counter(voice(sentence) for sentences in split for sentence in sentences)


def _part(tables: Tables, kind: str, name: str) -> list[Any]:
    return [holder_of(tables, place)[place[-1]] for place in declarations(tables, kind, word_for(name))]
