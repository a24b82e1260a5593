"""Erasing a player who asks for it."""

from django import forms
from django.db.models import Max
from django.urls import reverse
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from campaign.errors import NotAllowed
from conteur.dashboard.actions import NO_CHOICE, ActionForm, ActionPage, page_of
from referee import accounts, erasing
from referee.models import Account, CampaignThread
from referee.unit_of_work import background_work
from rulesets.text.spelling import fold


class Erase(ActionForm):
    label = _("Erase for ever")
    name = forms.CharField(label=_("Type their name to confirm"))

    def __init__(self, action_page: ActionPage, account: Account) -> None:
        super().__init__(action_page, f"erase-{account.pk}")
        self.account = account
        self.fields["name"].help_text = account.name

    def carry_out(self) -> str:
        if fold(self.cleaned_data["name"]) != fold(self.account.name):
            raise NotAllowed(gettext("This is not their name on the forum."))
        count = erasing.erase(self.account)
        told = ngettext(
            "The account is erased, with %(count)d post.",
            "The account is erased, with %(count)d posts.",
            count,
        )
        self.done = told % {"count": count}
        return reverse("admin:referee_account_changelist")


class FindAuthor(ActionForm):
    """Whoever has never posted an order has no account yet."""

    label, done = _("See what would be erased"), ""

    def __init__(self, action_page: ActionPage, campaign_thread: CampaignThread) -> None:
        super().__init__(action_page, "find-author")
        self.campaign_thread = campaign_thread
        posts = campaign_thread.thread.posts.filter(from_bot=False, erased=False)
        authors = posts.values_list("author_name", "author_id").annotate(last=Max("pk"))
        self.choices = [
            (last, name if number else gettext("%(name)s (guest, or pasted by hand)") % {"name": name})
            for name, number, last in authors.order_by("author_name__alphabetical")
        ]
        self.fields["post"] = forms.ChoiceField(label=_("Author"), choices=[("", NO_CHOICE), *self.choices])

    def carry_out(self) -> str:
        with background_work(self.campaign_thread.campaign):
            post = self.campaign_thread.thread.posts.get(pk=self.cleaned_data["post"])
            account = accounts.author_of(self.campaign_thread, post)
        return f"{page_of(account)}?erase#erase"
