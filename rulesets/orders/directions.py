"""Reads the GM's word on a round: penalties, conditions and rulings."""

from dataclasses import replace
from functools import lru_cache

from rulesets.conditions import Condition
from rulesets.formulas import Formula
from rulesets.orders.amounts import MAX_DIFFICULTY, MAX_MODIFIER, MAX_ROUNDS, amount
from rulesets.orders.checks import DIFFICULTY, skill
from rulesets.orders.comments import without_comment
from rulesets.orders.keys import Verb
from rulesets.orders.lines import colons
from rulesets.orders.model import Order, Ruling
from rulesets.orders.order_draft import OrderDraft
from rulesets.orders.refusals import not_understood, offering
from rulesets.orders.words import LINKS, Expressions, Words, word_set
from rulesets.phrases import Mistake, Phrase

_SPELLINGS = {
    Condition.DEAD: "mort, morte, tué, tuée, dead",
    Condition.DYING: "mourant, mourante, agonisant, agonisante, agonie, dying",
    Condition.UNCONSCIOUS: "inconscient, inconsciente, évanoui, évanouie, assommé, assommée, ko, unconscious",
    Condition.DEFEATED: "vaincu, vaincue, hors de combat, hors combat, defeated, out of the fight",
    Condition.GAVE_UP: "abandon, abandonné, gave up, yielded, out of the fight by choice",
    Condition.FLED: "fuite, enfui, enfuie, fled, on the run",
    Condition.PRONE: "terre, sol, renversé, renversée, couché, couchée, prone, ground",
    Condition.HELD: "tenu, tenue, ceinturé, ceinturée, agrippé, agrippée, saisi, saisie, held, grappled",
    Condition.IMMOBILE: "immobile, immobilisé, immobilisée, ligoté, ligotée, bound, tied, tied up, pinned",
    Condition.DISARMED: "désarmé, désarmée, disarmed",
    Condition.SHEATHED: "rengainé, rengainée, arme au fourreau, sheathed, without a weapon drawn",
    Condition.STUNNED: "étourdi, étourdie, sonné, sonnée, stunned",
    Condition.SURPRISED: "surpris, surprise, surprised",
    Condition.IN_DARK: "noir, obscurité, aveuglé, aveuglée, dark, darkness, blind, blinded",
    Condition.IN_COVER: "couvert, couverte, abri, cover, behind cover",
    Condition.IN_PAIN: "douleur, souffrant, souffrante, endolori, endolorie, pain",
}  # fmt: skip
_KEYWORDS = Expressions.of({
    "yes": "oui, ok, yes",
    "no": "non, no",
    "difficulty": ",".join(DIFFICULTY),
    "skill": "compétence, test, skill, check",
    "penalty": "malus, penalty",
    "bonus": "bonus",
    "target": "sur, cible, on, target",
    "damage": "dégâts, dégât, dommages, damage",
    "healing": "soins, soin, healing, heal",
    "condition": "état, condition",
    "rounds": "durée, pendant, rounds, duration",
})  # fmt: skip
_ROUNDS = word_set("tour tours round rounds")


def penalty(draft: OrderDraft, words: Words) -> Order:
    names = draft.roster.names
    if len(words) > 1 and words.keys[0].isdecimal() and not names.leading(words):
        number, name = words[:1], words[1:]
    else:
        number, name = words[-1:], words[:-1]
    if not name or not number.keys[0].isdecimal() or (names.exact(words) and not names.exact(name)):
        raise Mistake(Phrase("Give a name and a number, as in !penalty Beren 2."))
    if name.keys[-1] == "de" and not names.exact(name):
        name = name[:-1]
    size = amount(number, MAX_MODIFIER, lowest=0, signed=True)
    return Order(Verb.PENALTY, target=draft.someone(name), number=size if draft.meaning.reversed else -size)


def condition(draft: OrderDraft, words: Words) -> Order:
    name, state = _condition_apart(draft, words)
    if draft.is_blank(name):
        raise Mistake(Phrase("Give a name and a condition, as in !impose Beren prone."))
    return Order(draft.meaning.verb, target=draft.someone(name), option=_condition(draft, state))


def rule(draft: OrderDraft, text: str) -> Order:
    parts, comment = _parts(draft, Words.of(text))
    if not comment and (shorter := without_comment(text)).strip() != text.strip():
        whole, parts = parts, _parts(draft, Words.of(shorter))[0]
        parts = whole if draft.roster.names.exact(whole[""]) and len(whole) == 1 else parts
    name = parts.pop("")
    if draft.is_blank(name):
        raise Mistake(Phrase("Name the character."))
    who, ruling = draft.someone(name), Ruling(text=comment)
    if {"yes", "no"} <= parts.keys():
        raise Mistake(Phrase("Choose between yes and no."))
    for keyword, words in parts.items():
        ruling = _with(draft, who, ruling, keyword, words)
    return Order(Verb.RULE, target=who, ruling=ruling)


