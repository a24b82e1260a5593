"""Hands what follows a verb to the function that reads it."""

from collections.abc import Callable
from dataclasses import replace

from rulesets.orders import (
    days,
    dealings,
    directions,
    fighting,
    group_checks,
    own_verbs,
    player_commands,
    powers,
    secrecy,
    tactics,
    terms,
    wounds,
)
from rulesets.orders.bracketed import only_weapon, weapon_apart
from rulesets.orders.comments import endings, without_comment, without_last_flourish, without_smileys
from rulesets.orders.keys import DEALINGS, DOWNTIME, FREE_ROLLS, HOSTILE, WOUNDS, Option, Verb
from rulesets.orders.lines import BARE, FREE
from rulesets.orders.model import Order
from rulesets.orders.order_draft import OrderDraft
from rulesets.orders.refusals import NotInGame, two_orders
from rulesets.orders.story_verbs import STORY_VERBS
from rulesets.orders.verbs import lexicon_of
from rulesets.orders.words import Words, word_set
from rulesets.phrases import Mistake, Phrase

Reader = Callable[[OrderDraft, Words], Order]

_OF_WORDS: dict[str, Reader] = {
    **dict.fromkeys(BARE, player_commands.bare),
    **dict.fromkeys(HOSTILE, fighting.hostile),
    **dict.fromkeys((Verb.DRAW, Verb.PICKUP, Verb.DROP, Verb.RELOAD), fighting.handle),
    **dict.fromkeys((Verb.ADVANCE, Verb.RETREAT), fighting.move),
    **dict.fromkeys((Verb.REST, Verb.ACTIVE, Verb.NIGHT), player_commands.downtime),
    **dict.fromkeys((Verb.STATUS, Verb.INVENTORY, Verb.ACCEPT, Verb.DECLINE), player_commands.about_someone),
    **dict.fromkeys((Verb.IMPOSE, Verb.LIFT), directions.condition),
    Verb.HELP: own_verbs.help_on,
    Verb.ATTACK: fighting.attack,
    Verb.AIM: fighting.aim,
    Verb.ESCAPE: fighting.escape,
    Verb.DEFEND: fighting.defend,
    Verb.HEAL: fighting.heal,
    Verb.USE: powers.use,
    Verb.CAST: powers.cast,
    Verb.CHECK: group_checks.check,
    Verb.CALL: group_checks.call,
    Verb.CHALLENGE: player_commands.challenge,
    Verb.PLAY: player_commands.play,
    Verb.AWAY: player_commands.away,
    Verb.TACTIC: tactics.tactic,
    Verb.PENALTY: directions.penalty,
}
_OF_TEXT: dict[str, Callable[[OrderDraft, str], Order]] = {
    **dict.fromkeys(FREE, player_commands.free),
    Verb.ROLL: player_commands.roll,
    Verb.RULE: directions.rule,
    **dict.fromkeys(WOUNDS, wounds.change),
    **dict.fromkeys((Verb.BUY, Verb.EQUIP, Verb.PUT_AWAY), dealings.of_ones_own),
    Verb.GIVE: dealings.give,
    Verb.PAY: dealings.pay,
    Verb.TAKE: dealings.take,
    Verb.LOOT: dealings.loot,
    Verb.AWARD: dealings.award,
    Verb.SPEND: dealings.spend,
    Verb.OCCUPY: days.occupy,
    Verb.CLOCK: player_commands.free,
}
_MOST_COMMENTS = 4
_THEN = word_set("et puis ensuite après avant de d and then before")
_OPENS_ORDER = word_set("et puis ensuite avant je j and then before i")
_HIM = word_set("je j i le la l lui")
_ARMED = (fighting.attack, fighting.aim, fighting.hostile, fighting.handle)


def read_rest(draft: OrderDraft, text: str) -> Order:
    if draft.meaning.verb in FREE_ROLLS or draft.meaning.verb == Verb.CALL:
        text, secret = secrecy.mark_apart(draft, text)
        return replace(_read(draft, text), secret=secret)
    return _read(draft, text)


