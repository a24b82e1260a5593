"""Reads the orders about belongings and experience. Which item a name means is settled as they are played."""

import re
from dataclasses import replace

from rulesets.downtime.inventory import require_countable
from rulesets.downtime.lots import Lot, names_money
from rulesets.downtime.records import Lists
from rulesets.orders import groups
from rulesets.orders.amounts import number_in
from rulesets.orders.comments import without_comment, without_courtesies
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order
from rulesets.orders.order_draft import OrderDraft
from rulesets.orders.roster import Roster
from rulesets.orders.stage import Vocabulary
from rulesets.orders.verbs import Meaning
from rulesets.orders.words import ARTICLES, LINKS, Words, word_set
from rulesets.phrases import Mistake, Phrase
from rulesets.text.plurals import same_name, singular

MOST_LOTS = 10
LONGEST_NAME = 80

_TO = word_set("à au aux to pour for")
_FROM = _TO | word_set("de du d from")
_XP = re.compile(r"(?:xp|px|exp|points? d['’]exp[ée]rience|(?:d['’])?exp[ée]rience(?: points?)?)\b", re.I)
_NUMBER = r"[-−–+]?\s?\d{1,3}(?:[ \u00a0\u202f]\d{3})+(?!\d)|[-−–+]?\s?\d+"
_COUNT_FIRST = re.compile(rf"({_NUMBER})(?![\d.,/]\d|[dD]\d)\s*([x×](?=\s))?\s*(.*)")
_COUNT_LAST = re.compile(r"(.+?)\s*(?:\s[xX]|×|\([xX×]?)\s?(\d+)\)?")
_AMOUNT_FIRST = re.compile(rf"\s*({_NUMBER})(?![\d.,]\d)\s*(?:{_XP.pattern})?(.*)", re.I)
_AMOUNT_LAST = re.compile(r"(.*?\S)\s+(?:de\s+)?([-−–+]?\d+)\s*" + rf"(?:{_XP.pattern})?[\s.!]*", re.I)
_NEXT_LOT = re.compile(r"(?:,\s*|\s+)(?:et|and|\+)\s+|,\s+", re.I)
_CAUSE = re.compile(r"[:：]")


def give(draft: OrderDraft, text: str) -> Order:
    words, cause = _purpose_apart(draft, *_cause_apart(text))
    what, whom = _people_apart(draft, words, _TO)
    if not whom or not what:
        raise Mistake(Phrase("Say what and to whom, as in !give 1 rope to NAME."))
    lots, takers = _lots(draft, what), groups.people(draft, whom)
    if draft.gm and not draft.actor and len(lots) == 1 and _XP.fullmatch(lots[0].plural or lots[0].name):
        return Order(Verb.AWARD, targets=takers, number=lots[0].count, text=cause)
    if not (takers := tuple(who for who in takers if who != draft.actor)):
        raise Mistake(Phrase("{who} cannot be {who:his|her|their} own target.", who=draft.figure.person))
    return Order(Verb.GIVE, targets=takers, lots=lots, text=cause)


def pay(draft: OrderDraft, text: str) -> Order:
    """To someone who has a sheet, it is a gift. Anyone else is only part of the story."""
    words, cause = _purpose_apart(draft, *_cause_apart(text))
    what, whom = _people_apart(draft, words, _TO)
    if whom and groups.names_people(draft, whom):
        return give(draft, text)
    at = next(
        (at for at in range(1, len(words)) if words.keys[at] in _TO and _is_money(draft, words[:at])), 0
    )
    what = _typed(words[:at] if at else words)
    return Order(Verb.PAY, lots=_lots(draft, what), text=cause or (words[at:].typed if at else ""))


def take(draft: OrderDraft, text: str) -> Order:
    words, cause = _cause_apart(text)
    what, whom = _people_apart(draft, words, _FROM)
    if not whom or not what:
        raise Mistake(Phrase("Say what and from whom, as in !confiscate 1 rope from NAME."))
    return Order(Verb.TAKE, targets=groups.people(draft, whom), lots=_lots(draft, what), text=cause)


