"""Tells orders, right or mistaken, from prose that happens to start with `!`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rulesets.orders.comments import without_comment
from rulesets.orders.keys import DEALINGS, DOWNTIME, LISTINGS, Verb
from rulesets.orders.labels import SPEECH_VERBS, Certainty, Label
from rulesets.orders.markup import labelled_lines
from rulesets.orders.stage import Vocabulary
from rulesets.orders.story_verbs import STORY_VERBS
from rulesets.orders.verbs import Lexicon, lexicon_of, lexicon_with
from rulesets.orders.words import LINKS, Words, word_set

MAX_LENGTH = 200

# These verbs take nothing, but for `FILLERS`.
BARE = frozenset({
    Verb.STAND, Verb.PRONE, Verb.FLEE, Verb.YIELD, Verb.PASS, Verb.HELP, Verb.CANCEL, Verb.BACK,
    Verb.RESOLVE, Verb.APPROVE, Verb.PAUSE, Verb.RESUME, Verb.END, Verb.SHOP, Verb.DATE,
})  # fmt: skip
FILLERS = LINKS | word_set(
    "tour round combat duel défi ordre ordres action attaque rapport partie jeu maintenant merci svp stp "
    "turn fight challenge order orders attack report game this now please thanks"
)
# What follows these verbs is the author's own text.
FREE = frozenset({Verb.SEARCH, Verb.COMMAND, Verb.ACTION, Verb.OBJECT, Verb.FIGHT})
# After `! `, these open a sentence unless a count follows.
_COUNTED = DOWNTIME | DEALINGS | LISTINGS | {Verb.NIGHT, Verb.AWAY, Verb.ROLL, Verb.CALL, Verb.CLOCK}
_COUNTS = word_set("jour jours nuit nuits semaine semaines jusqu day days night nights week weeks until")
_STORY_WORDS = word_set(
    "il ils elle elles nous vous tu tous qui que quel quelle quels quelles quoi mais ne est sont était "
    "étaient avait fut dit cria comme ça oh ah vite soudain "
    "he she they we you it what how but was were is are said"
)
_NO_VERBS = _STORY_WORDS | LINKS | word_set(
    "non oui enfin puis alors donc bref bon lol mdr attention hélas aïe bravo malheur pitié jamais "
    "no yes then so well alas"
)  # fmt: skip
_BEFORE_SPEECH_VERB = word_set("s se m me lui leur")
_INVERSION = re.compile(r"\w[-‑](?:ils?|elles?|on|je)\b")
_ONLY_DECORATION = re.compile(r"""![\s*_«"“]*""")
_DICE = re.compile(r"(?:\[\[)?(?:[\s(+*#-]|\d++(?![dD]))*+\d*+d[ée]?(?:[\d%]|f(?![^\W\d]))", re.IGNORECASE)
_SPACED_DICE = re.compile(r"\d++\s?d(?:[ée]s?)?\s?\d", re.IGNORECASE)
# `En combat : !avance, !recule` lists orders, and gives none.
_LIST = re.compile(r",\s(?:\w++\s)?!\w")
_MOST_COLONS = 4


@dataclass(frozen=True, slots=True)
class Line:
    label: Label
    # From the `!` on.
    text: str
    words: Words

    @property
    def typed(self) -> str:
        """With what may name who acts, since a change there is a change of order: `!Orque 1: passe`."""
        mentions = [part for part in self.label.parts if part.startswith("@")]
        names = ", ".join(part for part in self.label.parts if part not in mentions)
        return " ".join((f"!{names}: {self.text[1:].lstrip()}" if names else self.text, *mentions))

    @property
    def is_tight(self) -> bool:
        return self.text[1:2].isalnum()


def order_lines(text: str, vocabulary: Vocabulary | None = None) -> list[str]:
    """The lines that some game, with some fighters, would play or refuse, as `Order.typed` has them.

    A GM's own verb can look like prose, as `!En garde` does: `vocabulary` has those.
    """
    lexicon = lexicon_of(vocabulary) if vocabulary else lexicon_with()
    return [line.typed for line in _lines(text) if _may_be_order(line) or _is_own_order(line, lexicon)]


def certain_order_lines(text: str) -> list[str]:
    """Those that are orders or mistaken orders in any game, as typed from the `!` on."""
    lines = candidates(text, lexicon_with())
    return [line.text for line in lines if line.label.certainty is not Certainty.IF_A_NAME]


def candidates(text: str, lexicon: Lexicon) -> Iterator[Line]:
    return (
        line
        for line in _lines(text)
        if _is_own_order(line, lexicon) or (_is_order(line, lexicon) and _may_be_order(line))
    )


def colons(words: Words) -> list[int]:
    """Where the name of whoever acts could end, in `!Orque 1: attaque`."""
    return [index for index in range(1, len(words)) if ":" in words.gap(index) or "：" in words.gap(index)]


def opens_with_dice(text: str) -> bool:
    return bool(_DICE.match(text) or _SPACED_DICE.match(text))