def _read(draft: OrderDraft, text: str) -> Order:
    verb = draft.meaning.verb
    if verb in _OF_TEXT:
        return _OF_TEXT[verb](draft, text)
    if verb == Verb.LIFT and dealings.opens_with_a_count(text):
        return dealings.take(draft, text)
    if verb == Verb.IMPOSE and draft.vocabulary.takes_status_effects and (found := terms.apart(text))[1]:
        return directions.condition(draft, Words.of(without_comment(found[0])), found[1])
    try:
        return _read_words(draft, text)
    except NotInGame:
        raise
    except Mistake as mistake:
        if _holds_another_order(draft, Words.of(without_comment(text))):
            raise two_orders() from None
        if verb in DOWNTIME:
            return days.with_a_purpose(draft, text, mistake)
        raise


def _holds_another_order(draft: OrderDraft, words: Words) -> bool:
    """`Loup 3 et je recule`. A charge's `et bouscule` is part of it."""
    lexicon = lexicon_of(draft.vocabulary)
    for index, key in enumerate(words.keys):
        if key in _OPENS_ORDER or (index and {",", ";"} & set(words.gap(index))):
            rest = words[index:].past(_THEN)
            # `et la lance` is a weapon, and `et je le frappe` an order.
            rest = rest.past(_HIM) if rest.keys[:1] in (("je",), ("i",)) else rest
            meaning = lexicon.leading(rest)[0]
            verb = meaning.verb if meaning else STORY_VERBS.leading(rest)[0]
            # `à l'auberge et paie la tournée` is part of the story.
            if verb and verb not in DEALINGS and (draft.meaning.verb, verb) != (Verb.CHARGE, Verb.SHOVE):
                return True
    return False


def _read_words(draft: OrderDraft, text: str) -> Order:
    verb = draft.meaning.verb
    reader = _OF_WORDS.get(verb) or _own_reader(draft)
    if verb == Verb.DEFEND and draft.vocabulary.own_defences:
        reader = own_verbs.defence
    if reader not in _ARMED or verb == Verb.PICKUP:
        return _past_comments(draft, reader, text)
    text, weapon = weapon_apart(draft, text)
    order = _past_comments(draft, reader, text)
    if weapon and order.option == Option.BARE_HANDS:
        raise Mistake(Phrase("Choose between a weapon and bare hands."))
    return replace(order, thing=only_weapon(order.thing, weapon))


def _past_comments(draft: OrderDraft, reader: Reader, text: str) -> Order:
    *longer, short = (Words.of(without_smileys(text[:end])) for end in endings(text))
    for words in longer[-_MOST_COMMENTS:]:
        if len(words) > len(short) and (order := _if_certain(draft, reader, words)):
            return order
    if (plainer := without_last_flourish(text)) != text:
        # It may yet be a name: a sword called Rage.
        return _if_certain(draft, reader, short) or _past_comments(draft, reader, plainer)
    return reader(draft, short)


def _own_reader(draft: OrderDraft) -> Reader:
    own = own_verbs.meant(draft)
    if own.prevails:
        return own_verbs.action
    return fighting.hostile if own.targeted else player_commands.bare


def _if_certain(draft: OrderDraft, reader: Reader, words: Words) -> Order | None:
    """Parentheses are a comment, unless they hold part of the order: `Gobelin (chef)`, `(à la tête)`."""
    trial = replace(draft, guesses=[])
    try:
        order = reader(trial, words)
    except NotInGame:
        raise
    except Mistake:
        return None
    if draft.meaning.verb in (Verb.USE, Verb.CAST, Verb.PICKUP) and order.thing:
        figure = draft.figure
        if order.thing not in (*figure.items, *figure.powers, *figure.weapons):
            return None
    order_alone = without_comment(words.line)
    if any(typed not in order_alone for typed, _ in trial.guesses):
        return None
    draft.guesses += trial.guesses
    return order
