"""The sheets that a GM picks for a trial. Picking changes nothing, so it goes in the address."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import cast

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext, ngettext

from campaign.models import Campaign, Character, Creature
from campaign.models.character import UnreadableSheet
from conteur.access import visible
from conteur.dashboard.actions import NO_CHOICE
from rulesets import storage
from rulesets.homebrew.sheet import Sheet
from rulesets.homebrew.trials.contenders import Contender
from rulesets.people import Gender
from rulesets.voice import Voice

NEW = "new"
# For new sheets. Names that suit any language, and need no agreement.
_STAND_INS = ("Alix", "Sacha", "Charlie", "Morgan", "Robin", "Lou", "Noa", "Eden")


class Picker(forms.Form):
    use_required_attribute = False

    def __init__(self, request: HttpRequest, campaign: Campaign, ids: str = "id") -> None:
        super().__init__({}, auto_id=f"{ids}_%s", label_suffix="")
        self._query = request.GET
        characters = visible(request.user, Character).filter(campaign=campaign, extra=False, retired=False)
        creatures = visible(request.user, Creature).filter(campaign=campaign)
        self._rows: dict[str, Character | Creature] = {}
        self._choices: list[tuple[str, object]] = [(NEW, gettext("A new sheet"))]
        for title, rows in ((gettext("Characters"), characters), (gettext("Bestiary"), creatures)):
            group = {f"{row._meta.model_name}-{row.pk}": row for row in rows.select_related("campaign")}
            self._rows |= group
            self._choices += [(title, [(key, row.name) for key, row in group.items()])] * bool(group)

    @property
    def has_sheets(self) -> bool:
        return bool(self._rows)

    def add_menu(self, name: str, label: str, *, required: bool = True) -> None:
        self.fields[name] = forms.ChoiceField(
            label=label,
            choices=self._choices if required else [("", NO_CHOICE), *self._choices],
            required=required,
            error_messages={"invalid_choice": gettext("This sheet is no longer there. Choose another.")},
        )
        self.data = {**self.data, name: self._query.get(name) or NEW * required}

    def contenders(self) -> Mapping[str, Contender]:
        """By menu, each with a name of its own. A new sheet stands in where a menu has an error."""
        self.is_valid()
        picked: dict[str, Contender] = {}
        names = Counter[str]()
        for name, field in self.fields.items():
            if isinstance(field, forms.ChoiceField) and self.data[name]:
                one = self._contender(name) or Contender(_STAND_INS[len(picked) % len(_STAND_INS)])
                names[one.name] += 1
                picked[name] = (
                    replace(one, name=f"{one.name} ({names[one.name]})") if names[one.name] > 1 else one
                )
        return picked

    def _contender(self, name: str) -> Contender | None:
        if not (row := self._rows.get(self.cleaned_data.get(name, ""))):
            return None
        try:
            return Contender(row.name, cast(Sheet, row.sheet), Gender(row.gender))
        except (UnreadableSheet, *storage.UNREADABLE):
            self.add_error(name, gettext("This sheet cannot be read. Choose another."))
            return None


def about_sheets(picked: Sequence[Contender], voice: Voice) -> str:
    said = []
    if names := [each.name for each in picked if not each.sheet]:
        new = ngettext("%(names)s has a new sheet.", "%(names)s have new sheets.", len(names))
        said.append(new % {"names": voice.join(names)})
    if len(names) < len(picked):
        said.append(gettext("Today's wounds and conditions are left out."))
    return " ".join(said)
