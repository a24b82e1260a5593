"""A sheet's belongings: finding, adding, taking and equipping them. Each function gives a new sheet."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from pydantic import ValidationError

from rulesets.downtime.records import MAX_BELONGINGS, MAX_COUNT, Belonging, Lists
from rulesets.orders.names import Names
from rulesets.orders.refusals import ambiguous
from rulesets.orders.words import Words
from rulesets.phrases import Mistake, Phrase
from rulesets.schema.kinds import Group, ListOf
from rulesets.sheets import HouseRules, Record, Sheet
from rulesets.text.plurals import opens, same_name

if TYPE_CHECKING:
    from rulesets.ruleset import AnyRuleset

WEAPONS = "weapons"


def meant(typed: str, names: Iterable[str], *, exactly: bool = False) -> str | None:
    """The name itself in either number, or else the only one that it abbreviates. Raises Mistake."""
    names = list(dict.fromkeys(names))
    if exact := [name for name in names if same_name(typed, name)]:
        return exact[0]
    if exactly:
        return None
    words = Words.of(typed)
    found = [name for name in names if opens(typed, name)]
    found = found or Names((name, (name,)) for name in names).holding(words.keys[0] * (len(words) == 1))
    if len(found) > 1:
        raise ambiguous(words, found)
    return found[0] if found else None


def carried(sheet: Sheet) -> list[Belonging]:
    return [each for each in sheet.belongings if each.count]


def counts(sheet: Sheet) -> dict[str, int]:
    found: dict[str, int] = {}
    for each in carried(sheet):
        found[each.name] = found.get(each.name, 0) + each.count
    return found


def armour(sheet: Sheet) -> int:
    return sum(each.armour for each in sheet.belongings if each.equipped) if sheet.belongings else 0


def gear(game: "AnyRuleset", rules: HouseRules, sheet: Sheet) -> list[tuple[str, Any]]:
    """The rows of the game's own lists, such as weapons, each with its list."""
    return [(key, row) for key in _gear_lists(game, rules) for row in getattr(sheet, key)]


def owned(game: "AnyRuleset", rules: HouseRules, sheet: Sheet) -> list[str]:
    """A name for each belonging, and for each row of gear."""
    return [*(each.name for each in carried(sheet)), *(row.name for _, row in gear(game, rules, sheet))]


def count_of(game: "AnyRuleset", rules: HouseRules, sheet: Sheet, name: str) -> int:
    rows = sum(same_name(row.name, name) for _, row in gear(game, rules, sheet))
    return rows + sum(_spare(each) for each in sheet.belongings if same_name(each.name, name))


def described(game: "AnyRuleset", rules: HouseRules, lists: Lists, name: str) -> Belonging:
    """One of it, as the GM's list and the game's catalogues have it. Otherwise it is only a name."""
    listed = next((each for each in lists.items if same_name(each.name, name)), None)
    item = Belonging(**listed.definition) if listed else Belonging(name=name)
    for key, rows in game.catalogues(rules).items():
        row: Any = next((each for each in rows if same_name(getattr(each, "name", ""), name)), None)
        is_redefined = item.armour or item.is_remedy or (item.damage and key != WEAPONS)
        if row and key in _gear_lists(game, rules) and not is_redefined:
            item = _holding(item.model_copy(update={"name": item.name if listed else row.name}), key, row)
    if item.damage and WEAPONS in _gear_lists(game, rules):
        weapon = item.gear | {"name": item.name, "damage": str(item.damage)}
        return item.model_copy(update={"gear_list": WEAPONS, "gear": weapon})
    return item


def with_added(sheet: Sheet, item: Belonging) -> Sheet:
    """It joins those that are just like it. Raises Mistake."""
    kept = [each for each in sheet.belongings if each.count or not same_name(each.name, item.name)]
    place = next((at for at, each in enumerate(kept) if _are_alike(each, item)), None)
    if place is None:
        kept.append(item)
    else:
        emptied, used = divmod(kept[place].doses_used + item.doses_used, item.doses)
        count = kept[place].count + item.count - emptied
        kept[place] = kept[place].model_copy(update={"count": count, "doses_used": used})
    if len(kept) > MAX_BELONGINGS:
        raise Mistake(Phrase("A character carries {limit} different items at most.", limit=MAX_BELONGINGS))
    require_countable(*(each.count for each in kept))
    return _with(sheet, kept)


def require_countable(*numbers: int) -> None:
    if max(numbers) > MAX_COUNT:
        raise Mistake(Phrase("A character has {limit} of anything at most.", limit=MAX_COUNT))


def taken(
    game: "AnyRuleset", rules: HouseRules, sheet: Sheet, name: str, count: int
) -> tuple[Sheet, list[Belonging]]:
    """Spare ones go before one in use, and whole ones before one that is opened."""
    kept, gone = [], []
    for each in sheet.belongings:
        if number := min(count, _spare(each)) * same_name(each.name, name):
            used = each.doses_used * (number == each.count)
            gone.append(each.model_copy(update={"count": number, "equipped": False, "doses_used": used}))
            count -= number
        if not number or number < each.count:
            kept.append(each.model_copy(update={"count": each.count - number}))
    sheet = _with(sheet, kept)
    for key, row in [each for each in gear(game, rules, sheet) if same_name(each[1].name, name)][:count]:
        worn = next((each for each in sheet.belongings if _is_row(each) and each.name == row.name), None)
        sheet = _without_row(
            _with(sheet, [each for each in sheet.belongings if each is not worn]), key, row.name
        )
        gone.append(_holding(worn or Belonging(name=row.name), key, row))
    return sheet, gone


