"""Reads what is said to the referee rather than played in a round."""

import re
from contextlib import suppress
from dataclasses import replace

from rulesets.formulas import Formula
from rulesets.notation.roll_line import read_rolls
from rulesets.notation.speech import has_dice as has_dice
from rulesets.orders import amounts, checks, dates, group_checks
from rulesets.orders.clauses import clauses
from rulesets.orders.comments import without_comment, without_courtesies, without_smileys
from rulesets.orders.dealings import LONGEST_NAME
from rulesets.orders.free_actions import aimed_at
from rulesets.orders.keys import Option, Verb
from rulesets.orders.lines import FILLERS
from rulesets.orders.model import Order
from rulesets.orders.order_draft import OrderDraft
from rulesets.orders.refusals import not_understood, two_orders
from rulesets.orders.stats import Stats
from rulesets.orders.words import Expressions, Words, word_set
from rulesets.phrases import Mistake, Phrase

_TERMS = Expressions.of({
    Option.FIRST_BLOOD: "premier sang, 1er sang, jusqu'au premier sang, first blood",
})  # fmt: skip
_BEFORE_SKILL = word_set("de des d un le les pour for")
_NOT_A_SKILL = re.compile(r"de (?:d[ée]s?|d[ée]g[aâ]ts?|dommages?)\b", re.IGNORECASE)
_YOUR = word_set("ton ta votre your")
_WITH = word_set("avec sans with without")
_ANOTHER_ORDER = re.compile(r"\s![a-zé]{3}")
# After dice, `<3` is a comparison.
_LIKE_A_SMILEY = re.compile(r"[\d%)\]] [<=]3\b")
# After `!dé`, in `!dé à 20 faces`.
_FACES_ALONE = re.compile(r"[\s:]*+((?:[àa] |de )?\d)", re.IGNORECASE)


def bare(draft: OrderDraft, words: Words) -> Order:
    if words.past(FILLERS):
        raise not_understood(words)
    return Order(draft.meaning.verb)


def free(draft: OrderDraft, text: str) -> Order:
    verb, text = draft.meaning.verb, text.strip().removeprefix(":").strip()
    if verb in (Verb.FIGHT, Verb.CLOCK):
        text = without_smileys(text).strip(' .!«»"“”')
    elif not Words.of(text):
        if verb in (Verb.ACTION, Verb.COMMAND):
            raise Mistake(Phrase("Say what is attempted, on the same line."))
        text = ""
    return Order(verb, text=text, target=aimed_at(draft, text) if verb == Verb.ACTION else None)


def roll(draft: OrderDraft, text: str) -> Order:
    if not Words.of(text):
        raise _no_dice()
    if _ANOTHER_ORDER.search(text):
        raise two_orders()
    line = " ".join(text.split())
    if not _LIKE_A_SMILEY.search(line) and (bare_line := without_smileys(line).strip()) != line:
        line = bare_line.rstrip(" -–—")
    if not (line := without_courtesies(line)):
        raise _no_dice()
    if for_a_group := _for_a_group(draft, line):
        return for_a_group
    stats = Stats(draft.vocabulary, draft.figure if draft.actor else None)
    as_a_check = _as_a_check(draft, line)
    if as_a_check and as_a_check.target:
        return as_a_check
    rolls = read_rolls(line, stats)
    if not rolls and draft.meaning.names_a_die and (faces := _FACES_ALONE.match(line)):
        rolls = read_rolls(line := f"dé {line[faces.start(1) :]}", stats)
    if not rolls:
        return _without_dice(draft, line)
    if not draft.actor and any(each.reads_sheet for each in rolls):
        raise Mistake(Phrase("A stat needs a sheet. Say who rolls, as in “!NAME: roll 1d20+2”."))
    first = rolls[0]
    if len(rolls) == first.times == 1 and not first.target and (formula := Formula.of(first.formula)):
        return Order(Verb.ROLL, dice=formula, text=first.comment)
    return replace(as_a_check or Order(Verb.ROLL), verb=Verb.ROLL, rolls=line)


