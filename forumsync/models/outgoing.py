from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from forumsync.messages import Message
from forumsync.models.retry_state import RetryState
from forumsync.models.thread import Thread


class OutgoingPost(RetryState):
    class Status(models.TextChoices):
        PENDING = "pending", _("to be sent")
        # Written before the request leaves, so that a crash leaves the doubt on record.
        SENDING = "sending", _("being sent")
        SENT = "sent", _("published")
        HELD = "held", _("awaiting a moderator's approval")
        UNSURE = "unsure", _("to be checked")
        REFUSED = "refused", _("refused by the forum")
        BY_HAND = "by_hand", _("to be copied to the forum")
        CANCELLED = "cancelled", _("cancelled")

    IN_PROGRESS = (Status.PENDING, Status.SENDING)
    WAITING_FOR_GM = (Status.UNSURE, Status.REFUSED, Status.BY_HAND)
    UNFINISHED = IN_PROGRESS + WAITING_FOR_GM
    DELIVERED = (Status.SENT, Status.HELD)

    thread = models.ForeignKey(
        Thread, models.CASCADE, related_name="outgoing_posts", verbose_name=_("thread")
    )
    reference = models.CharField(
        _("reference"),
        max_length=12,
        help_text=_("Ends the post, so that the bot can find it in the topic."),
    )
    key = models.CharField(max_length=200, blank=True, editable=False)
    # The parts of one message share a batch, and are sent in the order of `part`.
    batch = models.PositiveBigIntegerField(default=0, editable=False)
    part = models.PositiveIntegerField(_("part"), default=1, editable=False)
    language = models.CharField(max_length=20, editable=False)
    content = models.JSONField(_("content"))
    # A reply to someone, which the game does not wait for. It gives way to the others, and may be dropped.
    is_answer = models.BooleanField(default=False, editable=False)
    status = models.CharField(
        _("status"), max_length=12, choices=Status, default=Status.PENDING, db_index=True
    )
    remote_id = models.PositiveBigIntegerField(_("post number"), null=True, blank=True, editable=False)
    permalink = models.URLField(_("link"), max_length=700, blank=True)
    queued_at = models.DateTimeField(_("queued"), default=timezone.now)
    sent_at = models.DateTimeField(_("sent"), null=True, blank=True)
    next_try_at = models.DateTimeField(_("next attempt"), default=timezone.now)
    # Sends that the forum neither confirmed nor refused, and the last post known before the first of them.
    doubts = models.PositiveIntegerField(default=0, editable=False)
    sent_after = models.PositiveBigIntegerField(default=0, editable=False)
    # Stays true once a moderator has approved the post.
    was_held = models.BooleanField(default=False, editable=False)

    class Meta:
        verbose_name = _("outgoing post")
        verbose_name_plural = _("outgoing posts")
        ordering = ["batch", "part"]
        constraints = [
            models.UniqueConstraint(
                fields=["thread", "reference"],
                condition=~models.Q(status="cancelled"),
                name="one_post_per_reference",
            )
        ]
        indexes = [
            models.Index(fields=["thread", "key"], name="outgoing_by_key"),
            models.Index(fields=["thread", "batch"], name="outgoing_by_batch"),
            models.Index(fields=["thread", "status"], name="outgoing_by_status"),
        ]

    def __str__(self) -> str:
        return self.reference

    @property
    def message(self) -> Message:
        """What is posted, its reference included."""
        return Message.from_json(self.content)

    @property
    def parts(self) -> "models.QuerySet[OutgoingPost]":
        """Every part of this post's message, itself included."""
        return OutgoingPost.objects.filter(thread=self.thread_id, batch=self.batch)

    def advance(self, **values: Any) -> bool:
        """Stores the values, unless the GM or a poll has settled the post meanwhile."""
        changed = OutgoingPost.objects.filter(pk=self.pk, status__in=self.IN_PROGRESS).update(**values)
        self.refresh_from_db(fields=["status", *values])
        return bool(changed)