def can_be_equipped(item: Belonging) -> bool:
    return bool(item.damage or item.armour or item.bonus or item.gear_list)


def equipped(game: "AnyRuleset", rules: HouseRules, sheet: Sheet, name: str) -> Sheet:
    """A weapon goes first among the sheet's, and so is in hand when a fight starts."""
    item = next((each for each in carried(sheet) if each.name == name), None)
    rows = [(key, row) for key, row in gear(game, rules, sheet) if same_name(row.name, name)]
    if item and not rows and item.gear_list:
        rows = [(item.gear_list, _row_of(game, item))]
    elif rows:
        sheet, item = _without_row(sheet, rows[0][0], rows[0][1].name), None
    for key, row in rows[:1]:
        sheet = sheet.model_copy(update={key: (row, *getattr(sheet, key))})
    if item is None:
        return sheet
    # Where a weapon is a stat, only one can be in hand.
    replaced = [each for each in sheet.belongings if _is_stat(item) and _is_stat(each, item.applies_to)]
    return _marked(_marked(sheet, replaced, equipped=False), [item], equipped=True)


def put_away(game: "AnyRuleset", rules: HouseRules, sheet: Sheet, name: str) -> Sheet:
    item = next((each for each in carried(sheet) if each.name == name and each.equipped), None)
    row = next((each for each in gear(game, rules, sheet) if same_name(each[1].name, name)), None)
    if row and not (item and not item.gear_list):
        sheet = _without_row(sheet, row[0], row[1].name)
    if item:
        return _marked(sheet, [item], equipped=False)
    return with_added(sheet, _holding(Belonging(name=row[1].name), *row)) if row else sheet


def unpacked(game: "AnyRuleset", sheet: Sheet, name: str, key: str) -> Sheet:
    """One of these leaves the belongings for the game's own list, which counts its doses from then on."""
    item = next((each for each in carried(sheet) if each.gear_list == key and each.name == name), None)
    if item is None:
        return sheet
    fewer = item.model_copy(update={"count": item.count - 1})
    kept = [fewer if each is item else each for each in sheet.belongings if each is not item or fewer.count]
    return _with(sheet, kept).model_copy(update={key: (*getattr(sheet, key), _row_of(game, item))})


def following(game: "AnyRuleset", rules: HouseRules, sheet: Sheet, lists: Lists, name: str) -> Sheet:
    """With this item as the list now describes it."""
    for old in [each for each in carried(sheet) if same_name(each.name, name)]:
        new = described(game, rules, lists, name)
        state = {"count": old.count, "doses_used": min(old.doses_used, new.doses - 1)}
        sheet = put_away(game, rules, sheet, old.name) if old.equipped else sheet
        stale = old.model_copy(update={"equipped": False})
        sheet = _with(
            sheet, [new.model_copy(update=state) if each == stale else each for each in sheet.belongings]
        )
        sheet = equipped(game, rules, sheet, new.name) if old.equipped and can_be_equipped(new) else sheet
    return sheet


def with_dose_used(sheet: Sheet, item: Belonging) -> Sheet:
    emptied, used = divmod(item.doses_used + 1, item.doses)
    lighter = item.model_copy(update={"count": item.count - emptied, "doses_used": used})
    lighter = lighter.model_copy(update={"equipped": item.equipped and bool(lighter.count)})
    return _with(sheet, [lighter if each is item else each for each in sheet.belongings])


def _with(sheet: Sheet, belongings: Iterable[Belonging]) -> Sheet:
    return sheet.model_copy(update={"belongings": tuple(belongings)})


def _marked(sheet: Sheet, items: Sequence[Belonging], *, equipped: bool) -> Sheet:
    mark = {"equipped": equipped}
    return _with(
        sheet, (each.model_copy(update=mark) if each in items else each for each in sheet.belongings)
    )


def _is_stat(item: Belonging, stat: str | None = None) -> bool:
    return bool(item.damage) and not item.gear_list and (stat is None or same_name(item.applies_to, stat))


def _is_row(item: Belonging) -> bool:
    """One of them stands in the game's own list too."""
    return item.equipped and bool(item.gear_list)


def _spare(item: Belonging) -> int:
    return item.count - _is_row(item)


def _are_alike(one: Belonging, other: Belonging) -> bool:
    first, second = (
        each.definition | {"name": "", "gear": each.gear | {"name": ""}} for each in (one, other)
    )
    return same_name(one.name, other.name) and first == second


def _holding(item: Belonging, key: str, row: Record) -> Belonging:
    values = row.model_dump(mode="json") | {"name": item.name}
    return item.model_copy(update={"gear_list": key, "gear": values, "equipped": False, "count": 1})


def _without_row(sheet: Sheet, key: str, name: str) -> Sheet:
    rows = list(getattr(sheet, key))
    del rows[[row.name for row in rows].index(name)]
    return sheet.model_copy(update={key: tuple(rows)})


def _gear_lists(game: "AnyRuleset", rules: HouseRules) -> list[str]:
    return [key for key in dict.fromkeys((WEAPONS, *game.catalogues(rules))) if _row_schema(game, key)]


def _row_schema(game: "AnyRuleset", key: str) -> Group | None:
    kind = game.sheet_schema[key].kind if key in game.sheet_schema else None
    return (
        kind.item
        if isinstance(kind, ListOf) and isinstance(kind.item, Group) and "name" in kind.item
        else None
    )


def _row_of(game: "AnyRuleset", item: Belonging) -> Record:
    if schema := _row_schema(game, item.gear_list):
        with suppress(ValidationError):
            return schema.validate(item.gear)
    raise Mistake(Phrase("This game cannot read “{name}”. The GM can put it on the sheet.", name=item.name))
