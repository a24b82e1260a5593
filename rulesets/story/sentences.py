"""Words the beats of one action, with another turn of phrase each time."""

from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import takewhile

from rulesets.people import Person
from rulesets.phrases import Phrase
from rulesets.story import blows
from rulesets.story.beats import FAILED, LANDED, Beat, Blow, Deed, Fate, Lead, Sentence, Shared
from rulesets.story.own_sentences import OwnSentence, texts_for
from rulesets.story.runs import Line, Stress, capitalised, joined
from rulesets.story.voice import StoryVoice
from rulesets.text.own_words import own_sentence


class Sentences:
    def __init__(self, voice: StoryVoice, seed: str, own: Sequence[OwnSentence]) -> None:
        self._voice, self._seed, self._own = voice, seed, own
        self._uses: Counter[tuple[str, ...]] = Counter()

    def pick(self, templates: Sequence[str]) -> str:
        """The seed gives the first, and the others follow in turn."""
        key = tuple(templates)
        first = int.from_bytes(sha256(f"{self._seed}:{key[0]}".encode(errors="replace")).digest()[:4])
        self._uses[key] += 1
        return key[(first + self._uses[key]) % len(key)]

    def has_own(self, blow: Blow) -> bool:
        return bool(texts_for(self._own, blow.outcome, blow.means))

    def line(self, beats: Sequence[Beat]) -> Line:
        lines, follows_a_lead = [], False
        for beat, phrase, stress in self._phrases(list(beats)):
            line = self._voice.line(phrase, stress)
            lines.append(line if follows_a_lead else capitalised(line))
            follows_a_lead = isinstance(beat, Lead)
        return joined(lines)

    def _phrases(self, beats: list[Beat]) -> Iterator[tuple[Beat, Phrase, Stress]]:
        while beats:
            match beat := beats.pop(0):
                case Blow():
                    stress = Stress.STRONG if beat.outcome in FAILED else Stress.HARM
                    yield beat, self._blow(beat, beats), stress
                case Fate() if beat.outcome and (texts := texts_for(self._own, beat.outcome)):
                    yield beat, own_sentence(self.pick(texts), who=beat.who), beat.stress
                case Fate():
                    fates = [beat, *self._taken_fates(beats, beat.who)]
                    phrase = Phrase("{who} {fates}.", who=beat.who, fates=list(map(self._one_of, fates)))
                    yield beat, phrase, fates[-1].stress
                case Deed():
                    phrase, fates = self._followed(self._one_of(beat), beat.toll, beat.target, beats)
                    yield beat, phrase, fates[-1].stress if fates else beat.stress
                case Sentence():
                    yield beat, self._one_of(beat), beat.stress
                case Shared():
                    yield beat, Phrase(beat.template, who=[beat.who], n=1, target=beat.target), Stress.STRONG
                case Lead():
                    yield beat, beat.words, Stress.STRONG
                case _:
                    yield beat, beat, Stress.STRONG

    def _one_of(self, sentence: Sentence) -> Phrase:
        return Phrase(self.pick(sentence.templates), **sentence.values)

    def _taken_fates(self, beats: list[Beat], who: Person) -> list[Fate]:
        """Those of this person that come next, and that the GM has no sentence for."""

        def joins(beat: Beat) -> bool:
            if not isinstance(beat, Fate) or beat.who != who:
                return False
            return not (beat.outcome and texts_for(self._own, beat.outcome))

        fates = [beat for beat in takewhile(joins, beats) if isinstance(beat, Fate)]
        del beats[: len(fates)]
        return fates

    def _blow(self, blow: Blow, rest: list[Beat]) -> Phrase:
        values: dict[str, object] = {"who": blow.who, "target": blow.target}
        if blow.means:
            values |= {"weapon": blow.means, "name": blow.means.name}
        if texts := texts_for(self._own, blow.outcome, blow.means):
            return own_sentence(self.pick(texts), toll=blow.toll, **values)
        deed = Phrase(self.pick(blows.templates(blow)), **values)
        if blow.setting and blow.outcome in LANDED:
            deed = Phrase("{setting}, {deed}", setting=blow.setting, deed=deed)
        return self._followed(deed, blow.toll, blow.target, rest if blow.outcome in LANDED else [])[0]

    def _followed(
        self, deed: Phrase, toll: object, target: Person, rest: list[Beat]
    ) -> tuple[Phrase, list[Fate]]:
        if fates := self._taken_fates(rest, target):
            told = list(map(self._one_of, fates))
            return Phrase("{deed}{toll}, who {fates}.", deed=deed, toll=toll, fates=told), fates
        return Phrase("{deed}{toll}.", deed=deed, toll=toll), []
