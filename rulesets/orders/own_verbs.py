"""Reads what follows the actions and defences that a GM made up."""

from rulesets.orders.amounts import amount, number_in
from rulesets.orders.keys import Verb
from rulesets.orders.lines import FILLERS
from rulesets.orders.model import Order
from rulesets.orders.names import Names
from rulesets.orders.order_draft import ONESELF, OrderDraft
from rulesets.orders.refusals import not_understood, offering
from rulesets.orders.stage import OwnVerb
from rulesets.orders.words import LINKS, Words, word_set
from rulesets.phrases import Mistake, Phrase

MAX_AMOUNT = 1_000_000

_EVERYONE = word_set("tous toutes tout monde ennemis alliés adversaires groupe all everyone enemies allies")
_BEFORE_A_NUMBER = LINKS - {"un", "une"}


def meant(draft: OrderDraft) -> OwnVerb:
    return next(own for own in draft.vocabulary.own_verbs if own.key == draft.meaning.verb)


def help_on(draft: OrderDraft, words: Words) -> Order:
    """`!aide venin`. Any other words ask for the whole list."""
    own = (each for each in draft.vocabulary.own_verbs if each.prevails)
    found = Names((each.key, each.words) for each in own).matching(words)
    return Order(Verb.HELP, option=found[0] if len(found) == 1 else "")


def action(draft: OrderDraft, words: Words) -> Order:
    own, number, target = meant(draft), None, None
    if own.amount:
        number, words = _amount_apart(draft, own, words)
    if own.targeted:
        target = draft.foe(words)
    elif own.on_a_friend and not draft.is_blank(words):
        side = draft.figure.side
        target = draft.someone(
            words, [who for who, one in draft.roster.figures.items() if side and one.side == side]
        )
    elif words.past(FILLERS | ONESELF | _EVERYONE) and draft.matches(words) != [draft.actor]:
        cause = Phrase("“{action}” takes no target. Put comments in parentheses.", action=own.words[0])
        raise Mistake(cause) if draft.matches(words) else not_understood(words)
    if own.is_care:
        return Order(Verb.USE, target=target, thing=own.words[0], option=own.key, number=number)
    return Order(own.key, target=target, number=number)


def defence(draft: OrderDraft, words: Words) -> Order:
    defences = draft.vocabulary.own_defences
    if any(each.key == draft.meaning.option for each in defences):
        if words.past(FILLERS) and not draft.matches(words):
            raise not_understood(words)
        return Order(Verb.DEFEND, option=draft.meaning.option)
    found = Names((each.key, each.words) for each in defences).matching(words)
    if len(found) != 1:
        cause = Phrase("“{text}” is not a defence.", text=words.typed) if words else Phrase("Name a defence.")
        raise offering(cause, [each.words[0] for each in defences])
    return Order(Verb.DEFEND, option=found[0])


def _amount_apart(draft: OrderDraft, own: OwnVerb, words: Words) -> tuple[int, Words]:
    """`3 sur Loup`, `Loup 3`, `Loup 2 puissance 3`. A number that is part of a name stays in it."""
    label = frozenset(Words.of(own.amount).keys)
    name = draft.roster.names.leading(words)
    start = name + words[name:].count_leading(_BEFORE_A_NUMBER | label)
    if start >= len(words) or number_in(words.keys[start]) is None:
        start = len(words) - 1 if not name and len(words) > 1 and words.keys[-1].isdecimal() else len(words)
        name = start
    if start >= len(words):
        bare = f"!{own.words[0]} 2"
        example = Phrase("{order} on TARGET", order=bare) if own.targeted else bare
        raise Mistake(
            Phrase("Give “{name}” as a number, as in “{example}”.", name=own.amount, example=example)
        )
    end = start + 1
    while end < len(words) and words.keys[end].isdecimal():  # `1,5` is refused, not read as 1.
        end += 1
    return amount(words[start:end], MAX_AMOUNT, lowest=0), words[:name] + words[end:].past(label)
