"""A sheet's wounds, as the records of injuries count them (TV-25)."""

from rulesets.conditions import Condition
from rulesets.formulas import Formula
from rulesets.hurts import HurtKind
from rulesets.phrases import N_, Labelled, Mistake, Phrase
from rulesets.telvalto.house_rules import HouseRules
from rulesets.telvalto.sheet import MAX_DESCRIPTION, MAX_WOUNDS, Injury, Sheet


class Harm(Labelled):
    HP = "hp", N_("lost hit points")
    BLEEDING = "bleeding", N_("bleeding wound")
    GRAVE = "grave", N_("grave injury")
    MUTILATION = "mutilation", N_("mutilation")


class Reserve(Labelled):
    HIT_POINTS = "hit_points", N_("hit points")


HURT_KINDS = (
    HurtKind(Harm.HP, in_points=True),
    HurtKind(Harm.BLEEDING),
    HurtKind(Harm.GRAVE, described=True, lasting=True, worse=Harm.MUTILATION),
    HurtKind(Harm.MUTILATION, described=True, lasting=True, maims=True),
)


def count(sheet: Sheet) -> dict[str, int]:
    mutilations = sum(injury.mutilation for injury in sheet.injuries)
    return {
        Harm.HP.value: sheet.max_hp - sheet.hp,
        Harm.BLEEDING.value: len(sheet.bleeding),
        Harm.GRAVE.value: len(sheet.injuries) - mutilations,
        Harm.MUTILATION.value: mutilations,
    }


def descriptions(sheet: Sheet, kind: str) -> list[str]:
    return [injury.name for injury in sheet.injuries if _kind_of(injury) == kind]


def _kind_of(injury: Injury) -> Harm:
    return Harm.MUTILATION if injury.mutilation else Harm.GRAVE


def changed(rules: HouseRules, sheet: Sheet, kind: Harm, amount: int, description: str) -> Sheet:
    carried = count(sheet)[kind]
    room = sheet.max_hp if kind is Harm.HP else MAX_WOUNDS
    if not 0 <= carried + amount <= room:
        raise Mistake(
            Phrase(
                "The count for “{hurt}” would be {total}: it must stay between 0 and {top}.",
                hurt=kind,
                total=carried + amount,
                top=room,
            )
        )
    if kind is Harm.HP:
        return with_hit_points(sheet, sheet.hp - amount)
    if kind is Harm.BLEEDING:
        return sheet.model_copy(update={"bleeding": _bleeding(rules, sheet, amount)})
    return sheet.model_copy(update={"injuries": _injuries(sheet, kind, amount, description)})


def with_hit_points(sheet: Sheet, hp: int) -> Sheet:
    """Regaining any ends the wait for death, as it does in play."""
    conditions = sheet.conditions
    if hp > sheet.hp:
        conditions = tuple(condition for condition in conditions if condition is not Condition.DYING)
    return sheet.model_copy(update={"hp": hp, "conditions": conditions})


def _bleeding(rules: HouseRules, sheet: Sheet, amount: int) -> tuple[Formula, ...]:
    """With no weapon to go by, a wound bleeds as an amateur's does."""
    if amount <= 0:
        return sheet.bleeding[: len(sheet.bleeding) + amount]
    if not sheet.can_bleed:
        raise Mistake(Phrase("This character cannot bleed."))
    further = Formula(bonus=rules.further_bleed_amateur)
    return (*sheet.bleeding, further if sheet.bleeding else rules.bleed_amateur, *[further] * (amount - 1))


def _injuries(sheet: Sheet, kind: Harm, amount: int, description: str) -> tuple[Injury, ...]:
    if amount > 0 and len(description) > MAX_DESCRIPTION:
        raise Mistake(Phrase("An injury is described in {limit} characters at most.", limit=MAX_DESCRIPTION))
    if amount > 0:
        return sheet.injuries + (Injury(name=description, mutilation=kind is Harm.MUTILATION),) * amount
    # The one so described goes first, then one with no description, then the latest.
    ranked = sorted(
        (injury.name != description, bool(injury.name), -place)
        for place, injury in enumerate(sheet.injuries)
        if _kind_of(injury) is kind
    )
    gone = {-place for *_, place in ranked[:-amount]}
    return tuple(injury for place, injury in enumerate(sheet.injuries) if place not in gone)
