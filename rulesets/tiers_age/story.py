"""Tiers Age's events as the beats of a story."""

from collections.abc import Iterator, Sequence

from rulesets.events import Event
from rulesets.orders.keys import Option, Verb
from rulesets.phrases import N_, Phrase
from rulesets.story import common
from rulesets.story.beats import Beat, Blow, Deed, Fate, Lead, Manner, Outcome, Shared, spelled, toll
from rulesets.story.runs import Stress
from rulesets.tiers_age import action_events, blow_events, care_events
from rulesets.tiers_age.boxes import Marks, Row
from rulesets.tiers_age.equipment import Kind

_MANNERS = {Kind.MELEE: Manner.MELEE, Kind.THROWN: Manner.THROW, Kind.MISSILE: Manner.SHOT}
_PLACES: dict[str, Phrase] = {
    Option.HEAD: Phrase("to the head"),
    Option.HEART: Phrase("to the heart"),
    Option.ARM: Phrase("to the arm"),
    Option.LEG: Phrase("to the leg"),
}
_BOXES = {
    Row.FATIGUE: (N_("a point of fatigue"), N_("{n} points of fatigue")),
    Row.LIGHT: (N_("a light wound"), N_("{n} light wounds")),
    Row.GRAVE: (N_("a grave wound"), N_("{n} grave wounds")),
}
_FALTERINGS = {
    Row.FATIGUE: N_("is **worn out**, and will not attack this round"),
    Row.LIGHT: N_("is **overcome by pain**, and can neither act nor defend this round"),
    Row.GRAVE: N_("**passes out** from {who:his|her|their} wounds"),
}
_MOVES = {
    Verb.SHOVE: N_("{who} tries to throw down {target}"),
    Verb.DISARM: N_("{who} tries to disarm {target}"),
    Verb.GRAPPLE: N_("{who} tries to seize {target}"),
}
_FOR_THE_FOLD = (
    *(blow_events.Missed, blow_events.Undefended, blow_events.Defended, blow_events.Repelled),
    *(blow_events.Landed, blow_events.Damaged, blow_events.Endured, blow_events.WoundsDoubled),
    *(action_events.MoraleTested, action_events.PassBegan, action_events.BuildsCompared),
    care_events.HealingRolled,
)


def boxes_in_words(marks: Marks) -> list[Phrase]:
    return [Phrase(_BOXES[row][marks[row] > 1], n=spelled(marks[row])) for row in Row if marks.get(row)]


def narrate(action: Sequence[Event]) -> Iterator[Beat]:
    opener = action[0]
    if isinstance(opener, blow_events.Attacked):
        yield _blow(opener, action)
        told = (blow_events.Ticked, blow_events.AlreadyFalling)
        action = [each for each in action[1:] if not isinstance(each, told)]
    for event in action:
        if not isinstance(event, _FOR_THE_FOLD):
            yield from _beats_of(event)


def _blow(attack: blow_events.Attacked, action: Sequence[Event]) -> Beat:
    outcome, marks = Outcome.MISS, Marks()
    for event in action:
        match event:
            case blow_events.AlreadyFalling(target):
                return Phrase(
                    "{who} strikes at {target}, who is already falling.", who=attack.who, target=target
                )
            case blow_events.Defended(by_parrying=by_parrying):
                outcome = Outcome.PARRY if by_parrying else Outcome.DODGE
            case blow_events.Landed(wounds=wounds):
                outcome = Outcome.CRITICAL if wounds > 1 else Outcome.WOUND
            case blow_events.Ticked():
                marks = event.marks
    if outcome is Outcome.WOUND and list(marks) == [Row.FATIGUE]:
        outcome = Outcome.GRAZE
    cost = boxes_in_words(marks)
    if cost and attack.place:
        cost = [_PLACES[attack.place], *cost]
    paid = toll(attack.target, cost, in_figures=False)
    return Blow(attack.who, attack.target, outcome, attack.weapon, _MANNERS[attack.style], paid)


def _beats_of(event: Event) -> Iterator[Beat]:
    match event:
        case blow_events.Outplayed(who):
            yield Fate(who, N_("is left **off balance**"))
        case blow_events.Ticked(who, marks):
            yield Fate(who, N_("takes **{boxes}**"), boxes=boxes_in_words(marks))
        case blow_events.Slain(who):
            yield common.death(who)
        case action_events.Faltered(who, row) if who.hidden and row is not Row.GRAVE:
            return  # Their health says so.
        case action_events.Faltered(who, row):
            yield Fate(who, _FALTERINGS[row], outcome=Outcome.FALL if row is Row.GRAVE else None)
        case action_events.LostHeart(who):
            yield Fate(who, N_("**gives up the fight**"), N_("**stops fighting**"), stress=Stress.STRONG)
        case action_events.ActsAllTheSame():
            yield Lead(Phrase("In the same instant:"))
        case action_events.TooTired(who):
            yield Shared(N_("worn out, {who} {n:stays|stay} on the defensive."), who)
        case action_events.DefendedInstead(who) if not who.hidden:
            yield Shared(N_("having had to defend, {who} {n:has|have} no action left."), who)
        case action_events.DefendedInstead(who) | action_events.OrderCutShort(who):
            yield from common.out_of_actions(who)
        case action_events.TooSlow(who) | action_events.UnableTo(who):
            yield Shared(N_("{who} cannot act this round."), who)
        case action_events.HeldBack(who):
            yield Fate(who, N_("is held, and can only try to break free"))
        case action_events.Threatened(who, target):
            yield Deed(who, target, N_("{who} tries to intimidate {target}"))
        case action_events.Cowed(who):
            yield Fate(who, N_("is **intimidated**"))
        case action_events.Wrestled(who, target, move, roll, difficulty) if roll.total >= difficulty:
            yield Deed(who, target, _MOVES[move])
        case action_events.Wrestled(who, target, move):
            yield Phrase("{deed}, in vain.", deed=Phrase(_MOVES[move], who=who, target=target))
        case action_events.CameToMeet(who, target):
            yield Shared(N_("{who} {n:moves|move} to meet {target}."), who, target, leads_to_a_blow=True)
        case action_events.StillReloading(who, weapon):
            yield Fate(who, N_("is reloading {who:his|her|their} {weapon}"), weapon=weapon)
        case _:
            yield from _recovery(event)


def _recovery(event: Event) -> Iterator[Beat]:
    match event:
        case care_events.CareTried(who, patient, _, roll, difficulty):
            yield common.tending(who, patient, worked=roll.total >= difficulty)
        case care_events.Cleared(who, marks) if marks:
            yield Fate(
                who, N_("**recovers** from {boxes}"), stress=Stress.RELIEF, boxes=boxes_in_words(marks)
            )
        case care_events.CameRound(who):
            yield Fate(who, N_("**comes round**"), stress=Stress.RELIEF)
        case care_events.DayEnded(who, False, roll, difficulty) if roll.total >= difficulty:
            yield Fate(who, N_("rests"), N_("spends the day at rest"))
        case care_events.DayEnded(who, False):
            yield Fate(who, N_("rests, and is no better for it"), N_("rests, with no change so far"))
        case care_events.DayEnded(who, True, roll, difficulty) if roll.total >= difficulty:
            yield Fate(who, N_("gets through an active day"), N_("holds up all day"))
        case care_events.DayEnded(who):
            yield Fate(who, N_("pays for an active day"))
        case _:
            yield from common.beats_of(event)
