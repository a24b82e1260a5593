"""The bot's account: it is kept only once it has logged in, and only if nobody plays with it."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.errors import NotAllowed
from conteur.dashboard.actions import ActionPage, RowForm
from forumsync import checks
from forumsync.account_trial import AccountTrial
from forumsync.engines import ENGINES
from forumsync.errors import ForumError, Trouble
from forumsync.models import Forum

# Their usual words ask to resume the forum, which a trial has not paused.
_REFUSALS = {
    Trouble.PASSWORD_REFUSED: _(
        "The forum refused this user name or this password. Check them by logging in there yourself."
    ),
    Trouble.KEY_REFUSED: _(
        "The forum refused this user name or this API key. Check both with its administrator."
    ),
    Trouble.PASSWORD_LOST: _("Enter the account's password too."),
    Trouble.CAPTCHA: _(
        "The forum asks for a captcha. Log in there yourself with this account, solve it, then try again."
    ),
}


class BotAccount(RowForm):
    columns = ("bot_username",)
    label = _("Save and test the account")
    main = True
    password = forms.CharField(
        label=_("Bot's password"),
        help_text=_("It is kept encrypted, and never shown again."),
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        required=False,
        strip=False,
        max_length=500,
    )
    unused = forms.BooleanField(
        label=_("Nobody plays or narrates with this account any more"),
        required=False,
        widget=forms.HiddenInput,
    )

    def __init__(self, action_page: ActionPage, forum: Forum) -> None:
        super().__init__(action_page, f"account-{forum.pk}", forum)
        self.forum, self.lacks_secret = forum, _REFUSALS[Trouble.PASSWORD_LOST]
        if forum.engine and ENGINES[forum.engine].has_api:
            self.lacks_secret = _("Enter the account's API key too.")
            self.fields["password"].label = _("Bot's API key")
            self.fields["password"].help_text = _(
                "The forum's administrator makes one for this account alone, under Admin, then API keys. "
                "It is kept encrypted, and never shown again."
            )

    def carry_out(self) -> str | None:
        name, password = self.cleaned_data["bot_username"], self.cleaned_data["password"]
        if name:
            self._try(name, password).keep()
            self.done = gettext("The bot has logged in as %(name)s.") % {"name": name}
        elif password:
            raise NotAllowed(gettext("Enter the account's user name too."))
        else:
            self.forum.store(bot_username="", bot_user_id="", sealed_password="", sealed_cookies="")
            self.done = gettext("The bot has no account: you will copy its posts to the forum yourself.")
        checks.account_mended(self.forum)
        return None

    def _try(self, name: str, password: str) -> AccountTrial:
        is_new = name.casefold() != self.forum.bot_username.casefold()
        if not password and (is_new or not self.forum.has_account):
            raise NotAllowed(str(self.lacks_secret))
        trial = AccountTrial(self.forum, name, password)
        # By its name, before its password leaves. Then by its number, which only the login tells.
        self._refuse_if_played_with(trial)
        try:
            trial.client.log_in()
        except ForumError as error:
            if error.code in _REFUSALS:
                raise NotAllowed(str(_REFUSALS[error.code])) from None
            raise
        self._refuse_if_played_with(trial)
        if is_new and not self.cleaned_data["unused"]:
            self._refuse_if_it_has_posted(trial)
        return trial

    def _refuse_if_played_with(self, trial: AccountTrial) -> None:
        for account in self.forum.accounts.filter(ignored=False).order_by("-is_gm"):
            if not trial.forum.is_bot(account.member_id, account.name):
                continue
            if account.is_gm:
                raise _refusal(gettext("This is a GM's account."))
            if account.characters.exists():
                raise _refusal(gettext("This is a player's account."))

    def _refuse_if_it_has_posted(self, trial: AccountTrial) -> None:
        """During the set-up, nobody is known to be the GM yet."""
        if trial.has_posted_as_a_person(list(self.forum.threads.filter(rehearsal=None).order_by("pk"))):
            self.fields["unused"].widget = forms.CheckboxInput()
            raise _refusal(gettext("This account has posted in the topic: it may be yours, or a player's."))


def _refusal(cause: str) -> NotAllowed:
    reason = gettext("Nothing that the bot's account posts is played, so register one for the bot alone.")
    return NotAllowed(f"{cause} {reason}")
