"""A character's sheet."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign import log, portraits
from campaign.models import Campaign, Character, Entry, Portrait
from conteur.access import sees_secrets, visible
from conteur.dashboard.actions import ActionPage, RowForm, page_of, store
from conteur.dashboard.sheets.field import SheetEdit
from conteur.forms import offer
from conteur.sheets.exporting import as_post
from conteur.sheets.storing import require_free_name, sheet_of
from referee.unit_of_work import unit_of_work
from referee.words.wording import Wording

_IDENTITY = ("name", "gender", "nicknames", "player_name")
_SECRETS = ("npc", "shown", "sealed", "notes")
_PLAY = ("fallback_tactic", "away_until", "clock", "retired")


class SheetForm(RowForm):
    for_any_gm = True
    main = True

    def __init__(self, action_page: ActionPage, character: Character) -> None:
        self.character, campaign = character, character.campaign
        secrets = _SECRETS if sees_secrets(action_page.user, campaign) else ()
        identity = (*_IDENTITY[:2], *["article"] * character.npc, *_IDENTITY[2:])
        super().__init__(
            action_page, "sheet", character, (*identity, *secrets, *(_PLAY if character.pk else ()))
        )
        self.edit = SheetEdit(self, character)
        self.order_fields([*identity, "sheet"])
        if character.pk:
            offer(self, "clock", campaign.clocks.filter(is_main=False))

    def carry_out(self) -> str:
        character, campaign, changes = self.character, self.character.campaign, self.changes()
        with unit_of_work(campaign):
            if "name" in changes and not character.extra:
                # A refusal would tell a co-GM a hidden name. The inbox tells the others of the namesakes.
                known = visible(self.action_page.user, Character).filter(campaign=campaign)
                others = known.filter(extra=False, retired=False).exclude(pk=character.pk)
                require_free_name(changes["name"], others.values_list("name", flat=True))
            if character.pk:
                self._change(changes)
            else:
                values = {name: self.cleaned_data[name] for name in self.columns}
                character = log.add_character(
                    Character(campaign=campaign, **values), self.edit.result(), author=self.action_page.author
                )
            return page_of(character)

    def _change(self, changes: dict[str, Any]) -> None:
        character, campaign, author = self.character, self.character.campaign, self.action_page.author
        character.refresh_from_db()
        old_name, sheet = character.name, self.edit.result()
        store(character, changes)
        log.edit_sheet(character, sheet, author=author)
        if old_name != character.name:
            text = Wording(campaign).say("{old} is now called {new}.", old=old_name, new=character.name)
            log.record(
                campaign,
                Entry.Kind.EDITED,
                sheets={character: None},
                author=author,
                day=character.day,
                text=text,
            )


class Likeness(RowForm):
    for_any_gm = True
    label = _("Save the portrait and description")
    columns = ("description",)
    picture = forms.FileField(
        label=_("Portrait"),
        help_text=_("JPEG, PNG, WebP or GIF, of 10 MB at most. It is made smaller."),
        required=False,
        widget=forms.FileInput({"accept": "image/*"}),
    )

    def __init__(self, action_page: ActionPage, character: Character) -> None:
        super().__init__(action_page, "likeness", character)
        self.character, self.portrait = character, Portrait.objects.filter(character=character).first()
        if self.portrait:
            self.fields["removed"] = forms.BooleanField(label=gettext("Remove the portrait"), required=False)

    def carry_out(self) -> None:
        character, picture = self.character, self.cleaned_data["picture"]
        jpeg = picture and portraits.encoded(picture.read(portraits.MAX_BYTES + 1))
        with unit_of_work(character.campaign):
            store(character, self.changes())
            if jpeg:
                Portrait.objects.update_or_create(character=character, defaults={"jpeg": jpeg})
            elif self.cleaned_data.get("removed"):
                Portrait.objects.filter(character=character).delete()


def new_page(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    action_page = ActionPage(request)
    return action_page.show(
        "form",
        gettext("New character"),
        campaign=campaign,
        form=SheetForm(action_page, Character(campaign=campaign)),
    )


def page(request: HttpRequest, character: Character) -> HttpResponse:
    action_page, campaign = ActionPage(request), character.campaign
    post = as_post(character, action_page.language) if sheet_of(character) else ""
    return action_page.show(
        "sheets/character",
        character,
        character=character,
        campaign=campaign,
        form=SheetForm(action_page, character),
        likeness=Likeness(action_page, character),
        copies=[("bbcode", "BBCode", post)],
    )
