"""The chronicle's search and filters."""

from django import forms
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from campaign.models import Campaign, Change, Character, Entry
from conteur.chronicle.audience import known_characters, known_entries
from conteur.chronicle.search import search
from conteur.forms import offer
from conteur.searching import words_of

Kind = Entry.Kind
_FIGHTING = (Kind.FIGHT_STARTED, Kind.ROUND, Kind.FIGHT_STOPPED, Kind.FIGHT_JOINED, Kind.FIGHT_CLOSED)
_KINDS = {
    "fights": (_("Fights"), Q(kind__in=_FIGHTING)),
    "wounds": (_("Wounds"), Q(wounds=True)),
    "recoveries": (_("Recoveries"), Q(heals=True)),
    "deaths": (_("Deaths"), Q(kills=True)),
    "notes": (_("GM's notes"), Q(kind=Kind.NOTE)),
    "nights": (_("Nights"), Q(kind__in=(Kind.NIGHT, Kind.PLANS, Kind.OCCUPATION))),
    "belongings": (_("Belongings and experience"), Q(kind__in=(Kind.BELONGINGS, Kind.EXPERIENCE))),
    "rolls": (_("Free rolls"), Q(kind=Kind.ROLL)),
    "changes": (_("GM's changes"), Q(kind__in=(Kind.EDITED, Kind.INJURY, Kind.DECISION, Kind.UNDO))),
}
_UNEVENTFUL = Q(kind=Kind.NIGHT, wounds=False, heals=False)


def _day(label: StrOrPromise) -> forms.IntegerField:
    return forms.IntegerField(label=label, required=False, min_value=1, max_value=1_000_000)


def _date(label: StrOrPromise) -> forms.DateField:
    return forms.DateField(label=label, required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))


class Filters(forms.Form):
    q = forms.CharField(label=_("Search"), required=False, max_length=200, widget=forms.SearchInput)
    character = forms.ModelChoiceField(
        Character.objects.none(), label=_("Character"), required=False, empty_label=_("Everyone")
    )
    kind = forms.ChoiceField(
        label=_("Kind of event"),
        required=False,
        choices=[("", _("Everything")), *((key, label) for key, (label, _condition) in _KINDS.items())],
    )
    first_day = _day(_("From story day"))
    last_day = _day(_("To story day"))
    since = _date(_("Played since"))
    until = _date(_("Played until"))

    def __init__(self, campaign: Campaign, query: QueryDict) -> None:
        super().__init__(query, label_suffix="")
        self._campaign = campaign
        offer(self, "character", known_characters(campaign))

    def narrowed(self) -> bool:
        return any(name != "q" for name in self.changed_data)

    def entries(self) -> QuerySet[Entry]:
        entries = known_entries(self._campaign)
        if not self.is_valid():
            return entries.none()
        chosen = self.cleaned_data
        words = words_of(chosen["q"])
        if chosen["character"]:
            entries = entries.filter(
                Exists(Change.objects.filter(entry=OuterRef("pk"), character=chosen["character"]))
            )
        if chosen["kind"]:
            entries = entries.filter(_KINDS[chosen["kind"]][1])
        elif not words:
            entries = entries.exclude(_UNEVENTFUL)
        bounds = {
            "first_day": "day__gte",
            "last_day": "day__lte",
            "since": "at__date__gte",
            "until": "at__date__lte",
        }
        entries = entries.filter(**{lookup: chosen[name] for name, lookup in bounds.items() if chosen[name]})
        return search(self._campaign, entries, words) if words else entries
