"""`!test`, and the tests that the GM's rulings call for."""

import math
from dataclasses import replace

from rulesets.homebrew import events, naming
from rulesets.homebrew.fighter import Fighter, Scene
from rulesets.homebrew.profile import profile_of
from rulesets.homebrew.reckoning import read_or_limit
from rulesets.homebrew.rule import Referee
from rulesets.homebrew.system import Roll, Rule, System
from rulesets.notation.limits import PastLimit
from rulesets.notation.tree import Chain, Name, Node, Number, Value, names_in
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order
from rulesets.phrases import Mistake, Phrase

DEFAULT_DIFFICULTY = 10


def name_of(system: System, key: str) -> Name | None:
    """What a formula would call this stat or die."""
    named = system.stats.get(key) or system.dice.get(key)
    return Name(naming.word_for(named.name), named.name) if named else None


def usual_difficulty(system: System, fighter: Fighter) -> Value:
    return read_or_limit(system, fighter, system.difficulty) if system.difficulty else DEFAULT_DIFFICULTY


def given_for(system: System, tested: Value | Node, difficulty: Value) -> dict[str, Value | Node]:
    given = {naming.TESTED: tested, naming.DIFFICULTY: difficulty}
    return {word: value for words, value in given.items() for word in system.words_for(words)}


def check(play: Scene, system: System, fighter: Fighter, key: str, difficulty: int | None) -> None:
    """Raises Mistake."""
    if key in system.dice and (die := name_of(system, key)):
        referee = Referee(play, system)
        play.tell(events.DieThrown(fighter.person))
        referee.worked(referee.reckoning(fighter, fighter, "test"), die, fighter, fighter)
    else:
        passes(play, system, rule_of(system), fighter, key, difficulty)


def rule_of(system: System) -> Rule:
    if not system.check:
        raise Mistake(Phrase("This game has no rule for tests. Roll the dice with !roll 1d20+STAT."))
    return system.check


def passes(
    play: Scene,
    system: System,
    rule: Rule,
    fighter: Fighter,
    key: str,
    difficulty: int | None,
    bonus: int = 0,
) -> bool:
    stat = name_of(system, key)
    value: Value | Node = bonus if stat is None else Chain(stat, (("+", Number(bonus)),) if bonus else ())
    usual = usual_difficulty(system, fighter)
    needed = usual if difficulty is None else difficulty
    given = given_for(system, value, needed)
    shown = math.floor(needed) if difficulty is not None or _reads_difficulty(rule) else None
    play.tell(events.CheckTried(fighter.person, stat.typed if stat else key, shown))
    if isinstance(value, Chain) and key not in profile_of(system, fighter.stats).bases:
        rule = _rolled_once(rule, value, system.words_for(naming.TESTED))
    order = Order(Verb.CHECK, fighter.id, thing=key)
    outcome = Referee(play, system).run(rule, fighter, fighter, "test", given, order)
    return outcome is not None and not outcome.fails


def _rolled_once(rule: Rule, value: Chain, words: tuple[str, ...]) -> Rule:
    """A stat that holds dice is rolled first, so that every outcome looks at the same figure."""
    first, *others = words
    rolls = (
        Roll(names_in(value)[0].typed, first, value),
        *(Roll(each, each, Name(first, first)) for each in others),
    )
    return replace(rule, rolls=(*rolls, *rule.rolls))


def _reads_difficulty(rule: Rule) -> bool:
    formulas = [*(roll.formula for roll in rule.rolls), *(each.when for each in rule.outcomes if each.when)]
    return any(name.key in naming.DIFFICULTY for formula in formulas for name in names_in(formula))


def bonus(play: Scene, system: System, fighter: Fighter, key: str) -> int:
    if not (stat := name_of(system, key)):
        return 0
    referee = Referee(play, system)
    try:
        return math.floor(
            referee.worked(referee.reckoning(fighter, fighter, "test"), stat, fighter, fighter)[0]
        )
    except PastLimit as past:
        play.tell(events.RuleFailed(fighter.person, past.limit))
        return 0
