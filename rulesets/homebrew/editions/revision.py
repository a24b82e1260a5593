"""A game's next version, in which each thing has the key under which sheets hold it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from rulesets.homebrew import file
from rulesets.homebrew.editions.things import Thing, retired_things, things_of
from rulesets.homebrew.naming import word_for
from rulesets.homebrew.sheet import Rules


@dataclass(frozen=True)
class Revision:
    former: Rules
    rules: Rules
    # The new name of each of the former version's things that has one.
    renamed: dict[Thing, str]

    @cached_property
    def before(self) -> dict[Thing, str]:
        return things_of(self.former.system)

    @cached_property
    def after(self) -> dict[Thing, str]:
        return things_of(self.rules.system)

    @cached_property
    def gone(self) -> dict[Thing, str]:
        kept = self.after.keys() | self.renamed.keys()
        return {thing: name for thing, name in self.before.items() if thing not in kept}

    @cached_property
    def added(self) -> dict[Thing, str]:
        reworded = {(thing.kind, name) for thing, name in self.renamed.items()}
        return {
            thing: name
            for thing, name in self.after.items()
            if thing not in self.before and (thing.kind, name) not in reworded
        }

    @property
    def changes_nothing(self) -> bool:
        return (self.rules.file, self.after) == (self.former.file, self.before)


def revised(former: Rules, text: str, same: Mapping[Thing, str] | None = None) -> Revision:
    """`same` says what the text calls things that the game has, or once had. Raises FaultyGame.

    Anything else is known by its kind and its name.
    """
    before, retired = things_of(former.system), retired_things(former)
    # Read with no stored keys, each thing's key is its word.
    written = things_of(file.read(text))
    keys: dict[Thing, str] = {}
    found: set[Thing] = set()
    for thing, name in (*(same or {}).items(), *before.items(), *retired.items()):
        now = Thing(thing.kind, word_for(name))
        if now in written and now not in keys and thing not in found:
            keys[now] = thing.key
            found.add(thing)
    taken = {_slot(thing) for thing in (*before, *retired, *found) if thing.kind != "word"}
    for now in written:
        if now not in keys and now.kind != "word":
            keys[now] = _fresh_key(now, taken)
    after = {Thing(now.kind, key): written[now] for now, key in keys.items()}
    rules = former.model_copy(
        update={
            "file": text,
            "edition": former.edition + 1,
            "stored_keys": {
                str(now): key for now, key in keys.items() if key != now.key and now.kind != "word"
            },
            "retired": _retired(retired, before, after),
        }
    )
    renamed = {thing: after[thing] for thing, name in before.items() if after.get(thing, name) != name}
    return Revision(former, rules, renamed)


def _slot(thing: Thing) -> tuple[bool, str]:
    """Actions have keys of their own. All the other kinds share theirs."""
    return thing.kind == "action", thing.key


def _fresh_key(now: Thing, taken: set[tuple[bool, str]]) -> str:
    """No key ever passes to another thing, or old sheets and injuries would change their meaning."""
    candidates = (Thing(now.kind, now.key if n == 1 else f"{now.key}_{n}") for n in count(1))
    fresh = next(each for each in candidates if _slot(each) not in taken)
    taken.add(_slot(fresh))
    return fresh.key


def _retired(
    earlier: Mapping[Thing, str], before: Mapping[Thing, str], after: Mapping[Thing, str]
) -> dict[str, str]:
    leaving = {thing: name for thing, name in before.items() if thing not in after and thing.kind != "word"}
    words = {(thing.kind, word_for(name)) for thing, name in leaving.items()}
    # Of two with one name, the last to leave is the one that comes back.
    staying = {
        thing: f"{name} ({thing.key})" if (thing.kind, word_for(name)) in words else name
        for thing, name in earlier.items()
        if thing not in after
    }
    return {str(thing): name for thing, name in (staying | leaving).items()}
