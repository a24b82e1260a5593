"""What weighs on a character for a while: a GM's own condition, a power's effect, an injury's penalty."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from rulesets import common_events as events
from rulesets.conditions import GMS_OWN, Condition
from rulesets.downtime.records import Belonging, Period, StatusEffect
from rulesets.fight import F, Fighter, R
from rulesets.people import Person
from rulesets.phrases import Phrase
from rulesets.play import Play
from rulesets.rolls import Modifier, own_reason
from rulesets.sheets import Sheet
from rulesets.text.spelling import fold, same_adjective

if TYPE_CHECKING:
    from rulesets.ruleset import AnyRuleset


def modifiers(sheet: Sheet, key_of: Callable[[str], str], *tested: str) -> list[Modifier]:
    """What effects and equipped items add to a roll of these skills or traits, which `key_of` spells."""
    if not (sheet.status_effects or sheet.belongings):
        return []
    keys = {fold(key_of(each)) for each in tested}
    worn = (item for item in sheet.belongings if item.equipped)
    sources: list[StatusEffect | Belonging] = [*sheet.status_effects, *worn]
    return [
        (each.bonus, own_reason(each.name))
        for each in sources
        if each.bonus
        and (
            not each.applies_to
            or any(fold(key_of(name.strip())) in keys for name in each.applies_to.split(","))
        )
    ]


def bears(fighter: Fighter, condition: Condition) -> bool:
    if condition.own_key == GMS_OWN:
        return any(same_adjective(each.name, condition.label) for each in fighter.sheet.status_effects)
    return fighter.has(condition)


def named(play: Play[F, R], fighter: F, name: str) -> Condition | None:
    """The condition that the fighter bears under this name, if any."""
    borne = [Condition.own(GMS_OWN, each.name) for each in fighter.sheet.status_effects if not each.hurt]
    borne += [each for each in play.game.vocabulary.conditions if each.own_key and fighter.has(each)]
    return next((each for each in borne if name and same_adjective(each.label, name)), None)


def impose(play: Play[F, R], fighter: F, condition: Condition, terms: StatusEffect | None = None) -> None:
    if condition.own_key != GMS_OWN:
        play.game.impose(play, fighter, condition)
    if terms or condition.own_key == GMS_OWN:
        add(fighter, terms or StatusEffect(name=condition.label))


def lift(play: Play[F, R], fighter: F, condition: Condition) -> None:
    def goes(effect: StatusEffect) -> bool:
        return same_adjective(effect.name, condition.label) if condition.own_key else effect.ends is condition

    gone = [each for each in fighter.sheet.status_effects if goes(each)]
    _end(play, fighter, gone)
    if condition.own_key != GMS_OWN and not gone:
        play.game.lift(play, fighter, condition)


def add(fighter: Fighter, effect: StatusEffect) -> None:
    """It takes the place of its namesake: the same spell twice is no stronger."""
    others = (each for each in fighter.sheet.status_effects if not same_adjective(each.name, effect.name))
    _keep(fighter, (*others, effect))


def open_round(play: Play[F, R]) -> None:
    for fighter in [each for each in play.fighters.values() if each.sheet.status_effects]:
        _run_out(play, fighter, [each for each in fighter.sheet.status_effects if each.rounds == 0])
        _take_tolls(play, fighter, Period.ROUND)
        _count_down(fighter, "rounds", lambda each: True)


def end_fight(play: Play[F, R]) -> None:
    for fighter in play.fighters.values():
        _end(play, fighter, [each for each in fighter.sheet.status_effects if each.ends_with_the_fight])


def spend_night(play: Play[F, R], sleeper: F, *, active: bool) -> None:
    """An injury mends only with rest."""
    _end(play, sleeper, [each for each in sleeper.sheet.status_effects if each.ends_with_the_fight])
    _take_tolls(play, sleeper, Period.NIGHT)
    over = [each for each in sleeper.sheet.status_effects if each.days == 1 and not (active and each.hurt)]
    _run_out(play, sleeper, over)
    _count_down(sleeper, "days", lambda each: not (active and each.hurt))
    for injury in (each for each in over if each.hurt and play.game.hurt_kind(each.hurt).lasting):
        play.rewrite(
            sleeper,
            play.game.with_hurt(play.rules, play.game.sheet_of(sleeper), injury.hurt, -1, injury.name),
        )


def drop_healed(play: Play[F, R]) -> None:
    for fighter in play.fighters.values():
        if fighter.sheet.status_effects:
            _keep(fighter, without_healed(play.game, play.game.sheet_of(fighter)).status_effects)


def without_healed(game: "AnyRuleset", sheet: Sheet) -> Sheet:
    """An injury's penalty goes with it. Points and boxes have no name, so there a time to heal prevails."""

    def is_open(injury: StatusEffect) -> bool:
        if game.hurt_kind(injury.hurt).described:
            return injury.name in game.hurt_descriptions(sheet, injury.hurt)
        return bool(injury.days or game.hurts(sheet).get(injury.hurt))

    kept = tuple(each for each in sheet.status_effects if not each.hurt or is_open(each))
    return sheet if kept == sheet.status_effects else sheet.model_copy(update={"status_effects": kept})


def night_tolls(sheet: Sheet) -> list[StatusEffect]:
    return [each for each in sheet.status_effects if each.toll and each.each is Period.NIGHT]


def names(fighter: Fighter) -> list[Phrase]:
    """For a line of health."""
    return [Phrase.verbatim(each.name) for each in fighter.sheet.status_effects if not each.is_only_a_length]


def in_words(effect: StatusEffect, who: Person) -> Phrase:
    name, terms = effect.ends if effect.is_only_a_length else effect.name, effect.in_words()
    return Phrase("{name} ({traits:,})", name=name, traits=terms, who=who)


def _take_tolls(play: Play[F, R], fighter: F, period: Period) -> None:
    for each in fighter.sheet.status_effects:
        is_spared = fighter.has(Condition.DEAD) or (period is Period.ROUND and not fighter.standing)
        if each.toll and each.each is period and not is_spared:
            play.tell(events.TollTaken(fighter.person, each.name))
            play.game.drain(play, fighter, each.toll)


def _run_out(play: Play[F, R], fighter: F, over: list[StatusEffect]) -> None:
    for each in over if not fighter.has(Condition.DEAD) else ():
        timed = each.ends if each.is_only_a_length else None
        play.tell(events.StatusEffectEnded(fighter.person, each.name, bool(each.hurt), timed))
    _end(play, fighter, over)


def _end(play: Play[F, R], fighter: F, over: list[StatusEffect]) -> None:
    if over:
        _keep(fighter, (each for each in fighter.sheet.status_effects if each not in over))
    for condition in filter(None, (each.ends for each in over)):
        if not any(each.ends is condition for each in fighter.sheet.status_effects):
            play.game.lift(play, fighter, condition)


def _count_down(fighter: Fighter, length: str, counts: Callable[[StatusEffect], bool]) -> None:
    _keep(
        fighter,
        (
            each.model_copy(update={length: left - 1})
            if (left := getattr(each, length)) and counts(each)
            else each
            for each in fighter.sheet.status_effects
        ),
    )


def _keep(fighter: Fighter, effects: Iterable[StatusEffect]) -> None:
    fighter.sheet = fighter.sheet.model_copy(update={"status_effects": tuple(effects)})
