"""`!utilise` on a belonging that heals or cures, in a fight or out of one."""

from contextlib import suppress

from rulesets import common_events
from rulesets.combat import status_effects
from rulesets.conditions import Condition
from rulesets.downtime import events, inventory
from rulesets.downtime.records import Belonging
from rulesets.fight import F, Fighter, R
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order
from rulesets.phrases import Mistake
from rulesets.play import Play


def remedy_in(fighter: Fighter, order: Order) -> Belonging | None:
    """Of several by that name, one that is not empty."""
    remedies = [each for each in fighter.sheet.belongings if each.is_remedy and order.verb == Verb.USE]
    with suppress(Mistake):  # Which of several is then for the GM to say.
        name = inventory.meant(order.thing, (each.name for each in remedies)) if remedies else None
        return max(
            (each for each in remedies if each.name == name), key=lambda each: each.count, default=None
        )
    return None


def obstacle(play: Play[F, R], healer: F, patient: F, remedy: Belonging) -> events.ItemNotUsed | None:
    if not remedy.count:
        return events.ItemNotUsed(healer.person, remedy.name)
    game = play.game
    hurts = game.hurts(game.sheet_of(patient))
    is_hurt = any(hurts.get(kind.name) for kind in game.hurt_kinds if game.heals(kind))
    helps = (remedy.healing and is_hurt) or status_effects.named(play, patient, remedy.cures)
    if helps and not patient.has(Condition.DEAD):
        return None
    return events.ItemNotUsed(healer.person, remedy.name, patient.person)


def use(play: Play[F, R], healer: F, order: Order, remedy: Belonging) -> None:
    patient = play.fighters[order.target or healer.id]
    if cause := obstacle(play, healer, patient, remedy):
        play.tell(cause)
        return
    healer.sheet = inventory.with_dose_used(healer.sheet, remedy)
    play.tell(common_events.Invoked(healer.person, remedy.name, patient.person))
    if remedy.healing:
        play.game.heal(play, healer, patient, remedy.healing)
    if cured := status_effects.named(play, patient, remedy.cures):
        play.tell(common_events.NoLonger(patient.person, cured))
        status_effects.lift(play, patient, cured)
    if not healer.person.hidden:
        left = (each.doses_left for each in healer.sheet.belongings if each.name == remedy.name)
        play.tell(events.ItemDoseTaken(sum(left)))