def _lines(text: str) -> Iterator[Line]:
    for label, line in labelled_lines(text):
        words = Words.of(line[: 2 * MAX_LENGTH])
        if not words or not (_ONLY_DECORATION.fullmatch(words.gap(0)) or opens_with_dice(words.line[1:])):
            continue
        if label.certainty is Certainty.OPENS_LINE or label.says_order or not _LIST.search(words.line):
            yield Line(label, line, words)


def _is_own_order(line: Line, lexicon: Lexicon) -> bool:
    starts = (0, *colons(line.words)[:_MOST_COLONS])
    return any(lexicon.is_own(line.words[start:]) for start in starts) and _is_order(line, lexicon)


def _may_be_order(line: Line) -> bool:
    """Without knowing the game's own verbs."""
    lexicon, words = lexicon_with(), line.words
    if _is_order(line, lexicon):
        return True
    if lexicon.leading(words)[0] or (words.keys[0] in _NO_VERBS and not colons(words)):
        return False
    if line.is_tight:
        return True
    if _ends_an_exclamation(line) or _is_speech_tag(words, lexicon):
        return False
    return words.typed[0].islower() or not (_tells_a_story(words) or _exclaims(line))


def _is_order(line: Line, lexicon: Lexicon) -> bool:
    words = line.words
    if not line.is_tight and _ends_an_exclamation(line):
        return False
    if opens_with_dice(words.line[1:]):
        return True
    if line.is_tight:
        if lexicon.leading(words)[0] or lexicon.suggestion(words) or STORY_VERBS.leading(words)[0]:
            return True
        if not words.typed[0].isupper():
            return line.label.certainty is not Certainty.IF_TIGHT or not _is_speech_tag(words, lexicon)
    elif words.typed[0].islower():
        if _is_speech_tag(words, lexicon):
            return False
        is_participle = words[:1].typed.endswith(("é", "és"))
        if not is_participle and (lexicon.leading(words)[0] or not _opens_a_story(words)):
            return True
    if _opens_like_an_order(words, lexicon):
        return True
    for index in colons(words)[:_MOST_COLONS]:
        if not _tells_a_story(words[:index]) and _opens_like_an_order(words[index:], lexicon):
            return True
    if line.is_tight and words.keys[0] in _NO_VERBS and not colons(words):
        # `!Au secours` is prose, but `!Le Borgne passe` only lacks its colon.
        names_someone = any(lexicon.leading(words[index:])[0] for index in range(2, min(len(words), 5)))
        return names_someone and len(words) <= 8 and not _tells_a_story(words)
    # An unknown word tight against its `!` was meant as an order, unless a sentence follows.
    return line.is_tight and len(words) <= 8 and not _tells_a_story(words)


def _ends_an_exclamation(line: Line) -> bool:
    """Whether a `!` with a space after it belongs to what comes before."""
    if line.label.certainty is Certainty.ANNOUNCED:
        return _exclaims(line) and line.words.typed[0].isupper()
    return line.label.certainty is not Certainty.OPENS_LINE and line.text[1:2] != "("


def _exclaims(line: Line) -> bool:
    return line.text.rstrip(' \u00a0\u202f»”"').endswith(("!", "?", "…", "..."))


def _opens_a_story(words: Words) -> bool:
    return words.keys[0] in _NO_VERBS or _tells_a_story(words[:4])


def _is_speech_tag(words: Words, lexicon: Lexicon) -> bool:
    """What follows an exclamation in a dialogue: `! cria-t-elle`, `! s'exclama Beren`."""
    if _INVERSION.search(words[:5].typed):
        return True
    verb = "".join(words.past(_BEFORE_SPEECH_VERB).keys[:1])
    is_past = verb.endswith(("a", "ait", "aient", "erent")) and verb not in LINKS and not colons(words)
    return not lexicon.leading(words)[0] and (verb in SPEECH_VERBS or (is_past and words.typed[0].islower()))


def _opens_like_an_order(words: Words, lexicon: Lexicon) -> bool:
    """French sets a space before `!`, so a line break can leave one in front of any sentence."""
    meaning, length = lexicon.leading(words)
    if meaning is None:
        plain = words.typed[0].islower() or len(words) in (2, 3)
        return plain and not _tells_a_story(words) and bool(lexicon.suggestion(words))
    rest = Words.of(without_comment(words.after(length)))
    if not rest.past(FILLERS):
        return True
    is_participle = words[:length].typed.endswith(("é", "és")) and meaning.verb != Verb.ROLL
    if meaning.verb in BARE or is_participle:
        return False
    if meaning.verb in _COUNTED:
        return any(key.isdecimal() or key in _COUNTS for key in rest.keys)
    return meaning.verb in FREE or meaning.verb == Verb.RULE or not _tells_a_story(rest)


def _tells_a_story(words: Words) -> bool:
    return not _STORY_WORDS.isdisjoint(words.keys)
