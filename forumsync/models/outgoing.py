from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from forumsync.messages import Message
from forumsync.models.thread import Thread
from forumsync.models.troubled import Troubled


class OutgoingPost(Troubled):
    class Status(models.TextChoices):
        PENDING = "pending", _("to be sent")
        # Written before the request leaves, so that a crash leaves the doubt on record.
        SENDING = "sending", _("being sent")
        SENT = "sent", _("published")
        HELD = "held", _("awaiting a moderator's approval")
        UNSURE = "unsure", _("to be checked")
        REFUSED = "refused", _("refused by the forum")
        CANCELLED = "cancelled", _("cancelled")

    IN_PROGRESS = (Status.PENDING, Status.SENDING)
    WAITING_FOR_GM = (Status.UNSURE, Status.REFUSED)

    thread = models.ForeignKey(
        Thread, models.CASCADE, related_name="outgoing_posts", verbose_name=_("thread")
    )
    reference = models.CharField(
        _("reference"),
        max_length=12,
        unique=True,
        help_text=_("Ends the post, so that the bot can find it in the topic."),
    )
    content = models.JSONField(_("content"))
    status = models.CharField(
        _("status"), max_length=12, choices=Status, default=Status.PENDING, db_index=True
    )
    permalink = models.URLField(_("link"), max_length=700, blank=True)
    queued_at = models.DateTimeField(_("queued"), default=timezone.now)
    sent_at = models.DateTimeField(_("sent"), null=True, blank=True)
    next_try_at = models.DateTimeField(_("next attempt"), default=timezone.now)
    # Sends that the forum neither confirmed nor refused, and the last post known before the first of them.
    doubts = models.PositiveIntegerField(default=0, editable=False)
    sent_after = models.PositiveBigIntegerField(default=0, editable=False)

    class Meta:
        verbose_name = _("outgoing post")
        verbose_name_plural = _("outgoing posts")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.reference

    @property
    def message(self) -> Message:
        """What is posted, its reference included."""
        return Message.from_json(self.content)