def opens_with_a_count(text: str) -> bool:
    return number_in("".join(Words.of(text).keys[:1])) is not None


def of_ones_own(draft: OrderDraft, text: str) -> Order:
    """`!achète`, `!équipe` and `!range`."""
    what = _typed(_cause_apart(text)[0])
    if not what and draft.meaning.verb == Verb.BUY:
        return Order(Verb.SHOP)
    return Order(draft.meaning.verb, lots=_lots(draft, what))


def loot(draft: OrderDraft, text: str) -> Order:
    """With nobody named, it only shows what there is."""
    words, _ = _cause_apart(text)
    if not words:
        return Order(Verb.LOOT)
    what, whom = _people_apart(draft, words, _TO)
    if groups.names_people(draft, words) or not whom:
        return Order(Verb.LOOT, targets=groups.people(draft, words))
    return Order(Verb.LOOT, targets=groups.people(draft, whom), lots=_lots(draft, what) if what else ())


def award(draft: OrderDraft, text: str) -> Order:
    words, cause = _cause_apart(text)
    first, last = _AMOUNT_FIRST.fullmatch(_typed(words)), _AMOUNT_LAST.fullmatch(_typed(words))
    if not (first or last) or draft.roster.names.exact(words):
        raise Mistake(Phrase("Give a name and a number, as in !xp NAME 50."))
    amount, names = (first[1], first[2]) if first else (last[2], last[1]) if last else ("", "")
    size, whom = _count(amount.lstrip("-−–")), Words.of(names).past({"pour"})
    targets = groups.party(draft) if draft.is_blank(whom) else groups.people(draft, whom)
    return Order(Verb.AWARD, targets=targets, number=-size if amount[0] in "-−–" else size, text=cause)


def spend(draft: OrderDraft, text: str) -> Order:
    text = without_courtesies(without_comment(text)).strip(" :：.")
    if not (found := _AMOUNT_FIRST.fullmatch(text)):
        raise _no_purpose()
    rest = Words.of(found[2])
    if not _XP.search(text) and any(_is_money(draft, rest[:end], counted=False) for end in (1, 2, 3) if rest):
        return pay(draft, text)
    purpose = re.sub(r"^(?:[\s:：,]|(?:pour|en|sur|dans|on|for|to)\b)*", "", found[2], flags=re.I)
    if not Words.of(purpose):
        raise _no_purpose()
    return Order(Verb.SPEND, number=_count(found[1]), text=purpose)


def _no_purpose() -> Mistake:
    return Mistake(Phrase("Say how much and on what, as in !spend 50 XP: dodge +1."))


def lots_in(text: str, vocabulary: Vocabulary, lists: Lists, *, english: bool) -> tuple[Lot, ...]:
    """From a form or a posted sheet: `2 cordes, 10 po`. Raises Mistake."""
    draft = OrderDraft(
        vocabulary, Roster((), vocabulary), True, Meaning(Verb.GIVE, english=english), lists=lists
    )
    return tuple(lot for entry in entries(text) for lot in _lots(draft, entry))


def entries(text: str) -> list[str]:
    return [entry for each in re.split(r"[;\n]|,\s", text) if (entry := each.strip(" .,"))]


def _cause_apart(text: str) -> tuple[Words, str]:
    order, cause = (*_CAUSE.split(text.lstrip(" :："), maxsplit=1), "")[:2]
    return Words.of(without_courtesies(without_comment(order))), cause.strip()


def _purpose_apart(draft: OrderDraft, words: Words, cause: str) -> tuple[Words, str]:
    """`2 écus à Bram pour la bière`."""
    for at in range(2, len(words) - 1):
        is_a_purpose = words.keys[at] in ("pour", "for") and not groups.names_people(draft, words[at + 1 :])
        if (
            is_a_purpose
            and not cause
            and groups.names_people(draft, _people_apart(draft, words[:at], _TO)[1])
        ):
            return words[:at], words[at:].typed
    return words, cause


