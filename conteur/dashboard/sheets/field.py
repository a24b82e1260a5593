"""A sheet's place in a form."""

from functools import partial
from typing import Any

from django.utils.translation import gettext

from campaign.models import Character, Creature
from conteur.dashboard.actions import ActionForm
from conteur.dashboard.record_edits import RecordEdit
from conteur.schema_forms import RecordField
from conteur.sheets.gauges import followed, with_gauges_following
from conteur.sheets.storing import sheet_of
from rulesets.schema.places import value_at, with_value
from rulesets.sheets import Sheet


class SheetEdit(RecordEdit[Sheet]):
    """Adds the field `sheet`. A new one starts as an ordinary fighter's, as does one that no longer reads."""

    def __init__(self, form: ActionForm, owner: Character | Creature) -> None:
        campaign = owner.campaign
        self._form, self._owner, self._game = form, owner, campaign.game
        super().__init__(form, sheet_of(owner) or self._game.plain_sheet(campaign.rules))
        form.fields["sheet"] = RecordField(
            self._game.sheet_schema,
            campaign.voice(form.action_page.language),
            self._game.catalogues(campaign.rules),
            partial(with_gauges_following, self._game, self.shown),
            label=gettext("Sheet"),
            initial=self.shown,
        )

    def result(self) -> Sheet:
        """Refresh the owner first, under the campaign's lock."""
        return self.applied_to(sheet_of(self._owner) or self.shown, self._form.cleaned_data["sheet"])

    def values_for(self, current: Sheet, typed: Sheet) -> dict[str, Any]:
        """A gauge that only followed its maximum in the form follows it from where it stands by now."""
        values = super().values_for(current, typed)
        for ceiling in self._game.ceilings:
            if value_at(typed, ceiling.value) == followed(ceiling, self.shown, typed):
                values = with_value(values, ceiling.value, followed(ceiling, current, values))
        schema = self._game.sheet_schema
        return dict(schema.settled(current, schema.edited(current, values)))
