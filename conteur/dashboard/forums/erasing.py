"""Erasing a player who asks for it."""

from collections.abc import Iterator

from django import forms
from django.db.models import Max, QuerySet
from django.urls import reverse
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from campaign.errors import NotAllowed
from campaign.models import Character
from combat.models import Encounter, Participant
from conteur.access import Visitor, visible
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
        self.warning = " ".join(_consequences(account))

    def carry_out(self) -> str:
        if fold(self.cleaned_data["name"]) != fold(self.account.name):
            raise NotAllowed(gettext("This is not their name on the forum."))
        count = erasing.erase(self.account)
        told = ngettext(
            "%(name)s is erased from “%(campaign)s”, with %(count)d post.",
            "%(name)s is erased from “%(campaign)s”, with %(count)d posts.",
            count,
        )
        self.done = told % {"name": self.account.name, "campaign": self.account.campaign, "count": count}
        return reverse("admin:referee_account_changelist")


def _consequences(account: Account) -> Iterator[str]:
    if account.is_gm:
        yield gettext(
            "This account speaks as the GM. "
            "Once it is erased, the bot refuses its orders until you mark it again."
        )
    others = Account.objects.filter(campaign=account.campaign_id, ignored=False).exclude(pk=account.pk)
    alone = Character.objects.filter(pk__in=account.characters.values("pk")).exclude(accounts__in=others)
    fighters = Participant.objects.filter(
        character__in=alone, encounter__status=Encounter.Status.RUNNING, tactic=""
    )
    for each in fighters.select_related("character", "encounter"):
        words = gettext(
            "Nobody would play %(names)s in “%(fight)s”, whose rounds would wait: "
            "give them a tactic, or another player."
        )
        yield words % {"names": each.character, "fight": each.encounter}


def elsewhere(user: Visitor, account: Account) -> QuerySet[Account]:
    """The same member in the user's other campaigns."""
    same = visible(user, Account).filter(forum=account.forum_id, member_id=account.member_id)
    same = same if account.member_id else same.filter(name=account.name)
    return same.exclude(pk=account.pk).select_related("campaign")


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
