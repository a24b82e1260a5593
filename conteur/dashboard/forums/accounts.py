"""Whom a forum account plays."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from campaign.models import Character
from conteur.access import sees_secrets
from conteur.dashboard.actions import ActionForm, ActionPage, columns_of
from conteur.dashboard.forums.erasing import Erase, elsewhere
from conteur.forms import offer
from referee import accounts, erasing, processing
from referee.models import Account


class LinkCharacters(ActionForm):
    main = True
    characters = forms.ModelMultipleChoiceField(
        Character.objects.none(), label=_("Plays"), widget=forms.CheckboxSelectMultiple, required=False
    )

    def __init__(self, action_page: ActionPage, account: Account) -> None:
        self.account = account
        trusted = sees_secrets(action_page.user, account.campaign)
        self.known = account.campaign.characters.filter(extra=False, retired=False)
        if not trusted:
            # Whoever plays an NPC, or speaks as the GM, can have the bot tell secrets.
            self.known = self.known.filter(npc=False)
            self.for_any_gm = _is_a_player_s(account)
        # A name alone proves nothing, so only the character asked for is ticked in advance.
        ticked = [*account.characters.values_list("pk", flat=True), account.asks_for_id]
        super().__init__(
            action_page,
            f"link-{account.pk}",
            {"characters": ticked, "is_gm": account.is_gm, "ignored": account.ignored},
        )
        self.fields |= columns_of(Account, ["is_gm", "ignored"] if trusted else ["ignored"])
        offer(self, "characters", self.known)
        self.warning = "" if self.is_bound else accounts.why_unlinkable(account)

    def carry_out(self) -> None:
        chosen, unseen = self.cleaned_data, self.account.characters.exclude(pk__in=self.known)
        link(
            self.account,
            [*chosen["characters"], *unseen],
            is_gm=chosen.get("is_gm", False),
            ignored=chosen["ignored"],
        )


def _is_a_player_s(account: Account) -> bool:
    asks_for_an_npc = account.asks_for is not None and account.asks_for.npc
    return not (account.is_gm or asks_for_an_npc or account.characters.filter(npc=True).exists())


def link(
    account: Account, characters: list[Character], *, is_gm: bool = False, ignored: bool = False
) -> None:
    """Where the GM pastes posts, no worker will come to play those that were waiting."""
    accounts.link(account, characters, is_gm=is_gm, ignored=ignored)
    if not account.forum.bot_reads:
        for campaign_thread in account.campaign.campaign_threads.filter(
            thread__forum=account.forum, followed=True
        ):
            processing.play_by_hand(campaign_thread)


def page(request: HttpRequest, account: Account) -> HttpResponse:
    action_page = ActionPage(request)
    return action_page.show(
        "forums/account",
        account,
        account=account,
        campaign=account.campaign,
        form=LinkCharacters(action_page, account),
        erase=Erase(action_page, account),
        elsewhere=elsewhere(request.user, account),
        post_count=erasing.posts_of(account).count(),
    )
