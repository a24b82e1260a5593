"""The beats of the events that all games share."""

from collections.abc import Iterable, Iterator

from rulesets import common_events as events
from rulesets.events import Event
from rulesets.people import Person
from rulesets.phrases import N_, Phrase, Term
from rulesets.story.beats import Beat, Deed, Fate, Lead, Outcome, Sentence, Shared, spelled
from rulesets.story.runs import Stress


def narrate(action: Iterable[Event]) -> Iterator[Beat]:
    for event in action:
        yield from beats_of(event)


def beats_of(event: Event) -> Iterator[Beat]:
    """An event that is not known here is told in its own words."""
    match event:
        case events.RoundOpened() | events.OutcomeChanged():
            yield Lead(event.words(), isinstance(event, events.RoundOpened))
        case events.Passed(who):
            yield Shared(N_("{who} {n:stays|stay} on guard."), who)
        case events.OrderDropped(who):
            yield from out_of_actions(who)
        case events.OrderMoot(who) | events.Retargeted(who) if who.hidden:
            return
        case events.OrderMoot(who):
            yield Fate(who, N_("drops an action that no longer applies"))
        case events.Retargeted(who, fallen, target):
            words = N_("with {fallen} out of the fight, {who} turns on {target}.")
            yield Sentence(words, who=who, fallen=fallen, target=target)
        case events.Advanced(who, target):
            yield Shared(N_("{who} {n:closes|close} on {target}."), who, target, leads_to_a_blow=True)
        case events.Retreated(who):
            yield Shared(N_("{who} {n:falls|fall} back."), who)
        case events.OutOfReach(who, target):
            yield Shared(N_("{who} {n:is|are} too far from {target}."), who, target)
        case events.Chased(who, pursuer):
            yield chase(who, pursuer, caught=event.caught)
        case events.Fled(who):
            fleeing = (N_("**flees**"), N_("**takes flight**"))
            yield Fate(who, *fleeing, stress=Stress.STRONG, outcome=Outcome.FLIGHT)
        case events.Yielded(who):
            yield Fate(who, N_("**gives up the fight**"), stress=Stress.STRONG)
        case events.WeaponLost(who, weapon):
            yield Fate(who, N_("**drops** {who:his|her|their} {weapon}"), weapon=weapon)
        case events.Fell(who):
            yield Fate(who, N_("**falls to the ground**"))
        case events.Seized(who):
            yield Fate(who, N_("is **held fast**"))
        case events.BrokeFree(who):
            yield Fate(who, N_("**breaks free**"), stress=Stress.RELIEF)
        case events.Resisted(who):
            yield Fate(who, N_("stands firm"), N_("does not give way"))
        case events.Died(who):
            yield death(who)
        case events.Dying(who):
            yield Sentence(
                N_("{who} is **dying**: the GM will say what comes of it."), stress=Stress.HARM, who=who
            )
        case events.Invoked() if event.others:
            yield event.words()
        case events.StatusEffectGained(who, name, int(rounds)):
            words = N_("is under “{name}” for {n} {rounds:round|rounds}")
            yield Fate(who, words, name=name, n=spelled(rounds), rounds=rounds)
        case events.StatusEffectGained(who, name):
            yield Fate(who, N_("is under “{name}”"), name=name)
        case events.PowerPaid(who):
            yield Fate(who, N_("pays dearly for it"))
        case events.TollTaken(who, name):
            yield Fate(who, N_("suffers from being “{name}”"), name=name)
        case events.PowerResisted(who) if event.resists:
            yield Fate(who, N_("**resists**"), stress=Stress.STRONG)
        case events.PowerResisted():
            return
        case events.ConditionImposed(who, condition) if event.aside:
            words = N_("is now **{condition}**{aside}")
            yield Fate(who, words, stress=Stress.STRONG, condition=condition, aside=event.aside)
        case events.Invoked(who, name, Person() as target) if target != who:
            yield Deed(who, target, N_("{who} uses “{name}” on {target}"), name=name)
        case events.Invoked(who, name):
            yield Fate(who, N_("uses “{name}”"), name=name)
        case events.Tested(who, roll, difficulty):
            yield attempt(roll.total >= difficulty)
        case events.HealthDecreed():
            yield Phrase("By the GM's word{why}:", why=event.why)
        case events.ConditionImposed(who, condition):
            yield Fate(who, N_("is now **{condition}**"), stress=Stress.STRONG, condition=condition)
        case events.ConditionLifted(who, condition):
            yield Fate(who, N_("is no longer {condition}"), condition=condition)
        case events.WoundsAmended(who, hurt, amount):
            words = N_("more harm for {who} ({hurt}).") if amount > 0 else N_("less harm for {who} ({hurt}).")
            yield Sentence(words, who=who, hurt=Term(hurt))
        case events.FirstBloodDrawn(who):
            yield Sentence(N_("**First blood**: {who} concedes."), who=who)
        case _ if not event.silent:
            yield event.words()


def out_of_actions(who: Person) -> Iterator[Beat]:
    """A player wants to know why an order came to nothing. Nobody misses a creature's."""
    if not who.hidden:
        yield Shared(N_("{who} {n:has|have} no time to do more."), who)


def chase(who: Person, pursuer: Person, *, caught: bool) -> Beat:
    if caught:
        return Sentence(N_("{who} tries to flee, but {pursuer} **bars the way**."), who=who, pursuer=pursuer)
    return Fate(who, N_("outruns {pursuer}"), pursuer=pursuer)


def attempt(passed: bool) -> Beat:
    if passed:
        return Sentence(N_("The attempt **succeeds**."), N_("It is a **success**."), stress=Stress.RELIEF)
    return Sentence(N_("The attempt **fails**."), N_("It is a **failure**."))


def fall(who: Person) -> Fate:
    ways = (N_("**goes down**, out of the fight"), N_("is put **out of the fight**"), N_("**drops**, beaten"))
    return Fate(who, *ways, outcome=Outcome.FALL)


def death(who: Person) -> Fate:
    return Fate(who, N_("**dies**"), N_("**does not survive**"), outcome=Outcome.DEATH)


def tending(who: Person, patient: Person, *, worked: bool) -> Beat:
    if who == patient:
        return Fate(
            who,
            N_("tends {who:his|her|their} own wounds")
            if worked
            else N_("tries to tend {who:his|her|their} own wounds, **in vain**"),
            stress=Stress.RELIEF if worked else Stress.STRONG,
        )
    if worked:
        return Deed(who, patient, N_("{who} tends {target}"), N_("{who} sees to {target}"))
    return Phrase("{who} tries to tend {patient}, **in vain**.", who=who, patient=patient)
