"""Posts that the GM brings by hand: first a preview, then those that are ticked."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from django import forms
from django.core import signing
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from pydantic import TypeAdapter

from campaign.errors import NotAllowed
from conteur.dashboard.actions import ActionForm, ActionPage, text_box
from conteur.dashboard.forums import held_pages, picking
from conteur.dashboard.forums.paste_notes import notes_on, round_note, why_unticked
from conteur.dashboard.models import HeldPage
from conteur.dashboard.resending import let_back_show
from conteur.forms import number_in
from forumsync.client import MAX_PAGE_BYTES
from forumsync.engines import quoted_lines, saved_file
from forumsync.errors import ForumError, Trouble
from forumsync.manual.saved_pages import look_at_saved_page
from referee.models import CampaignThread
from referee.pastes.authors import suggestions
from referee.pastes.model import Paste, Preview
from referee.pastes.playing import Outcome, play
from referee.pastes.previews import preview

# Django refuses a form above 2.5 MB.
LONGEST_STATE = 2_000_000
# Buttons in one post. Once one is pressed, the later lines are another post's, with buttons of its own.
MOST_SPLITS = 20
_PASTE = TypeAdapter(Paste)


def bringing(action_page: ActionPage, campaign_thread: CampaignThread) -> dict[str, Any]:
    """The context of `bring.html` and `preview.html`."""
    confirm = PlayTicked(action_page, campaign_thread)
    paste = PastePosts(action_page, campaign_thread, confirm)
    if action_page.request.method == "GET" and "page" in action_page.request.GET and confirm.offered:
        confirm.show_held_page()
    if shown := confirm.paste or (confirm.shown and confirm.shown.paste):
        paste.initial = {"text": shown.text, "author": shown.author}
    upload = UploadPage(action_page, campaign_thread, confirm)
    return {"confirm": confirm, "paste": paste, "upload": upload, "authors": suggestions(campaign_thread)}


class PlayTicked(ActionForm):
    """The preview. It carries the paste, signed, so that nothing is stored until the GM confirms."""

    main = True

    def __init__(self, action_page: ActionPage, campaign_thread: CampaignThread) -> None:
        super().__init__(action_page, "ticked")
        self.campaign_thread, self.salt = campaign_thread, f"conteur.paste.{campaign_thread.pk}"
        self.label = _("Play the ticked posts") if campaign_thread.followed else _("Keep the ticked posts")
        self.paste = self._posted_paste() if self.is_bound else None
        self.shown: Preview | None = None
        self.state = self.refusal = ""
        self.held = held_pages.named_in(action_page.request)
        # Where the GM can point at the held page's posts.
        self.picker = picking.address_for(campaign_thread, self.held) if self.held and self.held.data else ""

    def show_held_page(self) -> None:
        if self.held is None:
            self.refusal = gettext("That page is no longer kept. Bring it again.")
            return
        try:
            self.show(self._paste_of(self.held))
        except ForumError as refusal:
            self.refusal = str(refusal)
            self.picker = self.picker if refusal.code in picking.CURED else ""

    def _paste_of(self, held: HeldPage) -> Paste:
        """What was copied may be only a part of a page, and is then read as text."""
        try:
            return Paste.of_page(
                look_at_saved_page(self.campaign_thread.thread, held.data, copied=bool(held.text))
            )
        except ForumError:
            if not held.text:
                raise
        return self.paste_of_text(held.text, "", held.data)

    def paste_of_text(self, text: str, author: str, markup: bytes) -> Paste:
        paste = Paste(text, author)
        with suppress(ForumError):
            paste.quoted = self.campaign_thread.order_lines("\n".join(quoted_lines(markup))) if markup else []
        return paste

    def show(self, paste: Paste) -> None:
        """Raises ForumError."""
        shown = preview(self.campaign_thread, paste)
        self.state = signing.dumps(
            _PASTE.dump_python(shown.paste, mode="json"), salt=self.salt, compress=True
        )
        if len(self.state) > LONGEST_STATE:
            raise ForumError(Trouble.TOO_MUCH_PASTED)
        self.shown, self.stays = shown, True
        let_back_show(self.action_page.request)

    def carry_out(self) -> str | None:
        if self.paste is None:
            raise NotAllowed(gettext("Things have moved on since this page was shown. Look again."))
        # Another button than the main one only changes the preview.
        if "check" not in self.data and "split" not in self.data and "join" not in self.data:
            try:
                self.done = self._tell(play(self.campaign_thread, self.paste))
                return self.action_page.request.path
            except (NotAllowed, ForumError) as refusal:
                self.refusal = str(refusal)
        try:
            self.show(self.paste)
        except ForumError as refusal:
            self.refusal = str(refusal)
            self.show(replace(self.paste, headings={}))
        return None

    def cards(self) -> list[dict[str, Any]]:
        assert self.shown
        voice = self.campaign_thread.campaign.voice(self.action_page.language)
        return [
            {
                "row": row,
                "why": why_unticked(row, self.campaign_thread.campaign.zone),
                "notes": notes_on(row, voice),
                "is_long": len(row.text) > 500 or row.text.count("\n") > 10,
                "can_join": above and row.piece and row.piece.doubtful,
                "above": above and above.key,
                "splits": list(row.piece.possible_headings.items())[:MOST_SPLITS] if row.piece else [],
            }
            for above, row in zip([None, *self.shown.rows], self.shown.rows, strict=False)
        ]

    def lacks_authors(self) -> bool:
        return self.shown is not None and not all(row.author.name for row in self.shown.rows if row.playable)

    def round_note(self) -> str:
        return round_note(self.campaign_thread, self.shown.round if self.shown else None)

    def _posted_paste(self) -> Paste | None:
        try:
            paste = _PASTE.validate_python(signing.loads(self.data.get("ticked-state", ""), salt=self.salt))
        except (signing.BadSignature, ValueError):
            return None
        for key, choice in paste.choices.items():
            typed = self.data.get(f"ticked-author{key}", choice.author)
            author = " ".join("".join(each for each in typed if each.isprintable() or each.isspace()).split())
            paste.choices[key] = replace(choice, ticked=f"ticked-post{key}" in self.data, author=author[:200])
        for button, opens in (("split", True), ("join", False)):
            if (line := number_in(self.data.get(button))) is not None:
                paste.headings[line] = opens
                paste.choices.pop(line, None)
        return paste

    def _tell(self, outcome: Outcome) -> str:
        if outcome.already:
            return (
                gettext("These posts were already played. Nothing was played twice.")
                if self.campaign_thread.followed
                else gettext("These posts have already been read. Nothing was played twice.")
            )
        read = ngettext("%(count)d new post was read.", "%(count)d new posts were read.", outcome.read)
        unticked = ngettext(
            "%(count)d was not ticked, and is not played.",
            "%(count)d were not ticked, and are not played.",
            outcome.unticked,
        )
        told = read % {"count": outcome.read} if outcome.read else gettext("No new post was read.")
        return f"{told} {unticked % {'count': outcome.unticked}}" if outcome.unticked else told


class _Bring(ActionForm):
    done = ""

    def __init__(
        self, action_page: ActionPage, campaign_thread: CampaignThread, confirm: PlayTicked | None = None
    ) -> None:
        super().__init__(action_page, type(self).__name__.lower())
        self.campaign_thread, self.confirm = (
            campaign_thread,
            confirm or PlayTicked(action_page, campaign_thread),
        )

    def to_the_preview(self, data: bytes, text: str = "") -> str:
        request = self.action_page.request
        return held_pages.with_page(request.path, held_pages.hold(request, data, text))


class PastePosts(_Bring):
    label = _("Read these posts")
    main = True
    # With no `max_length`, at which a browser would cut the paste short and say nothing.
    text = text_box(
        _("What was posted"),
        6,
        help_text=_(
            "Select the whole of the topic's page and copy it, or start each post with its author, "
            "as in “Aldric:”. You see them before they are played."
        ),
    )
    author = forms.CharField(
        label=_("Author"),
        help_text=_("Only for a single post, pasted without its author's name."),
        required=False,
        max_length=200,
    )

    # The markup that the clipboard holds beside the text, from `paste.js`.
    html = forms.CharField(required=False, widget=forms.HiddenInput({"data-markup-of": "text"}))

    def carry_out(self) -> str | None:
        text, author, html = (self.cleaned_data[name] for name in ("text", "author", "html"))
        if html and not author:
            return self.to_the_preview(saved_file(html, ""), text)
        self.confirm.show(self.confirm.paste_of_text(text, author, saved_file(html, "")))
        self.stays = True
        return None


class UploadPage(_Bring):
    label = _("Read this page")
    page = forms.FileField(label=_("The topic's page, saved from your browser"))

    def carry_out(self) -> str:
        return self.to_the_preview(self.cleaned_data["page"].read(MAX_PAGE_BYTES + 1))
