import dataclasses
from typing import get_type_hints

import pytest

from rulesets import storage
from rulesets.conditions import Condition
from rulesets.downtime.lots import Lot
from rulesets.downtime.records import StatusEffect
from rulesets.formulas import Formula
from rulesets.notation.results import Result, Target, Working
from rulesets.people import Gender, Person, Thing
from rulesets.rolls import Roll
from rulesets.telvalto.events import Blow
from rulesets.telvalto.sheet import Skill
from tests.rulesets.telvalto.cast import GAME, fight

WHO, DICE = Person("1", "Éloïse", Gender.FEMININE), Formula.parse("1d6+1")
ROLL = Roll(3, DICE, (4,), ((-2, "gm"),))
_PLAIN = {Person: WHO, Thing: Thing("épée"), Roll: ROLL, Formula: DICE, int: 2, str: "texte", bool: True}
WORKING = Working(7, ("2d20kh1",), (("5 + 2", "force"),), (3,))
SAMPLES = {
    **_PLAIN,
    **{shape | None: value for shape, value in _PLAIN.items()},
    Condition: Condition.PRONE,
    Condition | None: Condition.PRONE,
    StatusEffect | None: StatusEffect(name="en feu", toll=DICE, rounds=2),
    Lot: Lot("", 3, is_money=True),
    tuple[Lot, ...]: (Lot("corde", 2, "cordes"),),
    tuple[Person, ...]: (WHO,),
    Blow: Blow.CHARGE,
    Skill: Skill.MELEE,
    tuple[tuple[Person, Roll], ...]: ((WHO, ROLL),),
    tuple[Result, ...]: (Result(WORKING, Target("<", Working(9), True), "texte"),),
}


@pytest.mark.parametrize("kind", GAME.events)
def test_every_event_is_stored_whole_and_told_in_both_languages(kind):
    shape, scene = GAME.events[kind], fight()
    hints = get_type_hints(shape)
    scene.events = (shape(*(SAMPLES[hints[field.name]] for field in dataclasses.fields(shape))),)
    scene.check_events()
    french, english = (scene.report(language, reveal=True) for language in ("fr", "en"))
    assert french == english == [] if shape.silent else french != english


def test_what_a_later_release_stored_is_refused():
    with pytest.raises(storage.NewerFormat):
        storage.load_events(GAME, {"format": storage.FORMAT + 1, "data": []})
