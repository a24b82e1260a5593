"""New names for a game's things, in every rule that uses them."""

from collections.abc import Mapping

from rulesets.homebrew import file, naming
from rulesets.homebrew.definition import Definition
from rulesets.homebrew.description.namesakes import taken_in_formulas
from rulesets.homebrew.editions.formulas import reworded
from rulesets.homebrew.editions.mentions import How, Mention, Tables, declarations, holder_of, mentions
from rulesets.homebrew.editions.things import Thing, things_of
from rulesets.homebrew.system import System
from rulesets.phrases import Mistake
from rulesets.text.validation import Place


def by_old_word(system: System, names: Mapping[Thing, str]) -> dict[str, str]:
    """The new names that formulas can read. An action may share its name with something else."""
    known = things_of(system)
    return {naming.word_for(known[each]): name for each, name in names.items() if each.kind != "action"}


def renamed(system: System, thing: Thing, name: str) -> Definition:
    """Raises Mistake or FaultyGame. Its verbs are only checked when it is compiled."""
    word, was = naming.word_for(name), naming.word_for(things_of(system)[thing])
    if thing.kind == "action":
        naming.checked_verb(name)
        taken = {naming.word_for(each.name) for each in system.actions.values()}
    else:
        naming.checked_word(name)
        # What a rule reads of its own, such as a roll or a check's `value`, would hide the new name.
        taken = (system.meanings.keys() - set(naming.GM_BONUS)) | system.read
        taken |= {*naming.TESTED[:1], *naming.DIFFICULTY[:1]} if system.check else set()
    if word != was and word in taken:
        meaning = None if thing.kind == "action" else system.meanings.get(word)
        raise Mistake(taken_in_formulas(meaning) if meaning else naming.used_twice(name))
    return file.defined(with_names(system, {thing: name}))


def with_names(system: System, names: Mapping[Thing, str]) -> Tables:
    tables, known = file.tables_of(system.definition), things_of(system)
    words = by_old_word(system, names)
    keys: dict[Place, str] = {}
    for mention in mentions(tables):
        if mention.how is How.KEY:
            keys[mention.place] = rewritten(mention, words)
        else:
            holder_of(tables, mention.place)[mention.place[-1]] = rewritten(mention, words)
    declared = {
        place: (thing.kind, name)
        for thing, name in names.items()
        for place in declarations(tables, thing.kind, naming.word_for(known[thing]))
    }
    for place, (kind, name) in declared.items():
        if kind == "stat":
            keys[place] = name
        elif kind == "word":
            holder_of(tables, place)[place[-1]] = name
        else:
            holder_of(tables, place)[place[-1]]["name"] = name
    for table in {place[:-1] for place in keys}:
        holder = holder_of(tables, table)
        holder[table[-1]] = {keys.get((*table, key), key): each for key, each in holder[table[-1]].items()}
    return tables


def rewritten(mention: Mention, words: Mapping[str, str]) -> str:
    if mention.how is How.FORMULA:
        return reworded(mention.text, {word: words[word] for word in mention.words & words.keys()})
    return words.get(naming.word_for(mention.text), mention.text)