@lru_cache(maxsize=16)
def _conditions(offered: tuple[Condition, ...]) -> Expressions[Condition]:
    """A GM's own wins over a shared one, and may be written in the feminine."""
    shared = [(word, each) for each, words in _SPELLINGS.items() for word in words.split(",")]
    own = [(each.label + ending, each) for ending in ("e", "") for each in offered if each.own_key]
    return Expressions([*shared, *own])


def _condition_apart(draft: OrderDraft, words: Words) -> tuple[Words, Words]:
    named = draft.roster.names.leading(words)
    for index in range(max(named, 1), len(words)):
        if _leading_condition(draft, words[index:])[1] == len(words) - index:
            return words[:index], words[index:]
    if not named and (length := _leading_condition(draft, words)[1]):
        return words[length:], words[:length]
    return words[: named or 1], words[named or 1 :]


def _leading_condition(draft: OrderDraft, words: Words) -> tuple[Condition | None, int]:
    return _conditions(draft.vocabulary.conditions).leading(words, LINKS)


def _condition(draft: OrderDraft, words: Words) -> Condition:
    found, length = _leading_condition(draft, words)
    if found is not None and length == len(words) and found in draft.vocabulary.conditions:
        return found
    if not words:
        raise offering(Phrase("Name a condition."), draft.vocabulary.conditions)
    cause = Phrase("“{text}” is not a condition in this game.", text=words.typed)
    raise offering(cause, draft.vocabulary.conditions)


def _parts(draft: OrderDraft, words: Words) -> tuple[dict[str, Words], str]:
    """The words after each keyword, the name under "", and the free text after the colon."""
    parts, current, index, breaks = {"": Words()}, "", 0, colons(words)
    while index < len(words):
        is_value = not parts[current] and current not in ("yes", "no")
        if index in breaks and not is_value:
            break
        rest = words[index:]
        whole = _value_length(draft, current, rest) if is_value else 0
        keyword, length = _KEYWORDS.leading(rest)
        if keyword and not whole and not (current == "rounds" and rest.keys[0] in _ROUNDS):
            if keyword in parts:
                raise Mistake(Phrase("“{text}” is given twice.", text=rest[:length].typed))
            current, parts[keyword] = keyword, Words()
        else:
            length = whole or 1
            parts[current] += rest[:length]
        index += length
    tail = words.after(index) if index else ""
    return parts, tail.replace("：", ":").partition(":")[2].strip()


def _value_length(draft: OrderDraft, keyword: str, words: Words) -> int:
    """Names, skills and conditions are taken whole: `premiers soins` holds a keyword."""
    if keyword in ("", "target"):
        return draft.roster.names.leading(words)
    if keyword == "skill":
        return max((kit.skills.leading(words) for kit in draft.roster.kits.values()), default=0)
    return _leading_condition(draft, words)[1] if keyword == "condition" else 0


def _with(draft: OrderDraft, who: str, ruling: Ruling, keyword: str, words: Words) -> Ruling:
    match keyword:
        case "difficulty":
            return replace(ruling, difficulty=amount(words.past({"de", "of"}), MAX_DIFFICULTY, lowest=0))
        case "skill":
            return replace(ruling, skill=skill(draft, who, words))
        case "penalty" | "bonus":
            size = amount(words.past({"de", "of"}), MAX_MODIFIER, lowest=0, signed=True)
            return replace(ruling, modifier=ruling.modifier + (size if keyword == "bonus" else -size))
        case "target":
            if draft.is_blank(words):
                raise Mistake(Phrase("Name a target."))
            return replace(ruling, target=draft.someone(words))
        case "damage":
            return replace(ruling, damage=_dice(words))
        case "healing":
            return replace(ruling, healing=_dice(words))
        case "condition":
            return replace(ruling, condition=_condition(draft, words))
        case "rounds":
            count = words[:-1] if words and words.keys[-1] in _ROUNDS else words
            return replace(ruling, rounds=amount(count, MAX_ROUNDS))
    if words:
        raise not_understood(words)
    return replace(ruling, denied=keyword == "no")


def _dice(words: Words) -> Formula:
    if not words:
        raise Mistake(Phrase("Damage and healing take dice or a number, such as 2d6+1."))
    return Formula.parse(words.typed)
