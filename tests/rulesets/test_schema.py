import pytest

from campaign.games import voice_for
from rulesets import engine, sheets, storage
from rulesets.fight import Entrant
from rulesets.people import Person
from rulesets.phrases import Mistake
from rulesets.schema.from_class import schema_of
from rulesets.schema.from_data import record_type
from rulesets.schema.kinds import Choice, Field, Flag, Group, ListOf, Number, Opaque, Table, Text
from rulesets.sheets import setting
from rulesets.telvalto import Telvalto
from tests.rulesets.own_game import SHEET, OwnGame
from tests.rulesets.skirmish import through_json


def test_a_class_is_described_with_its_bounds_and_defaults():
    schema = Telvalto().sheet_schema
    assert schema["attacks"] == Field("attacks", "Attacks per round", Number(1, 20), 1)
    assert (schema["max_hp"].required, schema["hp"].required) == (True, False)
    weapon = schema["weapons"].kind.item
    assert (weapon["name"].kind, weapon["range"].kind) == (Text(1, 80), Number(0, 10_000, optional=True))
    assert [field.key for field in schema.fields if field.internal] == [
        "tended_today",
        "belongings",
        "money_left",
        "xp_left",
        "status_effects",
        "undertaking",
    ]


def test_a_type_that_no_form_draws_is_still_described():
    class Odd(sheets.Sheet):
        weight: float = setting(1.5, "Weight")
        twin: "Odd | None" = None

    assert [field.kind for field in schema_of(Odd).fields[-2:]] == [Opaque(float), Opaque(Odd, optional=True)]


def test_a_description_given_as_data_comes_back_from_the_game():
    schema = OwnGame().sheet_schema
    own = schema.fields[len(sheets.Sheet.model_fields) :]
    assert own[:3] == (SHEET[0], Field("sang-froid", "Hands", Flag(), False), SHEET[2])
    assert [field.key for field in own] == [field.key for field in SHEET]


def test_such_a_sheet_is_stored_whole_in_a_fight():
    game = OwnGame()
    sheet = game.sheet_schema.validate({"élément": "ECLAIR", "rangs": {"feu": "b"}, "âge": 30})
    fight = engine.gather(game, game.rules_type(), [Entrant(Person("1", "Ann"), sheet)])
    again = storage.load_fight(game, through_json(storage.dump_fight(game, fight)))
    assert (again.fighters["1"].sheet, again.rules) == (sheet, fight.rules)


def number(key, label="A"):
    return Field(key, label, Number(), 0)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ([number("été"), number("Ete", "B")], "Ete: This name is used twice."),
        ([number("a"), number("b")], "A: This name is used twice."),
        ([number(" ")], "A name cannot be empty."),
        *(([number(key)], f"“{key}” is taken") for key in ("reach", "copy", "keys", "_a", "model_a")),
        ([Field("a", "B", Group((number("b"),))), number("a-b")], "“a-b” is taken"),
        ([Field("a", "A", Number())], "A: A house rule needs a default."),
        ([Field("a", "A", Number(2, 1), 1)], "A: Its minimum is above its maximum."),
        ([Field("a", "B", Group((Field("a", "A", Number(0, 5), 6),)))], "B › A: Its default will not do."),
        ([Field("a", "A", Choice.of({}))], "A: It needs at least one choice."),
        ([Field("a", "A", Table(Number()))], "A: It needs at least one choice."),
        ([Field("a", "A", Choice.of({"a": "Feu", "b": "feu"}), "a")], "A › feu: This name is used twice."),
        ([Field("a", "A", ListOf(Flag()))], "A: No form can hold this kind of value."),
    ],
)
def test_a_description_that_cannot_work_is_refused_with_its_place(fields, cause):
    with pytest.raises(Mistake) as caught:
        record_type(sheets.HouseRules, fields)
    assert cause in voice_for(None, "en")(caught.value.phrase)
