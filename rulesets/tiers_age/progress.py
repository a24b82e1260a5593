"""What experience can raise on a sheet. A trait goes up by rungs."""

from rulesets.text.plurals import same_name
from rulesets.text.spelling import fold
from rulesets.tiers_age.boxes import Row
from rulesets.tiers_age.ladder import FACES
from rulesets.tiers_age.sheet import Sheet
from rulesets.tiers_age.skills import WORDS, Trait, key_of

_ROWS = {
    Row.FATIGUE: ("fatigue", "case de fatigue", "fatigue box"),
    Row.LIGHT: ("blessure légère", "case de blessure légère", "light wound"),
    Row.GRAVE: ("blessure grave", "case de blessure grave", "grave wound"),
}


def improved(sheet: Sheet, name: str, amount: int, *, may_be_new: bool) -> Sheet | None:
    fields = sheet.model_dump()
    key = next((each for each in sheet.skills if fold(each) == fold(name)), key_of(name))
    row = next((row for row, words in _ROWS.items() if any(same_name(name, word) for word in words)), None)
    if key in list(Trait):
        rung = FACES.index(sheet.traits.faces(Trait(key))) + amount
        fields["traits"][key] = f"d{FACES[rung]}" if rung < len(FACES) else None
    elif row:
        fields["boxes"][row.value] += amount
    elif fold(name) in ("course", "running"):
        fields["running"] += amount
    elif may_be_new or key in sheet.skills or key in WORDS:
        fields["skills"][key] = sheet.skills.get(key, 0) + amount
    else:
        return None
    return Sheet.model_validate(fields)
