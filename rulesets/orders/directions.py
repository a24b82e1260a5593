"""Reads the GM's word on a round: penalties, conditions and rulings."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from rulesets.conditions import GMS_OWN, LASTING, OUT_OF_FIGHT, Condition, timed
from rulesets.downtime.records import Lists, StatusEffect
from rulesets.formulas import Formula
from rulesets.orders.amounts import MAX_DIFFICULTY, MAX_MODIFIER, MAX_ROUNDS, amount
from rulesets.orders.checks import DIFFICULTY, skill
from rulesets.orders.comments import without_comment
from rulesets.orders.keys import Verb
from rulesets.orders.lines import colons
from rulesets.orders.model import Order, Ruling
from rulesets.orders.names import Names
from rulesets.orders.order_draft import OrderDraft
from rulesets.orders.refusals import not_understood, offering
from rulesets.orders.words import ARTICLES, LINKS, Expressions, Words, word_set
from rulesets.phrases import Mistake, Phrase
from rulesets.text.spelling import fold, is_a_slip_for, same_adjective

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
_OWN_NAME = re.compile(r"[^\W\d_]{1,20}(?:[ '’-][^\W\d_]{1,19}){0,3}")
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


def condition(draft: OrderDraft, words: Words, given: Mapping[str, Any] | None = None) -> Order:
    """`given` are its terms, from `terms.apart`."""
    name, state = _condition_apart(draft, words)
    if draft.is_blank(name):
        raise Mistake(Phrase("Give a name and a condition, as in !impose Beren prone."))
    target = draft.someone(name)
    found, effect = with_terms(draft.lists, _condition(draft, state), given or {})
    is_imposed = draft.meaning.verb == Verb.IMPOSE
    return Order(
        draft.meaning.verb, target=target, option=found, status_effect=effect if is_imposed else None
    )


def with_terms(
    lists: Lists, state: Condition, given: Mapping[str, Any]
) -> tuple[Condition, StatusEffect | None]:
    """Those of the GM's list, unless others are given. Raises Mistake."""
    if state.own_key == GMS_OWN:
        state = Condition.own(GMS_OWN, _as_listed(lists, state.label))
        listed = next((each for each in lists.conditions if same_adjective(each.name, state.label)), None)
        usual = dict(listed or {}) | (
            {"rounds": None, "days": None} if {"rounds", "days"} & given.keys() else {}
        )
        return state, StatusEffect(**{**usual, **given, "name": state.label}) if usual or given else None
    if not given:
        return state, None
    if state in OUT_OF_FIGHT - {Condition.UNCONSCIOUS} or ("days" in given and state not in LASTING):
        raise Mistake(Phrase("This condition cannot be given these terms."))
    state = timed(state) if "rounds" in given else state
    return state, StatusEffect(name=state.value, ends=state, **given)


def _as_listed(lists: Lists, typed: str) -> str:
    """In the GM's spelling, and in the gender that was typed."""
    forms = [each.name + ending for ending in ("", "e") for each in lists.conditions]
    if same := [form for form in forms if fold(form) == fold(typed)]:
        return same[0]
    if any(same_adjective(form, typed) for form in forms):
        return typed
    near = [form for form in forms if is_a_slip_for(typed, form)]
    return max(near, key=lambda form: fold(form)[-2:] == fold(typed)[-2:], default=typed)


def lasting_condition(name: str) -> Condition:
    """Between fights, any name but those of the conditions that a sheet keeps is the GM's own."""
    found, length = _conditions(()).leading(words := Words.of(name), LINKS)
    return found if found and found in LASTING and length == len(words) else Condition.own(GMS_OWN, name)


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
    for at in range(1, len(words) - 1) if not named else ():
        if words.keys[at] in ("a", "de", "from", "on", "sur") and draft.roster.names.exact(words[at + 1 :]):
            return words[at + 1 :], words[:at].past(ARTICLES)
    listed = any(same_adjective(each.name, words[named:].typed) for each in draft.lists.conditions)
    for index in range(len(words) if named and listed else max(named, 1), len(words)):
        if _leading_condition(draft, words[index:])[1] == len(words) - index:
            return words[:index], words[index:]
    if not named and (length := _leading_condition(draft, words)[1]):
        return words[length:], words[:length]
    return words[: named or 1], words[named or 1 :]


def _leading_condition(draft: OrderDraft, words: Words) -> tuple[Condition | None, int]:
    return _conditions(draft.vocabulary.conditions).leading(words, LINKS)


def _condition(draft: OrderDraft, words: Words) -> Condition:
    found, length = _leading_condition(draft, words)
    is_listed = any(same_adjective(each.name, words.typed) for each in draft.lists.conditions)
    if is_listed and draft.vocabulary.takes_status_effects:
        return Condition.own(GMS_OWN, words.typed)
    if found is not None and length == len(words) and found in draft.vocabulary.conditions:
        return found
    if not words:
        raise offering(Phrase("Name a condition."), draft.vocabulary.conditions)
    if found is None and draft.vocabulary.takes_status_effects and _may_be_the_gms_own(words):
        return Condition.own(GMS_OWN, words.typed)
    cause = Phrase("“{text}” is not a condition in this game.", text=words.typed)
    raise offering(cause, draft.vocabulary.conditions)


def _may_be_the_gms_own(words: Words) -> bool:
    """Not a slip for one that the rules know, which would then do nothing."""
    known = Names((each, spellings.split(",")) for each, spellings in _SPELLINGS.items())
    return bool(_OWN_NAME.fullmatch(words.typed) and words.past(LINKS)) and not known.close(words)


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
            state, effect = with_terms(draft.lists, _condition(draft, words), {})
            return replace(ruling, condition=state, status_effect=effect)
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
