"""Reads a post into orders and refusals."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from rulesets.downtime.records import NO_LISTS, Lists
from rulesets.orders import hints, secrecy, wounds
from rulesets.orders.actors import name_in
from rulesets.orders.clauses import offered
from rulesets.orders.comments import without_comment, without_courtesies
from rulesets.orders.dispatch import read_rest
from rulesets.orders.keys import ASIDES, FREE_ROLLS, GM_ONLY, LISTINGS, Verb
from rulesets.orders.labels import Certainty
from rulesets.orders.lines import MAX_LENGTH, Line, candidates, colons, opens_with_dice
from rulesets.orders.model import Order, Reading, Refusal
from rulesets.orders.narration import attempts
from rulesets.orders.order_draft import OrderDraft
from rulesets.orders.player_commands import has_dice
from rulesets.orders.powers import names_a_weapon
from rulesets.orders.refusals import NotInGame, offering
from rulesets.orders.roster import Roster
from rulesets.orders.stage import Figure, Speaker, Vocabulary
from rulesets.orders.verbs import Meaning, lexicon_of
from rulesets.orders.words import ARTICLES, Words
from rulesets.phrases import Mistake, Phrase

MAX_ORDERS = 50

_FOR_ANYONE = frozenset({Verb.ROLL, Verb.HELP, Verb.STATUS, Verb.OBJECT, Verb.PLAY, *LISTINGS})
# With no name before them, the GM gives from nothing, and rolls for those named after.
_FOR_THE_GM = frozenset({Verb.GIVE, Verb.CHECK})
# `!lance boule de feu`
_BEFORE_AN_ACTION = (Verb.USE, Verb.CAST)
# Unless they name a character, these speak for all those of the account.
_FOR_THE_ACCOUNT = frozenset({Verb.AWAY, Verb.BACK})


class Parser:
    """Built once for a game and those present, then used for any number of posts."""

    def __init__(self, vocabulary: Vocabulary, figures: Iterable[Figure], lists: Lists = NO_LISTS) -> None:
        self._vocabulary, self._lists = vocabulary, lists
        self._roster = Roster(figures, vocabulary)
        self._lexicon = lexicon_of(vocabulary)
        self._verbs = ASIDES | vocabulary.verbs | {own.key for own in vocabulary.own_verbs}

    def read(self, text: str, speaker: Speaker) -> Reading:
        lines = list(islice(self._lines(text, speaker), MAX_ORDERS + 1))
        if len(lines) > MAX_ORDERS:
            cause = Phrase(
                "With this one, the post goes past {limit} orders, so none of them was taken. "
                "Spread them over several posts.",
                limit=MAX_ORDERS,
            )
            return Reading(refusals=(Refusal(_clipped(lines[-1][0]), cause),))
        orders, refusals = [], []
        hidden = {line.text for line in candidates(secrecy.hidden_part(text), self._lexicon)}
        for line, named in lines:
            draft = OrderDraft(self._vocabulary, self._roster, speaker.gm, lists=self._lists)
            try:
                order = self._order(draft, line, named, speaker)
            except Mistake as mistake:
                typed, cause = _clipped(line), mistake.phrase
                if line.text in hidden and self._may_be_a_roll(draft, line):
                    typed, cause = secrecy.UNQUOTED, secrecy.unexplained()
                refusals.append(Refusal(typed, cause, draft.actor, draft.meaning.verb))
            else:
                if line.text in hidden and order.verb in FREE_ROLLS:
                    order = replace(order, secret=True)
                orders.append(
                    replace(order, actor=draft.actor, typed=line.typed, guesses=tuple(draft.guesses))
                )
        return Reading(tuple(orders), tuple(refusals))

    def probable_lines(self, text: str, speaker: Speaker) -> Iterator[str]:
        """What a post with no order may have meant, the likeliest first. Some of them may be refused."""
        own = [who for who in self._played_by(speaker) if self._roster.figures[who].side]
        for attempt in attempts(text, self._roster, self._lexicon, own):
            yield from hints.lines_for(attempt, self._roster, lambda line: self.read(line, speaker).orders)

    def probable_roll(self, text: str, speaker: Speaker) -> str | None:
        """The roll that a post asks for as one asks a chat's dice bot: `/roll 1d20`."""
        for line in hints.slash_commands(text):
            if any(order.verb == Verb.ROLL for order in self.read(line, speaker).orders):
                return line
        return None

    def _may_be_a_roll(self, draft: OrderDraft, line: Line) -> bool:
        """Even under a misspelt verb."""
        if draft.meaning.verb:
            return draft.meaning.verb in FREE_ROLLS
        meant = self._lexicon.leading(Words.of(self._lexicon.suggestion(line.words)))[0]
        return has_dice(line.text) or bool(meant and meant.verb in FREE_ROLLS)

    def _lines(self, text: str, speaker: Speaker) -> Iterator[tuple[Line, Words]]:
        """Each with the name that its label holds."""
        for line in candidates(text, self._lexicon):
            named = name_in(line.label, self._roster, self._lexicon, gm=speaker.gm)
            if named or line.label.certainty is not Certainty.IF_A_NAME:
                yield line, named

    def _order(self, draft: OrderDraft, line: Line, named: Words, speaker: Speaker) -> Order:
        name, words = self._name_apart(line.words)
        meaning, length = self._lexicon.leading(words)
        rest = words.after(length) if meaning else ""
        if (
            meaning
            and meaning.verb in _BEFORE_AN_ACTION
            and self._lexicon.is_own(words[length:].past(ARTICLES))
        ):
            words = words[length:].past(ARTICLES)
            meaning, length = self._lexicon.leading(words)
            rest = words.after(length)
        if not self._lexicon.is_own(words) and (dice := _bare_dice(line, name)):
            meaning, length, rest = Meaning(Verb.ROLL), 0, dice
        if meaning:
            is_roll = meaning.otherwise == Verb.ROLL and has_dice(rest)
            draft.meaning = Meaning(Verb.ROLL) if is_roll else meaning
        is_the_gms_care = speaker.gm and meaning == Meaning(Verb.HEAL) and not (name or named)
        if is_the_gms_care and wounds.names_an_amount(draft, rest[:MAX_LENGTH]):
            draft.meaning = Meaning(Verb.RESTORE)
        is_bare = not Words.of(without_courtesies(without_comment(rest[:MAX_LENGTH])))
        if draft.meaning.verb == Verb.AWARD and is_bare:
            draft.meaning = Meaning(Verb.INVENTORY)
        self._choose_actor(draft, name or named, speaker)
        if is_bare and draft.meaning.verb in FREE_ROLLS and draft.actor in speaker.called:
            return Order(Verb.CHECK)
        if len(line.text) > MAX_LENGTH:
            raise Mistake(Phrase("An order has {limit} characters at most.", limit=MAX_LENGTH))
        if meaning is None:
            raise self._unknown_verb(words)
        self._check_right(draft, speaker)
        if meaning.otherwise == Verb.DRAW and names_a_weapon(
            draft, Words.of(without_courtesies(without_comment(rest)))
        ):
            draft.meaning = Meaning(Verb.DRAW)
        typed_verb = words[:length].typed
        # `!vise la tête` is an attack, even in a game with no rule for aiming.
        if draft.meaning.verb != Verb.AIM:
            self._check_offered(draft.meaning.verb, typed_verb)
        if meaning.option not in {each.key for each in self._vocabulary.own_defences}:
            offered(draft, meaning.option, typed_verb)
        order = read_rest(draft, rest)
        self._check_offered(order.verb, typed_verb)
        return order

    def _name_apart(self, words: Words) -> tuple[Words, Words]:
        """`!Garde: attaque` names who acts; `!action: attaque le lustre` does not."""
        breaks = colons(words)
        before_verb = [index for index in breaks if self._lexicon.leading(words[index:])[0]]
        exact = [index for index in breaks if self._roster.names.exact(words[:index])]
        likely = [index for index in exact if index in before_verb]
        if not likely and not self._lexicon.leading(words)[0] and not opens_with_dice(words.line[1:]):
            likely = exact or before_verb[:1]
        return (words[: likely[-1]], words[likely[-1] :]) if likely else (Words(), words)

    def _choose_actor(self, draft: OrderDraft, name: Words, speaker: Speaker) -> None:
        if draft.meaning.verb in GM_ONLY and speaker.gm:
            return
        own = self._played_by(speaker)
        if name:
            who = draft.someone(name, () if speaker.gm else own)
            if not speaker.gm and who not in own:
                person = self._roster.figures[who].person
                raise offering(Phrase("You do not play {who}.", who=person), draft.people(own))
            draft.actor = who
        elif draft.meaning.verb in _FOR_THE_ACCOUNT:
            draft.actor = own[0] if len(own) == 1 else None
        elif draft.meaning.verb not in GM_ONLY and not (speaker.gm and draft.meaning.verb == Verb.GIVE):
            likely = own if len(own) == 1 else [who for who in own if self._roster.figures[who].side]
            draft.actor = likely[0] if len(likely) == 1 else None

    def _check_right(self, draft: OrderDraft, speaker: Speaker) -> None:
        verb = draft.meaning.verb
        if verb in GM_ONLY:
            if not speaker.gm:
                raise Mistake(Phrase("Only the GM can give this order."))
        elif draft.actor is None and verb not in _FOR_ANYONE and not (speaker.gm and verb in _FOR_THE_GM):
            if own := self._played_by(speaker):
                if verb not in _FOR_THE_ACCOUNT:
                    raise offering(Phrase("Say who acts, as in “!NAME: order”."), draft.people(own))
            elif not speaker.gm:
                raise Mistake(Phrase("This account plays nobody. Ask for a character with !play NAME."))
            elif verb != Verb.CANCEL:  # The GM's own `!annule` withdraws their directions.
                raise Mistake(Phrase("This account plays nobody. Say who acts, as in “!NAME: order”."))

    def _check_offered(self, verb: str, typed: str) -> None:
        if verb == Verb.PENALTY and not self._vocabulary.takes_penalties:
            raise Mistake(Phrase("No rule of this game counts the GM's bonus. Add it to a roll first."))
        if verb not in self._verbs:
            raise NotInGame(typed, self._vocabulary)

    def _played_by(self, speaker: Speaker) -> list[str]:
        return [who for who in dict.fromkeys(speaker.plays) if who in self._roster.figures]

    def _unknown_verb(self, words: Words) -> Mistake:
        name = self._roster.names.leading(words)
        if name and self._lexicon.leading(words[name:])[0]:
            fixed = f"!{words[:name].typed}: {words[name:].typed}"
            return Mistake(Phrase("A colon follows the name of whoever acts: “{text}”.", text=fixed))
        if verb := self._lexicon.suggestion(words):
            return Mistake(Phrase("Unknown order. Did you mean !{verb}?", verb=verb))
        return Mistake(Phrase("Unknown order. Write !help for the list."))


def _bare_dice(line: Line, name: Words) -> str:
    """The roll in `!1d20+3` or `!Beren: 1d20+3`."""
    text = line.words.after(len(name)).replace("：", ":").partition(":")[2] if name else line.words.line[1:]
    return text if opens_with_dice(text.lstrip()) and has_dice(text) else ""


def _clipped(line: Line) -> str:
    return line.typed if len(line.text) <= MAX_LENGTH else line.typed[: MAX_LENGTH - 1] + "…"
