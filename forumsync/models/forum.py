from typing import TYPE_CHECKING

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from forumsync import vault
from forumsync.models.retry_state import RetryState

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# Room for a line and its reference.
SHORTEST_LIMIT = 200
# `Forum.lacks_password`, for a query.
LACKS_PASSWORD = (
    models.Q(sealed_password="", reads_by_hand=False, posts_by_hand=False)
    & ~models.Q(bot_username="")
    & ~models.Q(engine="")
)


def validate_selector(text: str) -> None:
    # Here, so that loading the models does not load the HTML parsers.
    from forumsync.engines import check_selector

    check_selector(text)


def engine_choices() -> list[tuple[str, "StrOrPromise"]]:
    from forumsync.engines import ENGINES

    return [(name, engine.label) for name, engine in ENGINES.items()]


def _selector_field(name: "StrOrPromise", help_text: "StrOrPromise") -> "models.CharField[str, str]":
    return models.CharField(
        name, max_length=200, blank=True, validators=[validate_selector], help_text=help_text
    )


class Forum(RetryState):
    class Links(models.TextChoices):
        CLICKABLE = "clickable", _("clickable")
        AS_TEXT = "as_text", _("written as text")
        LEFT_OUT = "left_out", _("left out")

    name = models.CharField(_("name"), max_length=200)
    base_url = models.URLField(
        _("address"), max_length=300, unique=True, blank=True, help_text=_("The forum's home page.")
    )
    engine = models.CharField(
        _("engine"),
        max_length=20,
        blank=True,
        choices=engine_choices,
        help_text=_("Empty for any other forum, which is played by hand."),
    )
    bot_username = models.CharField(
        _("bot's user name"),
        max_length=200,
        blank=True,
        help_text=_("An account made for the bot. Without one, it reads as a guest and you post by hand."),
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
    posting_paused = models.BooleanField(
        _("posting paused"), default=False, help_text=_("The bot goes on reading, but sends nothing.")
    )
    reads_by_hand = models.BooleanField(
        _("read by hand"),
        default=False,
        help_text=_("The bot never visits this forum: you paste the players' posts, and copy the reports."),
    )
    posts_by_hand = models.BooleanField(
        _("posted by hand"), default=False, help_text=_("The bot never posts here: you copy the reports.")
    )
    hourly_cap = models.PositiveIntegerField(
        _("posts per thread and hour"),
        default=30,
        help_text=_("Beyond this, the bot's posts wait. Enter 0 for no limit."),
    )
    max_post_length = models.PositiveIntegerField(
        _("longest post"),
        default=60_000,
        validators=[MinValueValidator(SHORTEST_LIMIT)],
        help_text=_("In characters. A longer report is split. Lowered when the forum finds a post too long."),
    )
    min_post_length = models.PositiveIntegerField(
        _("shortest post"),
        default=0,
        help_text=_("In characters. A shorter post is lengthened with invisible ones, and says so."),
    )
    takes_bbcode = models.BooleanField(
        _("BBCode"), default=True, help_text=_("Untick it if the bot's posts show tags such as [b].")
    )
    takes_html = models.BooleanField(
        _("HTML"),
        default=True,
        help_text=_("Untick it if your frame shows tags such as <div>. phpBB has none."),
    )
    takes_sizes = models.BooleanField(
        _("text sizes"), default=True, help_text=_("Larger headings, and a smaller reference.")
    )
    links = models.CharField(
        _("links"),
        max_length=10,
        choices=Links,
        default=Links.CLICKABLE,
        help_text=_("A report may link to the details of its rolls."),
    )
    post_selector = _selector_field(_("post selector"), _("The CSS selector of one whole post."))
    author_selector = _selector_field(_("author selector"), _("Within a post, its author's name."))
    body_selector = _selector_field(_("text selector"), _("Within a post, its text."))
    ignore_selector = _selector_field(
        _("selector of what to ignore"), _("Within the text, what the author did not write.")
    )
    next_page_selector = _selector_field(_("next page selector"), _("The link to the next page."))
    sealed_password = models.TextField(blank=True, editable=False)
    sealed_cookies = models.TextField(blank=True, editable=False)
    sealed_section_passwords = models.TextField(blank=True, default="", editable=False)
    # Flood control applies to the account, whatever the thread.
    next_send_at = models.DateTimeField(default=timezone.now, editable=False)
    sending_until = models.DateTimeField(null=True, editable=False)
    # One of its threads waits for a worker, or is with one. Another would only crowd the queue.
    queued_until = models.DateTimeField(null=True, editable=False)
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

    @property
    def holds_a_password(self) -> bool:
        """Somebody entrusted it to the bot, so the forum is not for anyone to take."""
        return bool(self.sealed_password or self.sealed_section_passwords)

    @property
    def lacks_password(self) -> bool:
        """As after an import, or a change of address: the bot's posts wait for it."""
        return self.bot_reads and bool(self.bot_username) and not (self.sealed_password or self.posts_by_hand)

    @property
    def bot_reads(self) -> bool:
        return bool(self.engine) and not self.reads_by_hand

    @property
    def takes_an_account(self) -> bool:
        """On most engines, the bot only reads."""
        from forumsync.engines import ENGINES

        return self.bot_reads and ENGINES[self.engine].posts

    @property
    def bot_posts(self) -> bool:
        """Only where it reads: it must be able to look for a post before sending it again."""
        return self.bot_reads and self.has_account and not self.posts_by_hand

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
    # When the request that is still awaiting its answer left.
    asked_at = models.DateTimeField(null=True)
    answered_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.address
