"""Several people in one order: `Bram et Ysolde`, or `tous`."""

from rulesets.orders.order_draft import ONESELF, OrderDraft
from rulesets.orders.words import LINKS, Expressions, Words, word_set
from rulesets.phrases import Mistake, Phrase

AND = word_set("et and")
_EVERYONE = Expressions.of({
    True: "tous, toutes, tout le monde, chacun, chacune, groupe, tout le groupe, compagnie, équipe, joueurs,"
    "tous les joueurs, pj, tous les pj, all, everyone, everybody, party, whole party, group, players",
})  # fmt: skip


def is_everyone(draft: OrderDraft, words: Words) -> bool:
    return (
        bool(words)
        and _EVERYONE.leading(words, LINKS)[1] == len(words)
        and not draft.roster.names.exact(words)
    )


def party(draft: OrderDraft) -> tuple[str, ...]:
    if not (found := tuple(who for who, figure in draft.roster.figures.items() if figure.in_party)):
        raise Mistake(Phrase("There is no player's character here."))
    return found


def names_people(draft: OrderDraft, words: Words) -> bool:
    """With no guess."""
    names = names_in(draft, words)
    others = [name for name in names if name.past(LINKS | ONESELF)] if draft.actor and names[1:] else names
    return is_everyone(draft, words) or (bool(others) and all(map(draft.roster.names.exact, others)))


def people(draft: OrderDraft, words: Words) -> tuple[str, ...]:
    if draft.is_blank(words):
        raise Mistake(Phrase("Name the character."))
    if is_everyone(draft, words):
        return party(draft)
    return tuple(dict.fromkeys(draft.someone(name) for name in names_in(draft, words)))


def names_in(draft: OrderDraft, words: Words) -> list[Words]:
    """A name that holds `et` or a comma stays whole."""
    found = []
    while words:
        start = max(draft.roster.names.leading(words), 1)
        breaks = (
            at
            for at in range(start, len(words))
            if words.keys[at] in AND or {",", "&", "+"} & set(words.gap(at))
        )
        end = next(breaks, len(words))
        found.append(words[:end])
        words = words[end:].past(AND)
    return found
