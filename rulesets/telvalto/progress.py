"""What experience can raise on a sheet."""

from collections.abc import Mapping

from rulesets.telvalto.sheet import SKILL_WORDS, Sheet, key_of
from rulesets.text.plurals import same_name
from rulesets.text.spelling import fold


def improved(
    sheet: Sheet, name: str, amount: int, words: Mapping[str, tuple[str, ...]], *, may_be_new: bool
) -> Sheet | None:
    """`words` are what people call the sheet's numbers."""
    fields = dict(sheet)
    field = next((key for key in words if any(same_name(name, word) for word in words[key])), None)
    skill = next((each for each in sheet.skills if fold(each) == fold(name)), key_of(name))
    if field == "max_hp":
        fields |= {"max_hp": sheet.max_hp + amount, "hp": sheet.hp and sheet.hp + amount}
    elif field and field != "hp":
        fields[field] += amount
    elif not field and (may_be_new or skill in sheet.skills or skill in SKILL_WORDS):
        fields["skills"] = sheet.skills | {skill: sheet.skills.get(skill, 0) + amount}
    else:
        return None
    return Sheet.model_validate(fields)
