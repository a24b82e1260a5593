"""The page that renames one of the game's things, everywhere."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.models import Campaign
from conteur.dashboard.actions import ActionForm, ActionPage
from conteur.dashboard.builder.editions.confirming import Confirm
from conteur.dashboard.builder.editions.pages import name_or_404, show
from conteur.dashboard.builder.editions.uses import uses
from conteur.dashboard.builder.games import own_rules
from rulesets.homebrew import file
from rulesets.homebrew.definition import MAX_NAME
from rulesets.homebrew.editions.mentions import mentions
from rulesets.homebrew.editions.renaming import by_old_word, renamed, rewritten
from rulesets.homebrew.editions.revision import Revision, revised
from rulesets.homebrew.editions.things import Thing, called
from rulesets.homebrew.faults import FaultyGame
from rulesets.homebrew.naming import word_for
from rulesets.phrases import Mistake


class NewName(ActionForm):
    label = _("Show what would change")
    stays = True
    name = forms.CharField(label=_("New name"), max_length=MAX_NAME)

    def __init__(self, action_page: ActionPage, campaign: Campaign, thing: Thing) -> None:
        self.rules, self.thing = own_rules(campaign), thing
        super().__init__(action_page, "name", {"name": name_or_404(self.rules.system, thing)})
        self.voice = campaign.voice(action_page.language)
        self.revision: Revision | None = None
        if action_page.request.POST.get("_action") == "rename":  # The confirmation carries the name back.
            self.is_bound = True
            self.data = {self.add_prefix("name"): action_page.request.POST.get("rename-name", "")}

    def clean_name(self) -> str:
        name = "".join(filter(str.isprintable, " ".join(self.cleaned_data["name"].split())))
        if name == self.initial["name"]:
            raise forms.ValidationError(gettext("This is already its name."))
        try:
            definition = renamed(self.rules.system, self.thing, name)
            self.revision = revised(self.rules, file.written(definition), {self.thing: name})
        except Mistake as mistake:
            raise forms.ValidationError(self.voice(mistake.phrase)) from None
        except FaultyGame as faulty:
            raise forms.ValidationError([self.voice(each.cause) for each in faulty.faults]) from None
        return name

    def carry_out(self) -> None:
        """The page shows the preview."""


def page(request: HttpRequest, campaign: Campaign, kind: str, key: str) -> HttpResponse:
    action_page, thing = ActionPage(request), Thing(kind, key)
    form = NewName(action_page, campaign, thing)
    system, confirm, rules = form.rules.system, None, []
    if form.is_valid() and form.revision:
        confirm = Confirm(action_page, "rename", campaign, form.revision)
        confirm.label = gettext("Rename it")
        confirm.fields["name"] = forms.CharField(widget=forms.HiddenInput, initial=form.cleaned_data["name"])
        words = by_old_word(system, form.revision.renamed)
        found = [each for each in mentions(file.tables_of(system.definition)) if each.words & words.keys()]
        listed = uses(campaign, system, found, form.voice)
        rules = [(use, rewritten(each, words)) for use, each in zip(listed, found, strict=True)]
    form.main = confirm is None
    stat = system.stats[key] if kind == "stat" else None
    return show(
        action_page,
        "rename",
        gettext("Rename %(what)s") % {"what": form.voice(called(kind, form.initial["name"]))},
        campaign,
        form=form,
        confirm=confirm,
        rules=rules,
        kind=kind,
        words=[(word, word_for(word)) for word in stat.words] if stat else [],
    )
