"""Reads what is said to the referee rather than played in a round."""

import re

from rulesets.formulas import Formula
from rulesets.orders import amounts
from rulesets.orders.causes import ambiguous, not_understood, offering
from rulesets.orders.clauses import clauses
from rulesets.orders.draft import Draft
from rulesets.orders.keys import Option, Verb
from rulesets.orders.lines import FILLERS, without_smileys
from rulesets.orders.model import Order
from rulesets.orders.names import Names
from rulesets.orders.words import LINKS, Table, Words, word_set
from rulesets.phrases import Mistake, Phrase, Term

DIFFICULTY = word_set("difficulté diff dd sd seuil difficulty dc")
_BEFORE_DIFFICULTY = DIFFICULTY | LINKS | {"vs"}
_TERMS = Table.of({
    Option.FIRST_BLOOD: "premier sang, 1er sang, jusqu'au premier sang, first blood",
})  # fmt: skip
_DICE = re.compile(r"(?:[\d\s+\-−–*/×%]|[.,](?=\d)|[dDxX](?![^\W\d]))*")
_BEFORE_DICE = re.compile(r"""^[\s:«"“(\[]*(?:(?:de|un|a)\s+|d['’](?=\d+[dD]))?""", re.IGNORECASE)


def bare(draft: Draft, words: Words) -> Order:
    if words.past(FILLERS) and draft.meaning.verb != Verb.HELP:
        raise not_understood(words)
    return Order(draft.meaning.verb)


def free(draft: Draft, text: str) -> Order:
    verb, text = draft.meaning.verb, text.strip().removeprefix(":").strip()
    if verb == Verb.FIGHT:
        text = without_smileys(text).strip(' .!«»"“”')
    elif not Words.of(text):
        if verb in (Verb.ACTION, Verb.COMMAND):
            raise Mistake(Phrase("Say what is attempted, on the same line."))
        text = ""
    return Order(verb, text=text)


def has_dice(text: str) -> bool:
    return bool(re.search(r"[dD] ?[\d%]", _dice_apart(text)[0]))


def roll(draft: Draft, text: str) -> Order:
    dice, comment = _dice_apart(text)
    if not Words.of(text):
        raise Mistake(Phrase("Say which dice to roll, as in !roll 2d6+1."))
    if not has_dice(text):
        typed = text.strip()
        raise Mistake(Phrase("“{text}” names no dice. Write !roll 2d6+1, or !check for a skill.", text=typed))
    if dice.endswith(("-", "–")) and comment:
        dice = dice[:-1]
    formula = Formula.parse(dice)
    comment = comment.lstrip(",;:#. ").strip() if Words.of(without_smileys(comment)) else ""
    if re.fullmatch(r"\([^()]*\)", comment):
        comment = comment[1:-1].strip()
    return Order(Verb.ROLL, dice=formula, text=comment)


def check(draft: Draft, words: Words) -> Order:
    difficulty = None
    if words and words.keys[-1].isdecimal() and not draft.kit.skills.exact(words):
        if words.gap(len(words) - 1).endswith(("+", "-", "−")):
            raise Mistake(Phrase("A check takes a difficulty, with no sign: the bonus is on the sheet."))
        difficulty = amounts.amount(words[-1:], amounts.MAX_DIFFICULTY, lowest=0)
        words = words[:-1]
        while words and words.keys[-1] in _BEFORE_DIFFICULTY:
            words = words[:-1]
    return Order(Verb.CHECK, thing=skill(draft, draft.figure.person.id, words), number=difficulty)


def skill(draft: Draft, who: str, words: Words) -> str:
    names, figure = draft.roster.kits[who].skills, draft.roster.figures[who]
    found = names.matching(words)
    if len(found) == 1:
        if not names.exact(words):
            draft.guesses.append((words.past(LINKS).typed, _skill_word(draft, found[0], words)))
        return found[0]
    listed = [*draft.vocabulary.skills, *draft.shown(figure, figure.skills)]
    choices = [Term(key) for key in listed if key in found or not found]
    if found:
        raise ambiguous(words, choices)
    if not words:
        raise offering(Phrase("Name a skill."), choices)
    raise offering(Phrase("“{text}” is not a skill.", text=words.typed), choices)


def downtime(draft: Draft, words: Words) -> Order:
    return Order(draft.meaning.verb, number=amounts.days(words))


def away(draft: Draft, words: Words) -> Order:
    if amounts.is_date(words):
        return Order(Verb.AWAY, text=amounts.date(words))
    if (number := amounts.days(words)) is None:
        raise Mistake(Phrase("Say for how long, as in !away 5 days or !away until 3 March."))
    return Order(Verb.AWAY, number=number)


def challenge(draft: Draft, words: Words) -> Order:
    found = clauses(draft, words, _TERMS)
    name = found.target
    while name and name.keys[-1] in FILLERS and not draft.roster.names.exact(name):
        name = name[:-1]
    return Order(Verb.CHALLENGE, target=draft.foe(name), option=found.option)


def about_someone(draft: Draft, words: Words) -> Order:
    """`!état`, `!accepte` and `!refuse` may name someone."""
    name = words if draft.roster.names.exact(words) else words.past(FILLERS)
    return Order(draft.meaning.verb, target=draft.someone_if_named(name))


def play(draft: Draft, words: Words) -> Order:
    if draft.is_blank(words):
        raise Mistake(Phrase("Name the character."))
    return Order(Verb.PLAY, target=draft.someone(words))


def _dice_apart(text: str) -> tuple[str, str]:
    text = _BEFORE_DICE.sub("", text)
    end = match.end() if (match := _DICE.match(text)) else 0
    # Letters stuck to the dice, as in `4d6kh3`, are no comment.
    if text[end : end + 1].isalpha() and not text[:end][-1:].isspace():
        end += len(text[end:].split()[0])
    return text[:end].strip(), text[end:]


def _skill_word(draft: Draft, key: str, typed: Words) -> str:
    """Of a skill's words in every language, the one that was meant, or else the first."""
    spellings = draft.vocabulary.skills.get(key) or (key,)
    return (Names((word, (word,)) for word in spellings).close(typed) or spellings)[0]
