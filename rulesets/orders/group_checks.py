"""Reads a check for several characters, and the GM's call for one."""

from dataclasses import replace

from rulesets.orders import checks, groups
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order
from rulesets.orders.order_draft import OrderDraft
from rulesets.orders.words import ARTICLES, Words, word_set
from rulesets.phrases import Mistake, Phrase

_FOR = word_set("pour for de du d of")
_FROM = _FOR | word_set("à au aux from to")
_A_CHECK = ARTICLES | word_set("test jet check roll")


def check(draft: OrderDraft, words: Words) -> Order:
    """From a player, `pour Bram` says why, and rolls for nobody else."""
    rest, names = _people_apart(draft, words, _FOR)
    is_a_group = names and (draft.gm or groups.is_everyone(draft, names) or groups.names_in(draft, names)[1:])
    if is_a_group and checks.AGAINST.isdisjoint(rest.keys[1:][: -1 if rest.keys[-1].isdecimal() else None]):
        return _for_each(draft, Verb.CHECK, rest, groups.people(draft, names))
    for at in range(1, len(words)) if draft.gm else ():
        end = at + 1 + draft.roster.names.leading(words[at + 1 :])
        if words.keys[at] in _FOR and end > at + 1 and checks.AGAINST.intersection(words.keys[end : end + 1]):
            draft.actor = draft.someone(words[at + 1 : end])
            return checks.check(draft, words[:at] + words[end:])
    if not draft.actor:
        raise Mistake(Phrase("Say who rolls, as in “!check SKILL for NAME” or “for everyone”."))
    return checks.check(draft, words)


def call(draft: OrderDraft, words: Words) -> Order:
    """With nobody named, it is for everyone."""
    rest, names = _people_apart(draft, words, _FROM)
    rest = rest.past(_A_CHECK) or rest
    rest = rest[:-1] if rest[1:] and rest.keys[-1] in ("check", "roll") else rest
    return _for_each(draft, Verb.CALL, rest, groups.people(draft, names) if names else groups.party(draft))


def _for_each(draft: OrderDraft, verb: Verb, words: Words, people: tuple[str, ...]) -> Order:
    order = checks.check(replace(draft, actor=people[0]), words)
    if order.target:
        raise Mistake(Phrase("A contest is between two characters. Give a group a difficulty."))
    return replace(order, verb=verb, targets=people)


def _people_apart(draft: OrderDraft, words: Words, links: frozenset[str]) -> tuple[Words, Words]:
    """They come last, after a link, or first: `de groupe discrétion`."""
    for at in range(1, len(words) - 1):
        if words.keys[at] in links and groups.names_people(draft, words[at + 1 :]):
            return words[:at], words[at + 1 :]
    for end in range(len(words) - 1, 0, -1):
        is_named = groups.is_everyone(draft, words[:end]) or (
            draft.gm and groups.names_people(draft, words[:end])
        )
        if is_named and words.keys[end - 1] not in groups.AND:
            return words[end:], words[:end]
    return words, Words()
