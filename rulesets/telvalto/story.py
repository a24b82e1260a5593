"""Telvalto's events as the beats of a story."""

from collections.abc import Iterator, Sequence

from rulesets.common_events import Died
from rulesets.events import Event
from rulesets.people import Person
from rulesets.phrases import N_, Phrase
from rulesets.story import common
from rulesets.story.beats import Beat, Blow, Deed, Fate, Manner, Outcome, Sentence, points, toll
from rulesets.story.runs import Stress
from rulesets.telvalto import events

_SETTINGS = {
    events.Blow.CHARGE: Phrase("at a charge"),
    events.Blow.BEHIND: Phrase("from behind"),
    events.Blow.OPPORTUNITY: Phrase("seizing an opening"),
}
# The first of these that an attack holds is its outcome.
_OUTCOMES = {
    events.Fumbled: Outcome.FUMBLE,
    events.TurnedBack: Outcome.TURNED_BACK,
    events.CriticalHit: Outcome.CRITICAL,
    events.Hit: Outcome.WOUND,
    events.DefenceFumbled: Outcome.WOUND,
}
_FOR_THE_FOLD = (
    *_OUTCOMES,
    *(events.Missed, events.CriticalsCancelled, events.GripRolled),
    *(events.InitiativeRolled, events.InitiativeTied, events.AlreadyDown),
)


def narrate(action: Sequence[Event]) -> Iterator[Beat]:
    opener = action[0]
    # Nobody will tend the scars of a creature that has just been beaten.
    beaten = {each.who for each in action if isinstance(each, events.Defeated | Died)}
    if isinstance(opener, events.Attacked):
        yield _blow(opener, action)
    elif isinstance(opener, events.CoupDeGrace):
        paid = next(_loss(each.who, each.damage.total) for each in action if isinstance(each, events.Damaged))
        yield Deed(opener.who, opener.target, N_("{who} deals the **coup de grâce** to {target}"), toll=paid)
    if isinstance(opener, events.Attacked | events.CoupDeGrace):
        action = [each for each in action[1:] if not isinstance(each, events.Damaged)]
    for event in action:
        if not (isinstance(event, events.Mutilated | events.GravelyInjured) and event.who in beaten):
            yield from _beats_of(event)


def _blow(attack: events.Attacked, action: Sequence[Event]) -> Beat:
    kinds = set(map(type, action))
    if events.CriticalsCancelled in kinds:
        words = N_("{who} attacks flawlessly, and {target} **dodges** just as well.")
        return Sentence(words, who=attack.who, target=attack.target)
    outcome = next((_OUTCOMES[kind] for kind in _OUTCOMES if kind in kinds), None)
    damage = next((each for each in action if isinstance(each, events.Damaged)), None)
    if damage and not damage.damage.total and outcome is not Outcome.CRITICAL:
        outcome = Outcome.GRAZE if outcome is Outcome.WOUND else None
    return Blow(
        attack.who,
        attack.target,
        outcome or (Outcome.DODGE if attack.defence else Outcome.MISS),
        attack.weapon,
        Manner.SHOT if attack.blow is events.Blow.SHOT else Manner.MELEE,
        _loss(damage.who, damage.damage.total) if damage and outcome else "",
        _SETTINGS.get(attack.blow),
    )


def _loss(who: Person, lost: int) -> object:
    if not lost:
        return toll(who, [Phrase("no harm done")], in_figures=False)
    return toll(who, [points(-lost, Phrase("HP"))])


def _gain(who: Person, gained: int, *templates: str) -> Fate:
    """For a hidden sheet, the figure is the roll, which may be more than there was to regain."""
    regained = toll(who, [] if who.hidden else [points(gained, Phrase("HP"))])
    return Fate(who, *templates, stress=Stress.RELIEF, toll=regained)


def _beats_of(event: Event) -> Iterator[Beat]:
    match event:
        case events.Damaged(who, damage) | events.Harmed(who, damage):
            words = N_("is **wounded**{toll}") if damage.total else N_("comes to no harm")
            yield Fate(who, words, toll=_loss(who, damage.total))
        case events.Drained(who, damage):
            words = N_("**weakens**{toll}") if damage.total else N_("comes to no harm")
            yield Fate(who, words, toll=_loss(who, damage.total))
        case events.Defeated(who):
            yield common.fall(who)
        case events.ReachedZero(who):
            yield Fate(who, N_("**has no strength left**"))
        case events.Collapsed(who):
            yield Fate(who, N_("**falls unconscious**"), outcome=Outcome.FALL)
        case events.Mutilated(who, _, name):
            yield Fate(who, N_("is **maimed** ({name})"), name=name)
        case events.GravelyInjured(who):
            yield Fate(who, N_("takes a **grave injury**"))
        case events.Stunned(who):
            yield Fate(who, N_("is **stunned**"))
        case events.Tumbled(who):
            yield Fate(who, N_("rolls and stays up, off balance"))
        case events.BleedingStarted(who):
            yield Fate(who, N_("**starts to bleed**"))
        case events.BleedingWorsened(who):
            yield Fate(who, N_("**bleeds harder**"))
        case events.Bled(who, loss):
            yield Fate(
                who, N_("**loses blood**{toll}"), N_("keeps **bleeding**{toll}"), toll=_loss(who, loss.total)
            )
        case events.VigourRolled(who, roll, difficulty) if roll.total >= difficulty:
            yield Fate(who, N_("**shakes off the stun**"), stress=Stress.RELIEF)
        case events.VigourRolled(who):
            yield Fate(who, N_("is still **stunned**"))
        case events.Pinned(who):
            yield Fate(who, N_("is **pinned**"))
        case events.KnockedOut(who):
            yield Fate(who, N_("is **knocked out**"), outcome=Outcome.FALL)
        case events.Grappled(who, target):
            yield Deed(who, target, N_("{who} grapples with {target}"))
        case events.EscapeTried(who, holder):
            yield Fate(who, N_("struggles in {holder}'s grip"), holder=holder)
        case events.NoRunUp(who, target):
            yield Fate(who, N_("is too close to {target} to charge"), target=target)
        case events.Shoved(who, target):
            yield Deed(who, target, N_("{who} shoves {target}"))
        case _ if not isinstance(event, _FOR_THE_FOLD):
            yield from _recovery(event)


def _recovery(event: Event) -> Iterator[Beat]:
    match event:
        case events.FirstAidTried(who, patient, roll, difficulty):
            yield common.tending(who, patient, worked=roll.total >= difficulty)
        case events.BleedingEased(who, loss):
            yield Fate(who, N_("**bleeds less**") if loss else N_("**stops bleeding**"), stress=Stress.RELIEF)
        case events.Healed(who, _, gained) if gained:
            yield _gain(who, gained, N_("**regains some strength**{toll}"), N_("**recovers**{toll}"))
        case events.Healed(who):
            yield Fate(who, N_("gains nothing by it"))
        case events.Rested(who, _, gained) if gained:
            resting = N_("rests and **regains some strength**{toll}"), N_("**mends** a little{toll}")
            yield _gain(who, gained, *resting, N_("**recovers** with rest{toll}"))
        case events.Rested(who):
            yield Fate(who, N_("rests, and is no better for it"))
        case events.BledOvernight(who, loss):
            yield Fate(who, N_("**bleeds** through the night{toll}"), toll=_loss(who, loss.total))
        case _:
            yield from common.beats_of(event)
