"""One Django form field that holds a whole record."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import pydantic
from django import forms
from django.utils import translation
from django.utils.safestring import SafeString

from conteur.schema_forms.parts import Catalogues, Draft, Inputs, Spot, headed
from conteur.schema_forms.shapes import shape_of
from rulesets.schema.kinds import Group
from rulesets.sheets import HouseRules, Record
from rulesets.text.validation import faults
from rulesets.voice import Voice

# Adjusts what was typed before it is checked.
Settle = Callable[[dict[str, Any]], dict[str, Any]]


@dataclass(frozen=True)
class Submission:
    inputs: Inputs
    initial: Record | None = None


@dataclass(frozen=True)
class Editor:
    """Goes between a record and its inputs, for the field and the widget alike."""

    schema: Group
    voice: Voice
    catalogues: Catalogues
    settle: Settle

    def start(self, initial: Record | None) -> Record | None:
        if initial is None and issubclass(record_type := self.schema.record_type, HouseRules):
            return record_type().localised(self.voice.translate)
        return initial

    def draft(self, submission: Submission) -> tuple[Spot, Draft]:
        """A post that holds none of the inputs leaves the record as it was."""
        start = self.start(submission.initial)
        inputs = dict(submission.inputs) or shape_of(self.schema).fill(start, "")
        implied = self.schema.implied(start) if start else {}
        return Spot(initial=start), Draft(self.voice, self.catalogues, inputs, implied)

    def read(self, root: Spot, draft: Draft) -> Record | None:
        """None if there are faults, which are then in the draft."""
        with translation.override(self.voice.language):
            typed = shape_of(self.schema).read(root, draft)
        try:
            record = self.schema.edited(root.initial, self.settle(typed))
        except pydantic.ValidationError as error:
            for place, cause in faults(error):
                draft.blame(draft.spot_at(place), cause)
            return None
        return None if draft.faults else record


class RecordWidget(forms.Widget):
    use_fieldset = True

    class Media:
        css = {"all": ["conteur/schema_forms.css"]}
        js = ["conteur/schema_forms.js"]

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self.editor = editor

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Submission:
        keys = (key for key in data if key.startswith(f"{name}-"))
        return Submission({key.removeprefix(name): _texts(data, key) for key in keys})

    def value_omitted_from_data(self, data: Mapping[str, Any], files: Any, name: str) -> bool:
        return not self.value_from_datadict(data, files, name).inputs

    def id_for_label(self, id_: str) -> str:
        return ""

    def render(
        self, name: str, value: Any, attrs: dict[str, Any] | None = None, renderer: Any = None
    ) -> SafeString:
        attrs = self.build_attrs(self.attrs, attrs)
        root, draft = self.editor.draft(_submitted(value))
        if isinstance(value, Submission):
            self.editor.read(root, draft)
        draft.html_name, draft.html_id = name, attrs.get("id") or f"id_{name}"
        with translation.override(self.editor.voice.language):
            cells = shape_of(self.editor.schema).cells(root, draft)
            return SafeString(draft.render("record", root, cells=cells, disabled=attrs.get("disabled")))


class BoundRecord(forms.BoundField):
    @property
    def data(self) -> Submission:
        """Django hides the initial value from `clean`, which needs it for the fields that are not shown."""
        return Submission(super().data.inputs, self.initial)


class RecordField(forms.Field):
    """Edits any record. `catalogues` offers ready-made rows, by the name of the field they suit."""

    def __init__(
        self,
        schema: Group,
        voice: Voice,
        catalogues: Catalogues | None = None,
        settle: Settle = dict,
        **kwargs: Any,
    ) -> None:
        self._editor = Editor(schema, voice, catalogues or {}, settle)
        super().__init__(widget=RecordWidget(self._editor), **kwargs)

    def get_bound_field(self, form: forms.BaseForm, field_name: str) -> BoundRecord:
        return BoundRecord(form, self, field_name)

    def to_python(self, value: Any) -> Record:
        root, draft = self._editor.draft(_submitted(value))
        record = self._editor.read(root, draft)
        if record is None:
            with translation.override(draft.voice.language):
                lines = [headed(spot.trail, cause) for spot, cause in draft.faults.values()]
            raise forms.ValidationError([forms.ValidationError(line, code="invalid") for line in lines])
        return record

    def has_changed(self, initial: Any, data: Any) -> bool:
        if self.disabled:
            return False
        return self._outcome(Submission({}, initial)) != self._outcome(Submission(data.inputs, initial))

    def _outcome(self, submission: Submission) -> object:
        """The record, or what was typed if it makes none yet, as in a new sheet left untouched."""
        root, draft = self._editor.draft(submission)
        if (record := self._editor.read(root, draft)) is not None:
            return record
        return shape_of(self._editor.schema).read(root, draft), draft.faults.keys()


def _submitted(value: Any) -> Submission:
    return value if isinstance(value, Submission) else Submission({}, value)


def _texts(data: Mapping[str, Any], key: str) -> list[str]:
    values = data.getlist(key) if hasattr(data, "getlist") else data[key]
    # PostgreSQL cannot store a null character.
    return [
        str(each).replace("\0", "") for each in (values if isinstance(values, list | tuple) else [values])
    ]
