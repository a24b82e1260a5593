"""A sheet as one game's forms and spreadsheets see it, and its mistakes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, cast

from pydantic import ValidationError
from pydantic_core import InitErrorDetails

from rulesets import sheets
from rulesets.homebrew import naming, sheet_edits, state
from rulesets.homebrew.bounds import bare, try_out
from rulesets.homebrew.definition import as_text
from rulesets.homebrew.faults import unknown
from rulesets.homebrew.profile import profile_of
from rulesets.homebrew.reckoning import Reckoning, read
from rulesets.homebrew.sheet import Rules, Sheet
from rulesets.homebrew.system import Gauge, Kind, Stat, System
from rulesets.notation.limits import MAX_LENGTH, MAX_NUMBER, PastLimit
from rulesets.notation.tree import Name, Node
from rulesets.phrases import N_, Labelled, Mistake, Phrase
from rulesets.schema.from_class import schema_of
from rulesets.schema.kinds import (
    Choice,
    Expression,
    Field,
    Group,
    Implied,
    Level,
    ListOf,
    Number,
    Table,
    Text,
)
from rulesets.sheets import Record
from rulesets.text.validation import Place

# The file's table that each of the sheet's fields draws on.
KINDS = {
    "stats": "stat",
    "gauges": "gauge",
    "afflictions": "condition",
    "days_left": "condition",
    "turns_left": "condition",
    "techniques": "action",
    "defence": "defence",
}
_TECHNIQUES = (
    *("technique", "techniques connues", "sorts", "pouvoirs", "capacités", "attaques spéciales"),
    *("known techniques", "spells", "powers", "moves", "special moves"),
)
_DEFENCE = ("défense", "posture", "defence", "defense", "stance")
_STATES = ("états", "altérations", "afflictions", "conditions", "status effects")


def names_of(system: System, kind: str) -> dict[str, str]:
    tables: dict[str, Mapping[str, Any]] = {
        "stat": system.stats,
        "gauge": system.gauges,
        "condition": system.afflictions,
        "action": system.actions,
        "defence": system.defences,
        "die": system.dice,
    }
    return {key: each.name for key, each in tables[kind].items()}


def labelled(names: Mapping[str, str]) -> tuple[Labelled, ...]:
    return Choice.of(names).options


@dataclass(frozen=True)
class SheetSchema(Group):
    rules: Rules = field(default_factory=Rules, compare=False)

    def validate(self, values: Mapping[str, Any]) -> Sheet:
        """Takes names as well as keys, and checks that the game can read the stats."""
        faults: list[tuple[Place, Phrase]] = []
        sheet = Sheet.model_validate({key: self._keyed(key, value, faults) for key, value in values.items()})
        timed = [key for key in sheet.days_left if key not in sheet.afflictions]
        sheet = sheet.model_copy(update={"afflictions": tuple(dict.fromkeys((*sheet.afflictions, *timed)))})
        faults += _stat_faults(self.rules.system, sheet)
        faults = faults or list(_level_faults(self.rules.system, sheet))
        _refuse(faults)
        return sheet.model_copy(update={"stats": _as_the_game_spells(self.rules.system, sheet.stats)})

    def edited(self, before: Record | None, values: Mapping[str, Any]) -> Sheet:
        system, former = self.rules.system, _own(before)
        values = sheet_edits.without_lost(system, former, sheet_edits.without_lifted(former, values))
        if isinstance(stats := values.get("stats"), Mapping):
            values = {**values, "stats": {key: _with_a_point(each) for key, each in stats.items()}}
        sheet = sheet_edits.with_lost(system, former, self.validate(values))
        _refuse(list(sheet_edits.levels_too_high(system, former, sheet)))
        return sheet

    def settled(self, before: Record | None, record: Record) -> Sheet:
        return sheet_edits.with_gauges_following(self.rules.system, _own(before), _own(record))

    def implied(self, record: Record) -> Mapping[tuple[str, ...], Implied]:
        return sheet_edits.implied(self.rules.system, _own(record))

    def _keyed(self, name: str, value: Any, faults: list[tuple[Place, Phrase]]) -> Any:
        if name not in KINDS or value is None:
            return value
        names = names_of(self.rules.system, KINDS[name])
        by_word = {naming.word_for(label): key for key, label in names.items()}

        def key_of(given: object) -> str:
            typed = str(given)
            if typed in names:
                return typed
            if (key := by_word.get(naming.word_for(typed))) is None:
                if f"{KINDS[name]}:{typed}" not in self.rules.retired:
                    faults.append(((name, typed), unknown(typed, names.values())))
                return typed or "?"
            return key

        if isinstance(value, Mapping):
            stated: dict[str, Any] = {}
            for typed, each in value.items():
                if each not in (None, "") and stated.setdefault(key_of(typed), each) != each:
                    faults.append(
                        ((name, str(typed)), Phrase("“{name}” is given twice. Keep one.", name=typed))
                    )
            return {key: _as_stat(each) for key, each in stated.items()} if name == "stats" else stated
        if isinstance(value, list | tuple):
            return tuple(dict.fromkeys(map(key_of, value)))
        return (key_of(value) if value else None) if name == "defence" else value


def _as_stat(value: Any) -> Any:
    try:
        text = as_text(value)
    except Mistake:  # The formula's own check will name the limit, with its place.
        return str(MAX_NUMBER + 1)
    return " ".join(text.split()) if isinstance(text, str) else text


def _with_a_point(value: Any) -> Any:
    """Alone in a box or a cell, `1,5` can only be a decimal."""
    is_a_number = isinstance(value, str) and naming.plain_number(value) is not None
    return value.replace(",", ".") if is_a_number else value


def _own(record: Record | None) -> Sheet:
    return Sheet() if record is None else cast(Sheet, record)


def _refuse(faults: list[tuple[Place, Phrase]]) -> None:
    if faults:
        details = [
            InitErrorDetails(type="value_error", loc=place, input=None, ctx={"error": Mistake(cause)})
            for place, cause in faults
        ]
        raise ValidationError.from_exception_data("Sheet", details)


def _as_the_game_spells(system: System, stats: Mapping[str, str]) -> dict[str, str]:
    """So that a menu finds its word."""
    spelt = dict(stats)
    for key, text in stats.items():
        words = system.stats[key].words if key in system.stats else ()
        spelt[key] = next((word for word in words if naming.word_for(word) == naming.word_for(text)), text)
    return spelt


def schema_for(rules: Rules) -> SheetSchema:
    system = rules.system
    stats, gauges, afflictions, defences = (
        _choice(rules, kind, names_of(system, kind)) for kind in ("stat", "gauge", "condition", "defence")
    )
    techniques = _choice(
        rules, "action", {key: each.name for key, each in system.actions.items() if each.technique}
    )
    stat_kinds = {key: _stat_kind(system, stat) for key, stat in system.stats.items()}
    levels = {key: _level_kind(system, gauge) for key, gauge in system.gauges.items()}
    own = [
        (
            stats,
            Field(
                "stats",
                N_("Stats"),
                Table(Text(0, MAX_LENGTH), stats.options, own_kinds=stat_kinds, former=stats.former),
                {},
                N_("A number, or dice such as 1d8. One that is left empty follows the game."),
            ),
        ),
        (
            gauges,
            Field(
                "gauges",
                N_("Gauges"),
                Table(Number(0, MAX_NUMBER), gauges.options, own_kinds=levels, former=gauges.former),
                {},
                N_("What is left of each. One that is left empty is as on a new sheet."),
            ),
        ),
        (techniques, Field("techniques", N_("Techniques"), ListOf(techniques), (), aliases=_TECHNIQUES)),
        (
            defences,
            Field("defence", N_("Usual defence"), replace(defences, optional=True), None, aliases=_DEFENCE),
        ),
        (
            afflictions,
            Field("afflictions", N_("Lasting conditions"), ListOf(afflictions), (), aliases=_STATES),
        ),
        (
            afflictions,
            Field(
                "days_left",
                N_("Days of rest left"),
                Table(
                    Number(1, MAX_NUMBER),
                    afflictions.options,
                    former=afflictions.former,
                    days_of="afflictions",
                ),
                {},
                N_("Beside each, its days of rest left. With none, it lasts until it is lifted."),
            ),
        ),
    ]
    static = schema_of(Sheet)
    fields = [each if choice.options else replace(static[each.key], internal=True) for choice, each in own]
    fields += [each for each in static.fields if each.internal or each.key in sheets.Sheet.model_fields]
    return SheetSchema(tuple(fields), Sheet, rules)


def _choice(rules: Rules, kind: str, offered: Mapping[str, str]) -> Choice:
    retired = {
        key.removeprefix(f"{kind}:"): name
        for key, name in rules.retired.items()
        if key.startswith(f"{kind}:")
    }
    return Choice(labelled(offered), retired | names_of(rules.system, kind))


def _stat_kind(system: System, stat: Stat) -> Choice | Expression:
    if stat.words:
        return Choice.of({word: word for word in stat.words})
    return Expression(
        0, MAX_LENGTH, lambda text: profile_of(system, {stat.key: _with_a_point(text)}).faults.get(stat.key)
    )


def _level_kind(system: System, gauge: Gauge) -> Level:
    meaning = system.meanings.get(gauge.maximum.key) if isinstance(gauge.maximum, Name) else None
    stat = system.stats.get(meaning.key) if meaning and meaning.kind is Kind.STAT else None
    top = ("stats", stat.key) if stat and naming.plain_number(stat.text) is not None else ()
    return Level(0, MAX_NUMBER, top, gauge.start is None)


def _stat_faults(system: System, sheet: Sheet) -> Iterator[tuple[Place, Phrase]]:
    profile = profile_of(system, sheet.stats)
    yield from ((("stats", key), cause) for key, cause in profile.faults.items())
    if profile.faults:
        return
    fighter, tried = state.at_rest(system, sheet), set[str]()
    last: list[str] = []

    def as_a_target(name: Name) -> bool:
        return name.key != bare(name.key) and is_fixed(Name(bare(name.key)))

    def is_fixed(name: Name) -> bool:
        meaning = system.meanings.get(name.key)
        if meaning and meaning.kind is Kind.STAT:
            last.append(meaning.key)
            if name.key not in tried:
                tried.add(name.key)
                try_out(profile.stats[meaning.key], lambda: Reckoning(system, fighter), is_fixed)
        return name.key in profile.fixed

    for node in _always_worked_out(system):
        last.clear()
        try:
            for whose in (is_fixed, as_a_target):
                try_out(node, lambda: Reckoning(system, fighter), whose)
        except PastLimit as past:
            cause = Phrase(
                "With this value, one of the game's rules could not be played. {cause}", cause=past.phrase
            )
            yield ("stats", *last[-1:]), cause
            return


def _always_worked_out(system: System) -> Iterator[Node]:
    """For any sheet, whatever the fight."""
    yield from filter(None, (system.initiative, *(gauge.maximum for gauge in system.gauges.values())))
    for_all = (
        each.rule for each in system.actions.values() if not (each.technique or each.needs or each.cost)
    )
    for rule in filter(None, (*for_all, system.each_turn, system.rest, system.active)):
        yield from (roll.formula for roll in rule.rolls)
        yield from (effect.size for effect in rule.effects if effect.size)


def _level_faults(system: System, sheet: Sheet) -> Iterator[tuple[Place, Phrase]]:
    fighter = state.at_rest(system, sheet)
    for key, gauge in system.gauges.items():
        try:
            read(system, fighter, gauge.maximum)
        except PastLimit as past:
            yield ("gauges", key), past.phrase
