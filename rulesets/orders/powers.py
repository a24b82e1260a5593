"""Reads `!utilise` and `!incante`, whose object need not be on the sheet: the GM rules on the rest."""

from rulesets.orders import groups
from rulesets.orders.model import Order
from rulesets.orders.names import Names
from rulesets.orders.order_draft import OrderDraft, is_any_weapon
from rulesets.orders.refusals import offering
from rulesets.orders.words import ARTICLES, LINKS, Words, word_set
from rulesets.phrases import Phrase

_ON = word_set("sur contre on at against")


def use(draft: OrderDraft, words: Words) -> Order:
    if not words:
        raise offering(Phrase("Name what is used."), draft.shown(draft.figure, draft.figure.items))
    return _applied(draft, words, draft.kit.belongings)


def cast(draft: OrderDraft, words: Words) -> Order:
    if not words:
        raise offering(Phrase("Name the spell or power."), draft.shown(draft.figure, draft.figure.powers))
    return _applied(draft, words, draft.kit.powers)


def names_a_weapon(draft: OrderDraft, words: Words) -> bool:
    kit = draft.kit
    if kit.weapons.exact(words) or (words.past(LINKS) and is_any_weapon(words)):
        return True
    return not kit.powers.matching(words) and bool(kit.weapons.close(words))


def _applied(draft: OrderDraft, words: Words, names: Names[str]) -> Order:
    what, whom = _apart(draft, words, max(names.leading(words), words.count_leading(ARTICLES) + 1))
    thing = draft.thing(what, names) or (what.past(ARTICLES) or what).typed
    is_several = whom and (groups.is_everyone(draft, whom) or groups.names_in(draft, whom)[1:])
    if is_several and thing in draft.figure.powers:
        targets = groups.people(draft, whom)
        return Order(draft.meaning.verb, thing=thing, target=targets[0], targets=targets)
    return Order(draft.meaning.verb, thing=thing, target=draft.someone(whom) if whom else None)


def _apart(draft: OrderDraft, words: Words, start: int) -> tuple[Words, Words]:
    for index in range(start, len(words)):
        rest = words[index:]
        if rest.keys[0] in _ON and (_is_someone(draft, rest) or groups.names_people(draft, rest)):
            return words[:index], rest
        # `Colère de Beren` is the name of a spell.
        if rest.keys[0] in ("de", "du", "d", "of"):
            if draft.roster.names.exact(rest):
                break
        elif draft.roster.names.exact(rest):
            return words[:index], rest
    return words, Words()


def _is_someone(draft: OrderDraft, words: Words) -> bool:
    """`sur le pont` is for the GM to read, but `sur Orque 9` is a mistaken name."""
    name = words.past(LINKS)
    return bool(name) and (name.typed[0].isupper() or name.keys[-1].isdecimal() or bool(draft.matches(words)))
