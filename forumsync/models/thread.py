import secrets

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from forumsync.models.forum import Forum
from forumsync.models.retry_state import RetryState


def new_salt() -> str:
    return secrets.token_hex(16)


class Thread(RetryState):
    forum = models.ForeignKey(Forum, models.CASCADE, related_name="threads", verbose_name=_("forum"))
    topic_id = models.PositiveBigIntegerField(_("topic number"), null=True, blank=True)
    title = models.CharField(_("title"), max_length=300, blank=True)
    url = models.URLField(_("address"), max_length=600, blank=True)
    starts_after = models.PositiveBigIntegerField(
        _("starts after post"),
        null=True,
        blank=True,
        help_text=_(
            "Posts up to this number are kept but never played. "
            "Leave empty to start after the current last post, or enter 0 to play from the start."
        ),
    )
    locked = models.BooleanField(_("locked"), default=False)
    last_read_at = models.DateTimeField(_("last read"), null=True, blank=True)
    next_read_at = models.DateTimeField(_("next read"), default=timezone.now)
    reading_until = models.DateTimeField(null=True, editable=False)
    # The pages since this post's are read again daily, for edits and late approvals.
    recheck_from = models.PositiveBigIntegerField(null=True, editable=False)
    rechecked_at = models.DateTimeField(default=timezone.now, editable=False)
    # While `next_read_at` is this, nobody has asked for that read, and nothing was left to do after the last.
    routine_read_at = models.DateTimeField(null=True, editable=False)
    # Routine reads take short cuts, which may miss an edit. From then on, the next one takes none.
    full_read_at = models.DateTimeField(null=True, editable=False)
    # Until then, every read goes back to this post, whose author has been asked to mend it.
    watched_post = models.PositiveBigIntegerField(null=True, editable=False)
    watched_until = models.DateTimeField(null=True, editable=False)
    # The list that shows its last post, and the newest post in it when it last accounted for this thread.
    section_url = models.CharField(max_length=600, blank=True, editable=False)
    listed_up_to = models.PositiveBigIntegerField(null=True, editable=False)
    # Of its last page, for a conditional request.
    validator = models.JSONField(default=dict, editable=False)
    # The offset of the page where a long read was interrupted.
    resume_at = models.PositiveIntegerField(null=True, editable=False)
    # The offset of the page that is past a limit, or broken, while it stops the reading.
    unreadable_page = models.PositiveIntegerField(null=True, editable=False)
    # From a restore until it has been read to its end, the topic may hold posts that the site has forgotten.
    restored = models.BooleanField(default=False, editable=False)
    # For a topic that is played by hand under a forum that is not its GM's: they replace the forum's.
    selectors = models.JSONField(default=dict, blank=True, editable=False)
    # Keeps references from being guessed, or confused with another installation's in the same topic.
    salt = models.CharField(max_length=32, default=new_salt, editable=False)

    class Meta:
        verbose_name = _("thread")
        verbose_name_plural = _("threads")
        constraints = [models.UniqueConstraint(fields=["forum", "topic_id"], name="one_thread_per_topic")]
        indexes = [
            models.Index(fields=["forum", "section_url"], name="threads_by_section"),
            models.Index(fields=["next_read_at"], name="threads_by_next_read"),
        ]

    def __str__(self) -> str:
        return self.title or self.url

    def last_post_id(self) -> int:
        """The highest post number known, or 0."""
        return self.posts.aggregate(last=models.Max("remote_id"))["last"] or 0


class SkippedPage(models.Model):
    """A page that cannot be read, and that the GM has told the bot to go past."""

    thread = models.ForeignKey(Thread, models.CASCADE, related_name="skipped_pages")
    offset = models.PositiveIntegerField()
    # The posts between these two are never played. There is no second one until a later page is read.
    after_post = models.PositiveBigIntegerField(default=0)
    before_post = models.PositiveBigIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["thread", "offset"], name="one_skip_per_page")]

    def __str__(self) -> str:
        return f"{self.thread} +{self.offset}"


class Post(models.Model):
    thread = models.ForeignKey(Thread, models.CASCADE, related_name="posts", verbose_name=_("thread"))
    remote_id = models.PositiveBigIntegerField(_("post number"))
    author_id = models.CharField(
        _("author's member number"), max_length=20, blank=True, help_text=_("Empty for a guest.")
    )
    author_name = models.CharField(_("author"), max_length=200)
    from_bot = models.BooleanField(_("written by the bot"), default=False)
    permalink = models.URLField(_("link"), max_length=700, blank=True)
    # Its number is then a stand-in, until a page shows the post.
    pasted = models.BooleanField(_("pasted by hand"), default=False)
    # The offset of the page where the post was last seen; null once it is gone.
    page_offset = models.PositiveIntegerField(null=True, editable=False)
    # When a page first showed it as gone, or as it used to be. A later read settles that.
    doubted_at = models.DateTimeField(null=True, editable=False)
    # Its words and its author are forgotten, and are not stored again when a page shows them.
    erased = models.BooleanField(default=False, editable=False)

    class Meta:
        verbose_name = _("post")
        verbose_name_plural = _("posts")
        ordering = ["remote_id"]
        constraints = [models.UniqueConstraint(fields=["thread", "remote_id"], name="one_row_per_post")]
        indexes = [
            models.Index(fields=["thread", "page_offset", "remote_id"], name="posts_in_pages"),
            models.Index(
                fields=["thread"], condition=models.Q(doubted_at__isnull=False), name="doubted_posts"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.author_name} #{self.remote_id}"


class PostVersion(models.Model):
    """A post as it was seen once. An edit or a deletion adds a version."""

    post = models.ForeignKey(Post, models.CASCADE, related_name="versions", verbose_name=_("post"))
    text = models.TextField(_("text"), blank=True, help_text=_("The author's own words, without quotes."))
    # The lines of `text` that the forum drew in a hidden block.
    hidden_text = models.TextField(blank=True, editable=False)
    deleted = models.BooleanField(_("deleted"), default=False)
    seen_at = models.DateTimeField(_("seen"), default=timezone.now)

    class Meta:
        verbose_name = _("post version")
        verbose_name_plural = _("post versions")
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.post)

    @property
    def text_with_hide_tags(self) -> str:
        hidden = set(self.hidden_text.splitlines())
        return "\n".join(f"[hide]{line}[/hide]" if line in hidden else line for line in self.text.split("\n"))
