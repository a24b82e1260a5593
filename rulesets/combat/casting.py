"""Using a power that a sheet describes: what stops it, what it costs, whom it reaches, and who resists."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from rulesets import common_events as events
from rulesets.combat import status_effects
from rulesets.combat.powers import Power
from rulesets.conditions import Condition, timed
from rulesets.downtime.records import StatusEffect
from rulesets.fight import F, Fighter, R
from rulesets.formulas import Formula
from rulesets.orders.amounts import MAX_ROUNDS
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order
from rulesets.phrases import Mistake, Phrase
from rulesets.play import Play
from rulesets.sheets import HouseRules

if TYPE_CHECKING:
    from rulesets.ruleset import AnyRuleset


def power_in(powers: Iterable[Power], order: Order) -> Power | None:
    return next((power for power in powers if power.name == order.thing), None)


def objection(caster: Fighter, order: Order, powers: Iterable[Power]) -> Phrase | None:
    if order.verb not in (Verb.USE, Verb.CAST) or not (power := power_in(powers, order)):
        return None
    if len(order.targets) > power.targets:
        return Phrase("“{name}” reaches {n} {n:target|targets} at most.", name=power.name, n=power.targets)
    return events.PowerSpent(caster.person, power.name).words() if _is_spent(caster, power) else None


def aimed(play: Play[F, R], caster: F, order: Order, power: Power) -> Order:
    """With nobody named, a hostile power goes for the nearest enemies, and any other for its user's side."""
    if order.target or (power.targets == 1 and not power.is_hostile):
        return order
    if power.targets == 1:
        return replace(order, target=enemy.id) if (enemy := play.ground.nearest_enemy(caster)) else order
    reached = [
        each
        for each in play.fighters.values()
        if each.standing and (each.side != caster.side) == power.is_hostile
    ]
    reached.sort(key=lambda each: (each is not caster, caster.distance_to(each)))
    keys = tuple(each.id for each in reached[: power.targets])
    return replace(order, target=keys[0], targets=keys) if keys else order


def targets_of(play: Play[F, R], caster: F, order: Order) -> list[F]:
    return [play.fighters[key] for key in order.targets or [order.target or caster.id]]


def is_hindered(play: Play[F, R], caster: F, order: Order, power: Power) -> bool:
    """If so, it says why, and nothing is paid."""
    tended = [each for each in targets_of(play, caster, order) if _cure(power) in each.sheet.tended_today]
    if _is_spent(caster, power):
        play.tell(events.PowerSpent(caster.person, power.name))
    elif _is_rationed(play, power) and tended:
        play.tell(events.PowerSpent(caster.person, power.name, tended[0].person))
    elif not _can_pay(play.game, play.rules, caster, power):
        play.tell(events.PowerTooDear(caster.person, power.name))
    else:
        return False
    return True


def pay(play: Play[F, R], caster: F, power: Power) -> None:
    if power.uses:
        _note(caster, _use(power))
    if power.cost:
        play.tell(events.PowerPaid(caster.person))
        play.game.drain(play, caster, Formula(bonus=power.cost))


def take_effect(play: Play[F, R], caster: F, order: Order, power: Power) -> None:
    """Right after the power's own test, if it has one: that is then the roll to resist."""
    tested, game = play.events[-1], play.game
    strength = tested.roll.total if isinstance(tested, events.Tested) else None
    strength = strength if power.save_difficulty is None else power.save_difficulty
    for target in targets_of(play, caster, order):
        if target.has(Condition.DEAD):
            continue
        if target is not caster and (power.save or game.allows_a_defence(play.rules, power)):
            strength = game.test(play, caster, power.skill).total if strength is None else strength
            if _resists(play, target, power, strength):
                continue
        if power.damage:
            game.harm(play, caster, target, power.damage)
        if power.healing and not target.has(Condition.DEAD):
            game.heal(play, caster, target, power.healing)
        linger(play, target, power)


def linger(play: Play[F, R], target: F, power: Power) -> None:
    """What it leaves once it has worked: its condition, its bonus and its toll."""
    if _is_rationed(play, power):
        _note(target, _cure(power))
    condition = timed(power.condition) if power.condition and power.duration else power.condition
    was_so = condition and target.has(condition)
    if condition:
        play.tell(events.ConditionImposed(target.person, condition, by_the_gm=False))
        play.game.impose(play, target, condition)
    if power.bonus or power.toll or (condition and power.duration and not was_so):
        effect = StatusEffect(
            name=power.name,
            toll=power.toll,
            bonus=power.bonus,
            applies_to=power.applies_to,
            rounds=power.duration or MAX_ROUNDS,
            ends=condition if power.duration and not was_so else None,
        )
        status_effects.add(target, effect)
        play.tell(events.StatusEffectGained(target.person, power.name, power.duration))


def _resists(play: Play[F, R], target: F, power: Power, strength: int) -> bool:
    roll = play.game.test(play, target, power.save) if power.save else play.game.defend(play, target)
    if roll is None:
        return False
    play.tell(outcome := events.PowerResisted(target.person, roll, strength))
    return outcome.resists


def _is_spent(caster: Fighter, power: Power) -> bool:
    return power.uses is not None and caster.sheet.tended_today.count(_use(power)) >= power.uses


def _is_rationed(play: Play[F, R], power: Power) -> bool:
    """Between fights, healing that costs nothing could be repeated until everyone is well."""
    return bool(power.healing) and not (power.uses or power.cost or play.fight.round)


def _can_pay(game: "AnyRuleset", rules: HouseRules, caster: Fighter, power: Power) -> bool:
    try:
        if power.cost:
            game.with_hurt(rules, game.sheet_of(caster), game.hurt_kinds[0].name, power.cost)
    except Mistake:
        return False
    return True


def _use(power: Power) -> str:
    return f"used:{power.name}"


def _cure(power: Power) -> str:
    return f"healed by:{power.name}"


def _note(fighter: Fighter, key: str) -> None:
    fighter.sheet = fighter.sheet.model_copy(update={"tended_today": (*fighter.sheet.tended_today, key)})
