"""A made-up round in a campaign's own game, to show how its reports will look."""

from datetime import timedelta

from django.utils import timezone

from campaign.models import Campaign
from combat.models import Encounter, Round
from forumsync.messages import Block, Message
from forumsync.spans import Line, Span
from referee.words import awaited, reports
from referee.words.wording import Wording
from rulesets import engine, storage
from rulesets.combat.takes import Take, play_take
from rulesets.common_events import Hurt
from rulesets.fight import Entrant, Tactic
from rulesets.people import Gender, Person, Thing
from rulesets.phrases import Phrase
from rulesets.story import beats
from rulesets.story.own_sentences import OwnSentence
from rulesets.story.sentences import Sentences

_HEROES = (Person("sample-1", "Aldric", Gender.MASCULINE), Person("sample-2", "Sylve", Gender.FEMININE))
_SEEDS = [f"{number:064x}" for number in range(1, 9)]


def sample_report(campaign: Campaign) -> Message:
    """Nothing of it is saved, so `campaign` may hold settings that are only being tried."""
    words = Wording(campaign)
    round_ = _sample_round(words)
    following = Round(deadline_at=timezone.now().replace(minute=0) + timedelta(days=3))
    names = [Line([Span(f"@{each.name}", bold=True)]) for each in _HEROES]
    call = awaited.calling(words, names, following) if words.tells_stories and not round_.end.over else ""
    return words.framed(*reports.round_blocks(words, round_, call))


def sample_sentence(words: Wording, sentence: OwnSentence) -> Block:
    hero, foe = _HEROES[0], _foes(words)[0]
    beat: beats.Beat = beats.Fate(foe, outcome=sentence.outcome)
    if sentence.outcome in beats.OF_A_BLOW:
        weapon = Thing(sentence.weapon or words.say("sword"))
        toll = (
            "" if sentence.outcome in beats.FAILED else beats.toll(foe, [Phrase.verbatim(words.say("−4 HP"))])
        )
        beat = beats.Blow(hero, foe, sentence.outcome, weapon, toll=toll)
    return words.palette.block([Sentences(words.narrator.voice, "", [sentence]).line([beat])])


def _foes(words: Wording) -> list[Person]:
    names = words.say("Goblin"), words.say("Ogre")
    return [Person(f"sample-{name}", str(name), Gender.MASCULINE, hidden=True) for name in names]


def _sample_round(words: Wording) -> Round:
    """Of a few, the one in which the most blows land."""
    campaign = words.campaign
    game, rules = campaign.game, campaign.rules
    sides = {str(words.say("Heroes")): _HEROES, str(words.say("Raiders")): _foes(words)}
    entrants = [
        Entrant(person, game.plain_sheet(rules), side, npc=person.hidden, tactic=Tactic.NEAREST)
        for side, people in sides.items()
        for person in people
    ]
    start = play_take(game, Take(0, 1, engine.gather(game, rules, entrants)), _SEEDS[0])[0].fight
    outcomes = (play_take(game, Take(1, 1, start), seed)[0] for seed in _SEEDS)
    outcome = max(outcomes, key=lambda each: min(sum(isinstance(event, Hurt) for event in each.events), 3))
    return Round(
        encounter=Encounter(
            campaign=campaign, name=words.say("The ambush at the Old Bridge"), seed=_SEEDS[0]
        ),
        number=1,
        stored_start=storage.dump_fight(game, start),
        stored_end=storage.dump_fight(game, outcome.fight),
        stored_events=storage.dump_events(outcome.events, game),
    )
