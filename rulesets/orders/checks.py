"""Reads `!test`: a skill, its modifier, and a difficulty or an opponent."""

import re

from rulesets.notation.speech import has_dice
from rulesets.orders import amounts
from rulesets.orders.comments import without_last_flourish
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order
from rulesets.orders.names import Names
from rulesets.orders.order_draft import OrderDraft
from rulesets.orders.refusals import ambiguous, offering
from rulesets.orders.words import ARTICLES, LINKS, Words, word_set
from rulesets.phrases import Mistake, Phrase, Term

DIFFICULTY = word_set("difficulté diff dd sd seuil difficulty dc")
_BEFORE_DIFFICULTY = DIFFICULTY | LINKS | {"vs"}
AGAINST = word_set("contre against vs versus")
_OF = word_set("de du d of")
_SIGNS = {"bonus": 1, "malus": -1, "penalty": -1}
# With a space after it, a dash only sets the difficulty apart.
_SIGN = re.compile(r"(?:[+−] ?|[-–])$")
_SECRET = word_set("secret secrète secrètement caché hidden secretly")
_PURPOSE = word_set("pour afin to")
_PLAIN_NAME = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+){0,3}")
_IN_A_SENTENCE = word_set("pour sur et si avec afin contre to for on and if with against")


def check(draft: OrderDraft, words: Words) -> Order:
    if has_dice(words.typed) and not draft.kit.skills.leading(words):
        raise Mistake(Phrase("A check takes a skill. For dice, write !roll 2d6+1."))
    actor = draft.figure.person.id
    if draft.kit.skills.exact(words):
        return Order(Verb.CHECK, thing=skill(draft, actor, words))
    words = _without_purpose(draft, words)
    if not _SECRET.isdisjoint(words.keys[_skill_length(draft, words) :]):
        raise Mistake(Phrase("For a secret roll, that word comes first: !check secret SKILL."))
    last_word, (words, modifier) = words.spans[-1:], _modifier_apart(words)
    words, other = _opponent_apart(draft, words)
    difficulty = None
    if words and words.keys[-1].isdecimal() and not draft.kit.skills.exact(words):
        difficulty = amounts.amount(words[-1:], amounts.MAX_DIFFICULTY, lowest=0)
        words = _without_last(words[:-1], _BEFORE_DIFFICULTY)
    tested = _any_skill(draft, actor, words)
    if not other:
        return Order(Verb.CHECK, thing=tested, number=difficulty, modifier=modifier)
    if other.spans[-1:] != last_word or len(Words.of(other.typed)) > len(other):
        raise Mistake(Phrase("A modifier goes right after your own skill."))
    name, theirs = _owner_apart(draft, other)
    if difficulty is not None or not DIFFICULTY.isdisjoint(other.keys[-2:-1]):
        raise Mistake(Phrase("Choose between a difficulty and an opponent."))
    if (opponent := draft.someone(name)) == actor:
        raise Mistake(Phrase("{who} cannot be {who:his|her|their} own target.", who=draft.figure.person))
    against = _any_skill(draft, opponent, theirs or words)
    return Order(Verb.CHECK, target=opponent, thing=tested, modifier=modifier, opposing_skill=against)


def opens_with_a_skill(draft: OrderDraft, words: Words, *, announced: bool) -> bool:
    """With `announced`, as in `!jet de perception`, it need not be on the sheet."""
    ends = (at for at, key in enumerate(words.keys) if key.isdecimal() or key in AGAINST or key in _SIGNS)
    name = _without_last(words[: next(ends, len(words))], _BEFORE_DIFFICULTY)
    return bool(draft.kit.skills.exact(name)) or (announced and _could_be_a_skill(draft, name))


def skill(draft: OrderDraft, who: str, words: Words) -> str:
    names, figure = draft.roster.kits[who].skills, draft.roster.figures[who]
    found = names.matching(words)
    if len(found) == 1:
        if not names.exact(words):
            draft.guesses.append((words.past(LINKS).typed, _skill_word(draft, found[0], words)))
        return found[0]
    # Even the GM is answered in the thread.
    listed = [*draft.vocabulary.skills, *(() if figure.person.hidden else figure.skills)]
    choices = [Term(key) for key in listed if key in found or not found]
    if found:
        raise ambiguous(words, choices)
    if not words:
        raise offering(Phrase("Name a skill."), choices)
    raise offering(Phrase("“{text}” is not a skill.", text=words.typed), choices)


