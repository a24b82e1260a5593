from django.db import models
from django.utils.translation import gettext_lazy as _

from campaign.models import Campaign, Character
from forumsync.models import Forum


class Account(models.Model):
    """An author of posts, and what they may do in one campaign. Until the GM links it, that is nothing."""

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="accounts", verbose_name=_("campaign")
    )
    forum = models.ForeignKey(Forum, models.CASCADE, related_name="accounts", verbose_name=_("forum"))
    member_id = models.CharField(
        _("member number"),
        max_length=20,
        blank=True,
        help_text=_("Without one, the account is known by its name alone, under which any guest could post."),
    )
    name = models.CharField(_("name on the forum"), max_length=200)
    characters = models.ManyToManyField(
        Character, related_name="accounts", blank=True, verbose_name=_("plays")
    )
    is_gm = models.BooleanField(_("speaks as the GM"), default=False)
    ignored = models.BooleanField(_("ignored"), default=False, help_text=_("The bot takes no order from it."))
    # It has posted an order, or `!incarne`, that the GM has yet to look at.
    waiting = models.BooleanField(default=False, editable=False)
    asks_for = models.ForeignKey(Character, models.SET_NULL, null=True, editable=False, related_name="+")
    # It has been told, once, that it plays nobody.
    told = models.BooleanField(default=False, editable=False)
    # How many characters the bot has answered it with lately, and whether it was told of the limit.
    answered = models.PositiveIntegerField(default=0, editable=False)
    answered_since = models.DateTimeField(null=True, editable=False)
    warned = models.BooleanField(default=False, editable=False)

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        ordering = ["name__alphabetical", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "forum", "member_id"],
                condition=~models.Q(member_id=""),
                name="one_account_per_member",
            ),
            models.UniqueConstraint(
                fields=["campaign", "forum", "name"],
                condition=models.Q(member_id=""),
                name="one_account_per_name",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def as_author(self, post: str = "") -> models.Q:
        """Its posts, as `accounts.author_of` attributes them. `post` is the path to one, such as `post__`."""
        by_name = {} if self.member_id else {f"{post}author_name": self.name}
        return models.Q(
            **{f"{post}thread__forum": self.forum_id, f"{post}author_id": self.member_id}, **by_name
        )
