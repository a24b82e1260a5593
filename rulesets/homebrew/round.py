"""Who plays when: everyone in a round, or one post after another."""

from operator import attrgetter

from rulesets.docket import Docket
from rulesets.homebrew import effects, events, turns, victory
from rulesets.homebrew.definition import Pace
from rulesets.homebrew.fighter import Battle, Fighter, Scene
from rulesets.homebrew.profile import profile_of
from rulesets.homebrew.rule import Referee
from rulesets.homebrew.system import Change, System
from rulesets.notation.limits import PastLimit
from rulesets.orders.keys import Verb
from rulesets.phrases import Mistake, Phrase

_SPEED = attrgetter("leads", "initiative")


def in_order(fight: Battle) -> list[Fighter]:
    """Those who have entered. Ties keep the order of the cast."""
    entered = [each for each in fight.fighters.values() if each.initiative is not None]
    return sorted(entered, key=_SPEED, reverse=True)


def whose_turn(fight: Battle) -> Fighter | None:
    """Post by post."""
    return min(
        (each for each in in_order(fight) if each.standing), key=lambda each: each.played, default=None
    )


def can_act(system: System, fighter: Fighter) -> bool:
    """Unless something blocks them that no rule could lift before their action."""
    if not (blocked := turns.blocking(system, fighter) if fighter.afflictions else ()):
        return True
    lifted = {each.key for each in system.effects_of_a_fight() if each.change is Change.LIFT}
    return {each.key for each in blocked} <= lifted


def begin(play: Scene, system: System, first: str | None) -> None:
    referee = Referee(play, system)
    for fighter in play.fighters.values():
        fighter.leads = fighter.side == first
        try:
            _roll_initiative(referee, fighter)
        except PastLimit as past:
            cause = Phrase(
                "{who}'s initiative cannot be rolled. {cause}", who=fighter.person, cause=past.phrase
            )
            raise Mistake(cause) from None
    _tell_order(play)


def open_round(play: Scene, system: System) -> None:
    if system.definition.pace is Pace.ROUND:
        _enter_round(play, system, play.fight.round)
    elif play.fight.round == 1:
        _enter_round(play, system, 1)


def play_round(play: Scene, system: System, docket: Docket) -> None:
    referee = Referee(play, system)
    if len(order := in_order(play.fight)) < len(play.fighters):
        _welcome(referee)
        order = in_order(play.fight)
    for key, stance in docket.stances.items():
        fighter, defence = play.fighters[key], system.defences.get(stance.option.partition(":")[2])
        if defence:
            fighter.defence = defence.key
            play.tell(events.DefenceChosen(fighter.person, defence.name))
            effects.settle(play, system, fighter)
    if system.definition.pace is Pace.POST:
        _play_posts(referee, docket)
        return
    for fighter in order:
        if fighter.standing and not victory.is_decided(play, system):
            turns.play_turn(referee, fighter, docket.orders.get(fighter.id, ()))
        fighter.played = play.fight.round
    victory.close_round(play, system, play.fight.round)


def _play_posts(referee: Referee, docket: Docket) -> None:
    """The turn that was awaited, then those that need no post or already have one: one each at most."""
    play, system, order = referee.play, referee.system, in_order(referee.play.fight)
    done: set[str] = set()
    for each in order:
        each.bonus_due = each.gm_modifier = each.bonus_due if each.gm_modifier is None else each.gm_modifier
    while not victory.is_decided(play, system):
        fighter = min(order, key=lambda each: each.played)
        if fighter.played >= fighter.round:
            victory.close_round(play, system, fighter.round)
            if not play.fight.over:
                play.tell(events.NewRound(fighter.round + 1))
                _enter_round(play, system, fighter.round + 1)
            continue
        if fighter.standing:
            is_awaited = not (fighter.tactic or fighter.long_action) and can_act(system, fighter)
            if fighter.id in done or (done and is_awaited and fighter.id not in docket.orders):
                break
            turns.play_turn(referee, fighter, docket.orders.get(fighter.id, ()))
            done.add(fighter.id)
            fighter.bonus_due = None
        fighter.played += 1
    for key, (first, *_) in docket.orders.items():
        fighter = play.fighters[key]
        if key in done or not fighter.standing or victory.is_decided(play, system):
            continue
        # A contested flight takes a turn, or it could be tried at everyone else's.
        is_free = first.verb == Verb.YIELD or (first.verb == Verb.FLEE and not system.flight)
        if is_free and not turns.blocking(system, fighter):
            turns.leave(referee, fighter, first)
        else:
            play.tell(events.TooEarly(fighter.person, first.typed))


def _enter_round(play: Scene, system: System, number: int) -> None:
    for fighter in play.fighters.values():
        fighter.round = number
        if system.victory.out or profile_of(system, fighter.stats).moving:
            effects.settle(play, system, fighter)


def _welcome(referee: Referee) -> None:
    play, system = referee.play, referee.system
    newcomers = [each for each in play.fighters.values() if not each.in_a_fight]
    number = max(max(each.round for each in play.fighters.values()), 1)
    awaited = whose_turn(play.fight) if system.definition.pace is Pace.POST else None
    leading = {each.side for each in play.fighters.values() if each.leads}
    for fighter in newcomers:
        fighter.leads, fighter.played = fighter.side in leading, number - 1
        try:
            _roll_initiative(referee, fighter)
        except PastLimit as past:
            referee.hold(fighter, past, None)
        fighter.round = number
        effects.settle(play, system, fighter)
    if awaited:  # Nobody takes the turn that was announced.
        order = in_order(play.fight)
        for fighter in newcomers:
            fighter.played = awaited.played + (order.index(fighter) < order.index(awaited))
    _tell_order(play)


def _roll_initiative(referee: Referee, fighter: Fighter) -> None:
    fighter.initiative = 0
    if node := referee.system.initiative:
        referee.play.dice.during("", 0)
        value, working = referee.worked(
            referee.reckoning(fighter, fighter, "initiative"), node, fighter, fighter
        )
        fighter.initiative = int(value) if value.denominator == 1 else value
        # With no dice, the figure is a stat.
        if working.dice or not fighter.person.hidden:
            referee.play.tell(events.InitiativeRolled(fighter.person, working))


def _tell_order(play: Scene) -> None:
    play.tell(events.TurnOrder(tuple(each.person.name for each in in_order(play.fight))))