def _for_a_group(draft: OrderDraft, line: str) -> Order | None:
    if _announces_a_skill(line) and not has_dice(line):
        with suppress(Mistake):
            order = group_checks.check(replace(draft, guesses=[]), Words.of(without_comment(line))[1:])
            return order if order.targets else None
    return None


def _as_a_check(draft: OrderDraft, line: str) -> Order | None:
    """`!jet de Force +2` is one unless Force holds dice, which only the sheet can tell."""
    if _announces_a_skill(line) and not has_dice(line):
        with suppress(Mistake):
            return _without_dice(replace(draft, guesses=[]), line)
    return None


def _without_dice(draft: OrderDraft, line: str) -> Order:
    """`!jet de Force` is the game's own test."""
    words = Words.of(without_comment(line)).past(_BEFORE_SKILL)
    is_plain = draft.actor and not re.search(r"[<>=*/]", line)
    if is_plain and checks.opens_with_a_skill(draft, words, announced=_announces_a_skill(line)):
        return checks.check(draft, words)
    if has_dice(line):
        raise _no_dice()
    raise Mistake(Phrase("“{text}” names no dice. Write !roll 2d6+1, or !check for a skill.", text=line))


def _announces_a_skill(line: str) -> bool:
    return Words.of(line).keys[:1] in (("de",), ("d",)) and not _NOT_A_SKILL.match(line)


def _no_dice() -> Mistake:
    return Mistake(Phrase("Say which dice to roll, as in !roll 2d6+1."))


def downtime(draft: OrderDraft, words: Words) -> Order:
    return Order(draft.meaning.verb, number=amounts.days(words))


def away(draft: OrderDraft, words: Words) -> Order:
    if dates.is_date(words):
        ahead = dates.days_ahead(words)
        return Order(Verb.AWAY, number=ahead) if ahead else Order(Verb.AWAY, text=dates.date(words))
    if (number := amounts.days(words)) is None:
        raise Mistake(Phrase("Say for how long, as in !away 5 days or !away until 3 March."))
    return Order(Verb.AWAY, number=number)


def challenge(draft: OrderDraft, words: Words) -> Order:
    found = clauses(draft, words, _TERMS)
    name = found.target
    while name and name.keys[-1] in FILLERS and not draft.roster.names.exact(name):
        name = name[:-1]
    return Order(Verb.CHALLENGE, target=draft.foe(name), option=found.option)


def about_someone(draft: OrderDraft, words: Words) -> Order:
    """`!état`, `!accepte` and `!refuse` may name someone."""
    if draft.meaning.verb in (Verb.ACCEPT, Verb.DECLINE) and not draft.roster.names.exact(
        words.past(FILLERS)
    ):
        words = _before_manner(draft, words)
    name = words if draft.roster.names.exact(words) else words.past(FILLERS | _YOUR)
    return Order(draft.meaning.verb, target=draft.someone_if_named(name))


def _before_manner(draft: OrderDraft, words: Words) -> Words:
    """`avec un grand sourire` names nobody, but `avec Thorgrim` does, even misspelt."""
    for index, key in enumerate(words.keys):
        rest = words[index + 1 :]
        if key in _WITH and rest.typed.islower() and not draft.matches(rest):
            return words[:index]
    return words


def play(draft: OrderDraft, words: Words) -> Order:
    if draft.is_blank(words):
        raise Mistake(Phrase("Name the character."))
    if draft.roster.names.exact(words):
        return Order(Verb.PLAY, target=draft.someone(words))
    # A newcomer's, unless the post holds no sheet and the name is a slip for one that is there.
    if len(words.typed) > LONGEST_NAME:
        raise Mistake(Phrase("A name has {limit} characters at most.", limit=LONGEST_NAME))
    near = draft.someone(words) if draft.matches(words) else None
    return Order(Verb.PLAY, target=near, text=words.typed)
