"""Posts that the GM brings by hand."""

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from conteur.dashboard.desk import Desk, Task, text_box
from forumsync import by_hand
from forumsync.models import Post
from forumsync.pages.page import MAX_PAGE_BYTES
from forumsync.pasting import MAX_CHARACTERS
from referee import attending
from referee.models import Table


class _Bring(Task):
    def __init__(self, desk: Desk, table: Table) -> None:
        super().__init__(desk, type(self).__name__.lower())
        self.table = table

    def carry_out(self) -> None:
        count = len(self._add())
        if self.table.followed:
            attending.play_by_hand(self.table)
        self.done = ngettext("%(count)d new post was read.", "%(count)d new posts were read.", count) % {
            "count": count
        }

    def _add(self) -> list[Post]:
        raise NotImplementedError


class PastePosts(_Bring):
    label = _("Read these posts")
    main = True
    author = forms.CharField(
        label=_("Author"),
        help_text=_("For several posts at once, leave empty, and start each with a line such as “Aldric:”."),
        required=False,
        max_length=200,
    )
    text = text_box(_("What was posted"), 6, max_length=MAX_CHARACTERS)

    def _add(self) -> list[Post]:
        author, text = self.cleaned_data["author"], self.cleaned_data["text"]
        if not author:
            return by_hand.add_pasted(self.table.thread, text)
        return list(filter(None, [by_hand.add_post(self.table.thread, author, text)]))


class UploadPage(_Bring):
    label = _("Read this page")
    page = forms.FileField(label=_("The topic's page, saved from your browser"))

    def _add(self) -> list[Post]:
        return by_hand.add_page(self.table.thread, self.cleaned_data["page"].read(MAX_PAGE_BYTES + 1))