def _typed(words: Words) -> str:
    """With the sign before a first number."""
    return words.gap(0)[-1:].strip(' ,«"“') + words.typed if words else ""


def _people_apart(draft: OrderDraft, words: Words, links: frozenset[str]) -> tuple[str, Words]:
    """What, and whom: `un sac à dos à Bram`, `à Bram une corde`, `Bram a rope`."""
    cuts = [at for at in range(1, len(words) - 1) if words.keys[at] in links]
    if cut := next((at for at in cuts if groups.names_people(draft, words[at + 1 :])), 0):
        return _typed(words[:cut]), words[cut + 1 :]
    for end in range(len(words) - 1, 0, -1):
        if words.keys[end - 1] not in LINKS and groups.names_people(draft, words[:end]):
            return _typed(words[end:]), words[:end]
    return (_typed(words[: cuts[-1]]), words[cuts[-1] + 1 :]) if cuts else (_typed(words), Words())


def _is_money(draft: OrderDraft, words: Words, *, counted: bool = True) -> bool:
    found = _COUNT_FIRST.fullmatch(words.typed)
    name = found[3] if found and counted else words.typed
    return bool(found or not counted) and names_money(name, draft.lists.currency)


def _lots(draft: OrderDraft, text: str) -> tuple[Lot, ...]:
    """`arc et flèches` is one item, and `un arc et 10 flèches` two."""
    parts, start = [], 0
    for joint in _NEXT_LOT.finditer(text):
        following = Words.of(text[joint.end() :]).keys[:1]
        if (
            joint[0].startswith(",")
            or opens_with_a_count(text[joint.end() :])
            or ARTICLES.issuperset(following)
        ):
            parts.append(text[start : joint.start()])
            start = joint.end()
    if len(parts) >= MOST_LOTS:
        raise Mistake(Phrase("An order names {limit} items at most.", limit=MOST_LOTS))
    return tuple(_lot(draft, part.strip()) for part in (*parts, text[start:]))


def _lot(draft: OrderDraft, text: str) -> Lot:
    words, is_counted = Words.of(text), True
    if first := _COUNT_FIRST.fullmatch(text):
        count, name = _count(first[1]), first[3]
    elif words and words.keys[0].isdecimal():
        raise _no_count()
    elif last := _COUNT_LAST.fullmatch(text):
        count, name = _count(last[2]), last[1]
    elif len(words) > 1 and (spelt := number_in(words.keys[0])):
        count, name = spelt, words[1:].typed
    else:
        count, name, is_counted = 1, (words.past(ARTICLES) or words).typed, False
    name = " ".join(name.split()).strip(' «»"“”')
    # The end of an order loses its punctuation.
    name += ")" * (name.count("(") > name.count(")"))
    if not Words.of(name) and not (is_counted and draft.meaning.verb in (Verb.PAY, Verb.SPEND)):
        raise Mistake(Phrase("Name the item."))
    if len(name) > LONGEST_NAME:
        raise Mistake(Phrase("An item's name has {limit} characters at most.", limit=LONGEST_NAME))
    if not is_counted and names_money(name, draft.lists.currency) and words.keys[0] not in ("a", "the"):
        raise Mistake(Phrase("Say how much, in figures."))
    lot = Lot(name, count)
    # In `2 × bottes`, the name is as it should be kept.
    if (
        count == 1
        or (first and first[2])
        or (one := singular(name, english=draft.meaning.english)) == name
        or not same_name(one, name)
    ):
        return lot
    return replace(lot, name=one, plural=name)


def _count(typed: str) -> int:
    digits = re.sub(r"[\s+]", "", typed)
    if not digits.isdecimal() or not int(digits):
        raise _no_count()
    require_countable(int(digits))
    return int(digits)


def _no_count() -> Mistake:
    return Mistake(Phrase("Give a whole number, from 1 up."))
