from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from forumsync import vault
from forumsync.models.troubled import Troubled


class Forum(Troubled):
    name = models.CharField(_("name"), max_length=200)
    base_url = models.URLField(
        _("address"), max_length=300, unique=True, help_text=_("The forum's home page.")
    )
    engine = models.CharField(
        _("engine"), max_length=20, choices=[("forumactif", "Forumactif"), ("phpbb", "phpBB")]
    )
    bot_username = models.CharField(
        _("bot's user name"),
        max_length=200,
        blank=True,
        help_text=_("An account made for the bot. Without one, it reads as a guest and cannot post."),
    )
    bot_user_id = models.CharField(
        _("bot's member number"), max_length=20, blank=True, help_text=_("Filled in when the bot logs in.")
    )
    request_gap = models.FloatField(
        _("gap between requests"),
        default=3,
        validators=[MinValueValidator(0), MaxValueValidator(30)],
        help_text=_("In seconds. A forum may ban a bot that goes too fast."),
    )
    poll_interval = models.PositiveIntegerField(
        _("reading interval"),
        default=120,
        validators=[MinValueValidator(1), MaxValueValidator(86400)],
        help_text=_("In seconds: how often the bot looks for new posts in an active thread."),
    )
    paused = models.BooleanField(
        _("paused"), default=False, help_text=_("The bot neither reads nor posts on a paused forum.")
    )
    sealed_password = models.TextField(blank=True, editable=False)
    sealed_cookies = models.TextField(blank=True, editable=False)
    # Flood control applies to the account, whatever the thread.
    next_send_at = models.DateTimeField(default=timezone.now, editable=False)
    sending_until = models.DateTimeField(null=True, editable=False)
    logging_in_until = models.DateTimeField(null=True, editable=False)

    class Meta:
        verbose_name = _("forum")
        verbose_name_plural = _("forums")

    def __str__(self) -> str:
        return self.name

    @property
    def bot_password(self) -> str:
        return vault.unseal(self.sealed_password)

    @bot_password.setter
    def bot_password(self, password: str) -> None:
        self.sealed_password = vault.seal(password)
        self.sealed_cookies = ""

    @property
    def has_account(self) -> bool:
        return bool(self.bot_username and self.sealed_password)

    def is_bot(self, author_id: str | None, author_name: str) -> bool:
        """By member number; by name where a page shows none, or before the first login."""
        if author_id and self.bot_user_id:
            return author_id == self.bot_user_id
        return bool(self.bot_username) and author_name.casefold() == self.bot_username.casefold()


class Host(models.Model):
    """When a host and port may next be asked for a page, by any worker."""

    address = models.CharField(max_length=300, unique=True)
    next_request_at = models.DateTimeField(default=timezone.now)
    retry_after = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.address
