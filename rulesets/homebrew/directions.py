"""The GM's word on gauges and conditions, where no rule of the game is played."""

from rulesets.conditions import Condition
from rulesets.formulas import Formula
from rulesets.homebrew import effects, events, state
from rulesets.homebrew.fighter import Fighter, Lasting, Scene
from rulesets.homebrew.rule import Referee
from rulesets.homebrew.system import Change, Gauge, System
from rulesets.notation.parser import parse
from rulesets.notation.results import Working


def harm(play: Scene, system: System, source: Fighter, target: Fighter, damage: Formula) -> None:
    """On the gauge that the game's own blows strike first."""
    blows = (
        system.gauges[effect.key]
        for action in system.actions.values()
        for effect in action.rule.every_effect()
        if action.reach.hostile and effect.change is Change.LOSE and not effect.on_self
    )
    if gauge := next((each for each in blows if each.wound or each.overflow), _life(system)):
        effects.lose(play, system, target, gauge, _rolled(play, system, source, damage), source)
    else:
        play.tell(events.NoGauge())


def heal(play: Scene, system: System, source: Fighter, target: Fighter, amount: Formula) -> None:
    if gauge := _life(system):
        effects.gain(play, system, target, gauge, _rolled(play, system, source, amount), source)
    else:
        play.tell(events.NoGauge())


def impose(play: Scene, system: System, fighter: Fighter, condition: Condition) -> None:
    """One that the game only ever gives in turns lasts for the fight. Any other, until it is lifted."""
    if not (key := condition.own_key):
        fighter.felled &= condition is not Condition.DEFEATED
        play.gain(fighter, condition)
    elif key in system.afflictions:
        gifts = [each for each in system.every_effect() if each.change is Change.GIVE and each.key == key]
        passing = bool(fighter.side) and bool(gifts) and all(gift.in_turns for gift in gifts)
        old = fighter.lasting(key)
        effects.put(fighter, Lasting(key, passing=passing))
        if system.afflictions[key].wound and not passing and (not old or old.ends_with_the_fight):
            play.note_hurt(fighter, key, 1)
        if fighter.side and not fighter.in_a_fight:  # They enter with it, so it has cost them nothing yet.
            state.read_levels(system, fighter)
        effects.settle(play, system, fighter)


def lift(play: Scene, system: System, fighter: Fighter, condition: Condition) -> None:
    if key := condition.own_key:
        effects.remove(fighter, key)
    else:
        play.lose(fighter, condition)
    effects.settle(play, system, fighter)


def _life(system: System) -> Gauge | None:
    gauges = system.gauges.values()
    return min(gauges, key=lambda gauge: (not gauge.vital, not gauge.wound), default=None)


def _rolled(play: Scene, system: System, source: Fighter, dice: Formula) -> Working:
    reckoning = Referee(play, system).reckoning(source, source, "action")
    return effects.whole(*reckoning.worked(parse(str(dice))))
