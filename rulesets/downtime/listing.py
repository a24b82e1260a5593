"""Belongings and the GM's lists, in words: for `!inventaire`, `!boutique` and the pages."""

from collections.abc import Sequence

from rulesets.downtime import dealings, inventory
from rulesets.downtime.lots import money
from rulesets.downtime.records import Belonging, Item, Lists, Occupation, bonus_in_words
from rulesets.fight import Fighter
from rulesets.phrases import Phrase
from rulesets.ruleset import AnyRuleset
from rulesets.sheets import HouseRules, Sheet


def belongings(sheet: Sheet) -> list[Phrase]:
    return [_belonging(each) for each in inventory.carried(sheet)]


def purse(sheet: Sheet, lists: Lists) -> list[Phrase]:
    """Money and experience, where there is any."""
    coins, xp = money(sheet.money_left, lists.currency).words(), Phrase("{n} XP", n=sheet.xp_left)
    return [*[coins] * bool(sheet.money_left), *[xp] * bool(sheet.xp_left)]


def inventory_of(game: AnyRuleset, rules: HouseRules, owner: Fighter, lists: Lists) -> Phrase:
    who, sheet = owner.person, owner.sheet
    if who.hidden:
        return Phrase("Only the GM knows what {who} carries.", who=who)
    worn = {each.name for each in sheet.belongings if each.equipped}
    gear = [row.name for _, row in inventory.gear(game, rules, sheet) if row.name not in worn]
    if not (things := [*purse(sheet, lists), *gear, *belongings(sheet)]):
        return Phrase("{who} carries nothing.", who=who)
    return Phrase("{who}: {things:;}.", who=who, things=things)


def loot(fallen: Sequence[Fighter], lists: Lists) -> Phrase:
    lots = [each.words() for each in dealings.loot_of(fallen, lists)]
    return Phrase("The loot: {lots}.", lots=lots) if lots else dealings.no_loot()


def shop(lists: Lists) -> list[Phrase]:
    wares = [
        Phrase(
            "{what}: {price}",
            what=_named(each, _traits(each)),
            price=money(each.price or 0, lists.currency).words(),
        )
        for each in dealings.for_sale(lists)
    ]
    return wares or [dealings.nothing_for_sale()]


def activities(lists: Lists) -> list[Phrase]:
    return [_occupation(each, lists.currency) for each in lists.activities]


def _belonging(item: Belonging) -> Phrase:
    traits = _traits(item, item.doses_left) + [Phrase("equipped")] * item.equipped
    return _named(item, traits, item.count)


def _named(item: Item, traits: list[Phrase], count: int = 1) -> Phrase:
    name = Phrase("{n} × {name}", n=count, name=item.name) if count > 1 else Phrase.verbatim(item.name)
    return Phrase("{name} ({traits:,})", name=name, traits=traits) if traits else name


def _traits(item: Item, doses: int | None = None) -> list[Phrase]:
    traits = [Phrase("damage {dice}", dice=str(item.damage))] * bool(item.damage)
    traits += [Phrase("protection {n}", n=item.armour)] * bool(item.armour)
    traits += [bonus_in_words(item.bonus, item.applies_to)] * bool(item.bonus)
    traits += [Phrase("heals {dice}", dice=str(item.healing))] * bool(item.healing)
    traits += [Phrase("cures “{name}”", name=item.cures)] * bool(item.cures)
    return traits + [Phrase("{n} {n:dose|doses}", n=doses or item.doses)] * (
        item.is_remedy and item.doses > 1
    )


def _occupation(occupation: Occupation, currency: str) -> Phrase:
    n = occupation.days
    terms = [
        Phrase("{n} {n:day|days} of rest", n=n)
        if occupation.restful
        else Phrase("{n} active {n:day|days}", n=n)
    ]
    if occupation.difficulty is not None:
        terms.append(Phrase("check {skill} {n}", skill=occupation.skill, n=occupation.difficulty))
    rewards: list[Phrase | str] = [occupation.item] * bool(occupation.item)
    rewards += [money(occupation.money, currency).words()] * bool(occupation.money)
    rewards += [Phrase("{n} XP", n=occupation.xp)] * bool(occupation.xp)
    rewards += [f"{occupation.improves} +1"] * bool(occupation.improves)
    terms += [Phrase("earns {rewards}", rewards=rewards)] * bool(rewards)
    return Phrase("{name} ({traits:,})", name=occupation.name, traits=terms)
