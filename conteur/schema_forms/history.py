"""What a GM's edit changed, for the history."""

from django.utils import translation

from conteur.schema_forms.shapes import shape_of
from rulesets.schema.kinds import Group
from rulesets.schema.places import value_at, with_value
from rulesets.sheets import Record
from rulesets.voice import Voice


def differences(schema: Group, before: Record, after: Record, voice: Voice) -> list[str]:
    """A line of plain text for each change to a field that the form shows, in the voice's language."""
    before, after = _spelt_out(schema, before, after), _spelt_out(schema, after, before)
    with translation.override(voice.language):
        return list(shape_of(schema).changes(before, after, (), voice))


def _spelt_out(schema: Group, record: Record, other: Record) -> Record:
    """What is empty in only one of the two reads as what it stands for: `20 → 12`."""
    fields = dict(record)
    for place, implied in schema.implied(record).items():
        if value_at(record, place) is None and value_at(other, place) is not None:
            fields = with_value(fields, place, implied.blank)
    return record.model_copy(update=fields)
