"""The events of a board's own game as the beats of a story. The GM's own sentences always come first."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rulesets.common_events import Hurt
from rulesets.events import Event
from rulesets.homebrew import events
from rulesets.people import Person, Thing
from rulesets.phrases import N_, Phrase
from rulesets.story import common
from rulesets.story.beats import FAILED, Beat, Blow, Deed, Fate, Manner, Outcome, Shared, points, toll
from rulesets.story.runs import Figure, Need, Stress
from rulesets.text.spelling import fold

# An action or an outcome with one of these names is told in the narrator's own words.
_MANNERS = {
    **dict.fromkeys(("attaque", "attaquer", "attack", "frappe", "frapper", "strike", "coup"), Manner.MELEE),
    **dict.fromkeys(("tir", "tire", "tirer", "shot", "shoot"), Manner.SHOT),
}
_OUTCOMES = {
    name: outcome
    for outcome, names in {
        Outcome.WOUND: "touche, coup, reussite, reussi, succes, hit, hits, success",
        Outcome.CRITICAL: "critique, coup critique, reussite critique, critical, critical hit, crit",
        Outcome.MISS: "rate, manque, echec, miss, misses, missed, failure",
        Outcome.DODGE: "esquive, dodge, dodged",
        Outcome.PARRY: "pare, parade, parry, parried",
    }.items()
    for name in names.split(", ")
}
_LOSSES = (events.GaugeLost, events.Overflowed)
_CHANGES = (events.GaugeLost, events.GaugeGained, events.AfflictionGiven, events.AfflictionEnded)
_FOR_THE_FOLD = (
    *(events.InitiativeRolled, events.AmountGiven, events.Paid, events.NamedRoll, events.Overflowed),
    *(events.TurnBegan, events.NightFell),
)


def narrate(action: Sequence[Event]) -> Iterator[Beat]:
    opener, *rest = action
    cause = ""
    match opener:
        case events.Acted(target=Person() as target) if blow := _blow(opener, target, rest):
            yield blow
            rest = [each for each in rest if not _is_in_the_blow(each, target)]
        case events.Acted():
            yield _deed(opener, rest)
        case events.Reached(target):
            yield from _reached(target, rest)
        case events.TurnBegan() if all(isinstance(each, events.GaugeGained) or each.silent for each in rest):
            return
        case events.AfflictionActs() if _opens_with_a_gauge(rest):
            cause = opener.name
        case _:
            rest.insert(0, opener)
    said = set()
    for event in rest:
        if not isinstance(event, _CHANGES):
            yield from _beats_of(event)
        elif (type(event), event.who) not in said:
            said.add((type(event), event.who))
            yield from _changes(event, rest, cause)


def _opens_with_a_gauge(rest: Sequence[Event]) -> bool:
    told = (each for each in rest if not isinstance(each, _FOR_THE_FOLD))
    return isinstance(next(told, None), events.GaugeLost | events.GaugeGained)


def _came_out(rest: Sequence[Event]) -> events.CameOut | None:
    return next((each for each in rest if isinstance(each, events.CameOut)), None)


def _blow(deed: events.Acted, target: Person, rest: Sequence[Event]) -> Blow | None:
    """None unless it is plainly a blow that lands or fails."""
    came_out, losses = _came_out(rest), _losses(target, rest)
    outcome = _OUTCOMES.get(fold(came_out.outcome)) if came_out else Outcome.WOUND if +losses else None
    has_own_words = deed.sentence or any(getattr(each, "sentence", "") for each in rest)
    if not deed.hostile or has_own_words or outcome is None or (outcome in FAILED) == bool(losses):
        return None
    if outcome is Outcome.WOUND and not any(isinstance(each, Hurt) and each.who == target for each in rest):
        outcome = Outcome.GRAZE
    paid = toll(target, [points(-amount, gauge) for gauge, amount in (+losses).items()])
    if losses and not paid:
        paid = toll(target, [Phrase("no harm done")], in_figures=False)
    if manner := _MANNERS.get(fold(deed.action)):
        return Blow(deed.who, target, outcome, None, manner, paid, action=deed.action)
    return Blow(deed.who, target, outcome, Thing(deed.action), Manner.TECHNIQUE, paid)


def _is_in_the_blow(event: Event, target: Person) -> bool:
    return isinstance(event, events.CameOut) or (isinstance(event, _LOSSES) and event.who == target)


def _losses(who: Person, told: Sequence[Event]) -> Counter[str]:
    """By gauge. What one could not take is counted on the next."""
    losses: Counter[str] = Counter()
    for event in told:
        if isinstance(event, events.GaugeLost) and event.who == who:
            losses[event.gauge] += int(event.working.total)
        elif isinstance(event, events.Overflowed) and event.who == who:
            losses[event.gauge] -= event.amount
            losses[event.next] += event.amount
    return losses


def _gains(who: Person, told: Sequence[Event]) -> Counter[str]:
    gains: Counter[str] = Counter()
    for event in told:
        if isinstance(event, events.GaugeGained) and event.who == who:
            gains[event.gauge] += int(event.working.total) if event.kept is None else event.kept
    return gains


def _deed(deed: events.Acted, rest: list[Event]) -> Beat:
    """It takes from `rest` the outcome that it tells."""
    target = None if deed.target == deed.who else deed.target
    if deed.sentence:
        return deed.words()
    if not target:
        doing = N_("{who} uses “{action}”")
    elif deed.hostile and fold(deed.action) in _MANNERS:
        doing = N_("{who} attacks {target}")
    elif deed.hostile:
        doing = N_("{who} uses “{action}” against {target}")
    else:
        doing = N_("{who} uses “{action}” on {target}")
    if (came_out := _came_out(rest)) and not came_out.sentence:
        rest.remove(came_out)
        done = Phrase(doing, who=deed.who, action=deed.action, target=target)
        return Phrase("{deed}: **{outcome}**.", deed=done, outcome=came_out.outcome)
    if target:
        return Deed(deed.who, target, doing, action=deed.action)
    return Fate(deed.who, N_("uses “{action}”"), action=deed.action)


def _reached(target: Person, rest: list[Event]) -> Iterator[Beat]:
    if (came_out := _came_out(rest)) and not came_out.sentence:
        rest.remove(came_out)
        yield Phrase("For {target}: **{outcome}**.", target=target, outcome=came_out.outcome)
    elif not any(isinstance(each, _CHANGES) and each.who == target for each in rest):
        yield Phrase("For {target}:", target=target)


def _changes(first: Event, told: Sequence[Event], cause: str) -> Iterator[Beat]:
    """All those of one kind that befall one fighter."""
    why = Phrase(" ({parts:,})", parts=[cause]) if cause else ""
    match first:
        case events.GaugeLost(who) if losses := +_losses(who, told):
            amounts = _amounts(losses, Need.HIDDEN_TOLL if who.hidden else Need.TOLL)
            yield Fate(who, N_("**loses {amounts}**{why}"), amounts=amounts, why=why)
        case events.GaugeLost(who):
            yield Fate(who, N_("loses nothing"))
        case events.GaugeGained(who) if gains := +_gains(who, told):
            words = N_("**gains {amounts}**{why}")
            # A hidden sheet's maximum may have stopped it short.
            amounts = _amounts(gains, Need.ASIDE if who.hidden else Need.TOLL)
            yield Fate(who, words, stress=Stress.RELIEF, amounts=amounts, why=why)
        case events.AfflictionGiven(who):
            names = _names(first, told, N_("“**{name}**”"))
            yield Fate(
                who,
                N_("gains the {n:condition|conditions} {names}"),
                stress=Stress.STRONG,
                names=names,
                n=len(names),
            )
        case events.AfflictionEnded(who):
            names = _names(first, told, N_("“{name}”"))
            yield Fate(who, N_("loses the {n:condition|conditions} {names}"), names=names, n=len(names))


def _amounts(by_gauge: Counter[str], need: Need) -> list[Phrase]:
    some = Phrase("some")
    return [
        Phrase("{amount} {gauge}", amount=Figure(amount, need, some), gauge=gauge)
        for gauge, amount in by_gauge.items()
    ]


def _names(
    first: events.AfflictionGiven | events.AfflictionEnded, told: Sequence[Event], template: str
) -> list[Phrase]:
    alike = (each.name for each in told if isinstance(each, type(first)) and each.who == first.who)
    return [Phrase(template, name=name) for name in dict.fromkeys(alike)]


def _beats_of(event: Event) -> Iterator[Beat]:
    match event:
        case events.CameOut(sentence=""):
            yield Phrase("**{outcome}**.", outcome=event.outcome)
        case events.AfflictionActs(who, name):
            yield Fate(who, N_("feels the effects of “{name}”"), name=name)
        case events.DaySpent(who, active):
            yield Fate(who, N_("has had an active day") if active else N_("rests"))
        case events.Pursued(who, pursuer):
            yield common.chase(who, pursuer, caught=event.caught)
        case events.Felled(who):
            yield common.fall(who)
        case events.Risen(who):
            yield Fate(who, N_("**can fight again**"), stress=Stress.RELIEF)
        case events.TurnPassed(who):
            yield Shared(N_("{who} {n:passes|pass}."), who)
        case _ if not isinstance(event, _FOR_THE_FOLD):
            yield from common.beats_of(event)
