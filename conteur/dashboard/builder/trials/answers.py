"""A template's questions, as a form."""

from typing import Any

from django import forms
from django.utils.html import escape
from django.utils.translation import gettext_lazy as _

from campaign.models import Campaign
from conteur.dashboard.actions import ActionForm, ActionPage
from conteur.dashboard.builder.editions.replacing import ReplaceGame
from conteur.dashboard.builder.editions.saving import save_game
from rulesets.homebrew import file
from rulesets.homebrew.templates.questions import Kind, Question
from rulesets.homebrew.templates.template import BadAnswers, Template

_CONFIRMATION = "replace"


class Answers(ActionForm):
    """It saves the game at once, unless there are sheets: then `confirmation` shows what becomes of them."""

    label = _("Create the game")
    done = _("Your game is ready to play. You can change any part of it, now or later.")
    main = True

    def __init__(self, action_page: ActionPage, campaign: Campaign, template: Template, then: str) -> None:
        super().__init__(action_page, f"template-{template.key}", template.defaults(campaign.voice()))
        self.campaign, self.template, self.then = campaign, template, then
        self.voice = campaign.voice(action_page.language)
        self.fields |= {each.key: self._field(each) for each in template.questions}
        self.stays = campaign.characters.exists() or campaign.creatures.exists()
        if self.stays:
            self.label = _("Show what would change")
        posted = action_page.request.POST
        if posted.get("_action") == _CONFIRMATION:  # It carries the answers back.
            self.is_bound = True
            self.data = {self.add_prefix(key): posted.get(f"{_CONFIRMATION}-{key}") for key in self.fields}

    def _field(self, question: Question) -> forms.Field:
        """The template judges the answers, so that all its remarks come at once."""
        label, help_text = map(self.voice.translate, (question.label, question.help))
        options: dict[str, Any] = {"label": label, "help_text": escape(help_text), "required": False}
        if question.kind is Kind.FLAG:
            return forms.BooleanField(**options)
        if question.kind is Kind.CHOICE:
            choices = [(value, self.voice.translate(text)) for value, text in question.choices.items()]
            options["widget"] = forms.Select(choices=choices)
        elif question.kind is Kind.NUMBER:
            options["widget"] = forms.TextInput({"inputmode": "numeric"})
        elif question.kind is Kind.NAMES:
            options["widget"] = forms.Textarea({"rows": 2})
        return forms.CharField(**options)

    def clean(self) -> None:
        try:
            self.game = self.template.game(self.cleaned_data, self.campaign.voice())
        except BadAnswers as bad:
            for key, cause in bad.causes.items():
                if key not in self.errors:
                    self.add_error(key, self.voice(cause))

    def confirmation(self) -> ReplaceGame | None:
        is_awaited = self.stays or self.action_page.request.POST.get("_action") == _CONFIRMATION
        if not (is_awaited and self.offered and self.is_valid()):
            return None
        confirm = ReplaceGame(self.action_page, self.campaign, file.written(self.game), name=_CONFIRMATION)
        for key, answer in self.cleaned_data.items():
            confirm.fields[key] = forms.CharField(widget=forms.HiddenInput, initial=answer, required=False)
        confirm.then, self.main = self.then, False
        return confirm

    def carry_out(self) -> str:
        if not self.stays:
            save_game(self.campaign, self.game, self.action_page.author)
        return self.then