def _any_skill(draft: OrderDraft, who: str, words: Words) -> str:
    """One that the sheet lacks is kept as it was typed."""
    names, name = draft.roster.kits[who].skills, words.past(ARTICLES)
    if not names.matching(words) and not names.leading(words) and _could_be_a_skill(draft, name):
        return name.typed
    return skill(draft, who, words)


def _could_be_a_skill(draft: OrderDraft, name: Words) -> bool:
    is_plain = bool(_PLAIN_NAME.fullmatch(name.typed)) and _IN_A_SENTENCE.isdisjoint(name.keys)
    return is_plain and without_last_flourish(name.typed) == name.typed and not draft.roster.names.exact(name)


def _skill_length(draft: OrderDraft, words: Words) -> int:
    """The opening words that are surely the skill's: a known name, or else the first."""
    return max(draft.kit.skills.leading(words), 1)


def _without_purpose(draft: OrderDraft, words: Words) -> Words:
    """`pour voir si Bram ment` is a comment, unless a figure or an opponent hides in it."""
    for at in range(_skill_length(draft, words), len(words)):
        if words.keys[at] in _PURPOSE:
            counts = any(key.isdecimal() or key in AGAINST for key in words.keys[at:])
            return words if counts else words[:at]
    return words


def _modifier_apart(words: Words) -> tuple[Words, int]:
    """`+2`, `-2` and `avec un malus de 2`, which add up."""
    kept, total = Words(), 0
    for at, key in enumerate(words.keys):
        named = _without_last(kept, _OF)
        sign = _SIGN.search(words.gap(at)) if at else None
        if key.isdecimal() and named and named.keys[-1] in _SIGNS:
            direction, kept = _SIGNS[named.keys[-1]], _without_last(named[:-1], LINKS)
        elif key.isdecimal() and sign:
            direction, kept = 1 if sign[0][0] == "+" else -1, _without_last(kept, LINKS - AGAINST)
        else:
            kept += words[at : at + 1]
            continue
        total += direction * amounts.amount(words[at : at + 1], amounts.MAX_MODIFIER, lowest=0, signed=True)
    return kept, total


def _opponent_apart(draft: OrderDraft, words: Words) -> tuple[Words, Words]:
    """`contre 12` names a difficulty, and `contre` may be part of a skill's name."""
    for at in range(_skill_length(draft, words), len(words)):
        other = words[at + 1 :]
        if words.keys[at] in AGAINST and not all(map(str.isdecimal, other.past(_BEFORE_DIFFICULTY).keys)):
            return words[:at], other
    return words, Words()


def _owner_apart(draft: OrderDraft, words: Words) -> tuple[Words, Words]:
    """The opponent and their skill, in `Bram`, `discrétion de Bram` or `Bram's stealth`."""
    names = draft.roster.names
    if length := names.leading(words):
        theirs = words[length:].past({"s", "en", "in"})
        is_a_number = any(key.isdecimal() for key in theirs.keys)
        return (words, Words()) if is_a_number else (words[:length], theirs)
    cuts = [at for at in range(1, len(words) - 1) if words.keys[at] in _OF]
    if not cuts:
        return words, Words()
    cut = next((at for at in cuts if names.exact(words[at + 1 :])), cuts[-1])
    return words[cut + 1 :], words[:cut]


def _without_last(words: Words, dropped: frozenset[str]) -> Words:
    while words and words.keys[-1] in dropped:
        words = words[:-1]
    return words


def _skill_word(draft: OrderDraft, key: str, typed: Words) -> str:
    """Of a skill's words in every language, the one that was meant, or else the first."""
    spellings = draft.vocabulary.skills.get(key) or (key,)
    return (Names((word, (word,)) for word in spellings).close(typed) or spellings)[0]
