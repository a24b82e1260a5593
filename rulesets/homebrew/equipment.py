"""Items and experience, which a board's own game counts through its stats."""

from rulesets.downtime.records import Item
from rulesets.homebrew import naming
from rulesets.homebrew.profile import profile_of
from rulesets.homebrew.sheet import Sheet
from rulesets.homebrew.system import Kind, System
from rulesets.notation.tree import Name
from rulesets.phrases import Phrase


def worn_stats(system: System, sheet: Sheet) -> dict[str, str]:
    """A weapon's dice take the place of its stat, and protection and a bonus add to theirs."""
    stats: dict[str, str] = {}
    for item in sorted(
        (each for each in sheet.belongings if each.equipped), key=lambda each: not each.damage
    ):
        for key in filter(None, _stats_of(system, item)):
            text = str(item.damage) if item.damage else (sheet.stats | stats).get(key, system.stats[key].text)
            stats[key] = raised(text, item.armour + item.bonus)
    return stats


def item_fault(system: System, item: Item) -> Phrase | None:
    if not (item.damage or item.armour or item.bonus):
        return None
    keys = _stats_of(system, item)
    if not all(keys):
        return Phrase(
            "“{name}”: say which stat it counts for, among {stats:or}.",
            name=item.name,
            stats=[each.name for each in system.stats.values() if not each.words],
        )
    worn = {key: str(item.damage) for key in keys if key and item.damage}
    fault = next(iter(profile_of(system, worn).faults.values()), None)
    return fault and Phrase("“{name}”: {cause}", name=item.name, cause=fault)


def stat_called(system: System, name: str) -> str | None:
    """One that holds a figure. A gauge's name stands for the stat that is its maximum."""
    meaning = system.meanings.get(naming.word_for(name))
    if meaning and meaning.kind is Kind.LEVEL and isinstance(top := system.gauges[meaning.key].maximum, Name):
        meaning = system.meanings.get(top.key)
    return (
        meaning.key if meaning and meaning.kind is Kind.STAT and not system.stats[meaning.key].words else None
    )


def raised(text: str, amount: int) -> str:
    if not amount:
        return text
    number = naming.plain_number(text)
    if number is not None and number.denominator == 1:
        return str(number + amount)
    return f"({text}) {'+' if amount > 0 else '-'} {abs(amount)}"


def _stats_of(system: System, item: Item) -> list[str | None]:
    return [stat_called(system, name.strip()) for name in item.applies_to.split(",")]
