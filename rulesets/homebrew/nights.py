"""A night, and what can be done between fights."""

from fractions import Fraction

from rulesets import rulings
from rulesets.dice import Dice
from rulesets.fight import Fight
from rulesets.forecast import Sampled
from rulesets.homebrew import actions, effects, events, state
from rulesets.homebrew.chances import ways
from rulesets.homebrew.events import Obstacle
from rulesets.homebrew.fighter import Fighter, Scene
from rulesets.homebrew.reckoning import maximum
from rulesets.homebrew.rule import Referee
from rulesets.homebrew.sheet import Rules, Sheet
from rulesets.homebrew.system import Change, System
from rulesets.orders.model import Order
from rulesets.play import Play
from rulesets.ruleset import AnyRuleset

MOST_WAYS = 120
_SAMPLES = 100


def spend_night(play: Scene, system: System, sleeper: Fighter, *, active: bool) -> None:
    """Of someone who is well and stays so, it tells nothing: the bot would post about them every night."""
    told, levels = len(play.events), sleeper.levels
    is_well = not sleeper.afflictions and all(
        levels[key] == maximum(system, sleeper, gauge) for key, gauge in system.gauges.items() if gauge.wound
    )
    _play_night(play, system, sleeper, active=active)
    is_news = any(isinstance(each, events.RuleFailed | events.FaceShown) for each in play.events[told:])
    if is_well and not (is_news or sleeper.afflictions or sleeper.levels != levels):
        del play.events[told:]


def _play_night(play: Scene, system: System, sleeper: Fighter, *, active: bool) -> None:
    referee = Referee(play, system)
    play.dice.during(sleeper.id, 0)
    told = len(play.events)
    for each in sleeper.afflictions:
        if each.turns and each.key in system.afflictions:
            effects.lift(play, system, sleeper, each.key)
    if len(play.events) > told:
        play.events.insert(told, events.NightFell(sleeper.person))
    for each in sleeper.afflictions:
        if (affliction := system.afflictions.get(each.key)) and sleeper.lasting(each.key):
            heading = events.AfflictionActs(sleeper.person, affliction.name)
            referee.under(heading, affliction.each_night, sleeper, "night")
    told = len(play.events)
    if rule := system.active if active else system.rest:
        referee.run(rule, sleeper, sleeper, "night")
    if not active:
        effects.wear(play, system, sleeper, referee.fresh.get(sleeper.id, set()), days=True)
    if len(play.events) > told:
        play.events.insert(told, events.DaySpent(sleeper.person, active))


def night_odds(game: AnyRuleset, rules: Rules, sheet: Sheet, *, active: bool) -> list[tuple[Fraction, Sheet]]:
    system = rules.system
    sleeper = state.at_rest(system, sheet)
    camp = Fight(rules, {sleeper.id: sleeper}, ("",))
    sheets: dict[object, Sheet] = {}

    def night(dice: Dice) -> object:
        play = Play(game, camp, dice)
        spend_night(play, system, woken := play.fighters[sleeper.id], active=active)
        outcome = (tuple(woken.levels.values()), woken.afflictions)
        if outcome not in sheets:
            sheets[outcome] = state.sheet_of(system, woken)
        return outcome

    chances: dict[object, Fraction] = {}
    for chance, outcome in (found := ways(night, MOST_WAYS, _SAMPLES)):
        chances[outcome] = chances.get(outcome, 0) + chance
    odds = [(chance, sheets[outcome]) for outcome, chance in chances.items()]
    return Sampled(odds) if isinstance(found, Sampled) else odds


def tend(play: Scene, system: System, healer: Fighter, order: Order) -> None:
    """An action that costs nothing works once a day on each character."""
    if not (action := actions.action_of(system, order)):
        rulings.improvise(play, healer, order)
        return
    patient = play.fighters[order.target or healer.id]
    is_rationed = not action.cost or action.cooldown or action.per_fight is not None
    if is_rationed and action.key in patient.sheet.tended_today:
        play.tell(events.Hindered(healer.person, action.name, Obstacle.USED_TODAY))
        return
    play.dice.during(healer.id, 1)
    if actions.act(Referee(play, system), healer, action, order) and is_rationed:
        tended = (*patient.sheet.tended_today, action.key)
        patient.sheet = patient.sheet.model_copy(update={"tended_today": tended})


def can_heal(system: System, sheet: Sheet, *, active: bool) -> bool:
    """Read off the rules, since working out a night's odds is slow."""
    lasting = state.at_rest(system, sheet).afflictions
    if not active and any(each.days for each in lasting):
        return True
    carried = filter(None, (system.afflictions.get(each.key) for each in lasting))
    rules = filter(None, [system.active if active else system.rest, *(each.each_night for each in carried)])
    return any(
        effect.change is Change.LIFT or (effect.change is Change.GAIN and system.gauges[effect.key].wound)
        for rule in rules
        for effect in rule.every_effect()
    )
