import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import forumsync.models.forum
import forumsync.models.thread


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Forum",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "trouble",
                    models.CharField(blank=True, editable=False, max_length=30, verbose_name="trouble"),
                ),
                ("trouble_detail", models.CharField(blank=True, editable=False, max_length=300)),
                (
                    "failures",
                    models.PositiveIntegerField(default=0, editable=False, verbose_name="failures in a row"),
                ),
                ("name", models.CharField(max_length=200, verbose_name="name")),
                (
                    "base_url",
                    models.URLField(
                        blank=True,
                        help_text="The forum's home page.",
                        max_length=300,
                        unique=True,
                        verbose_name="address",
                    ),
                ),
                (
                    "engine",
                    models.CharField(
                        blank=True,
                        choices=[("forumactif", "Forumactif"), ("phpbb", "phpBB")],
                        help_text="Empty for any other forum, which is played by hand.",
                        max_length=20,
                        verbose_name="engine",
                    ),
                ),
                (
                    "bot_username",
                    models.CharField(
                        blank=True,
                        help_text="An account made for the bot. Without one, it reads as a guest and you post by hand.",
                        max_length=200,
                        verbose_name="bot's user name",
                    ),
                ),
                (
                    "bot_user_id",
                    models.CharField(
                        blank=True,
                        help_text="Filled in when the bot logs in.",
                        max_length=20,
                        verbose_name="bot's member number",
                    ),
                ),
                (
                    "request_gap",
                    models.FloatField(
                        default=3,
                        help_text="In seconds. A forum may ban a bot that goes too fast.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(30),
                        ],
                        verbose_name="gap between requests",
                    ),
                ),
                (
                    "poll_interval",
                    models.PositiveIntegerField(
                        default=120,
                        help_text="In seconds: how often the bot looks for new posts in an active thread.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(86400),
                        ],
                        verbose_name="reading interval",
                    ),
                ),
                (
                    "paused",
                    models.BooleanField(
                        default=False,
                        help_text="The bot neither reads nor posts on a paused forum.",
                        verbose_name="paused",
                    ),
                ),
                (
                    "posting_paused",
                    models.BooleanField(
                        default=False,
                        help_text="The bot goes on reading, but sends nothing.",
                        verbose_name="posting paused",
                    ),
                ),
                (
                    "reads_by_hand",
                    models.BooleanField(
                        default=False,
                        help_text="The bot never visits this forum: you paste the players' posts, and copy the reports.",
                        verbose_name="read by hand",
                    ),
                ),
                (
                    "posts_by_hand",
                    models.BooleanField(
                        default=False,
                        help_text="The bot never posts here: you copy the reports.",
                        verbose_name="posted by hand",
                    ),
                ),
                (
                    "hourly_cap",
                    models.PositiveIntegerField(
                        default=30,
                        help_text="Beyond this, the bot's posts wait. Enter 0 for no limit.",
                        verbose_name="posts per thread and hour",
                    ),
                ),
                (
                    "max_post_length",
                    models.PositiveIntegerField(
                        default=60000,
                        help_text="In characters. A longer report is split. Lowered when the forum finds a post too long.",
                        validators=[django.core.validators.MinValueValidator(200)],
                        verbose_name="longest post",
                    ),
                ),
                (
                    "post_selector",
                    models.CharField(
                        blank=True,
                        help_text="The CSS selector of one whole post.",
                        max_length=200,
                        validators=[forumsync.models.forum.validate_selector],
                        verbose_name="post selector",
                    ),
                ),
                (
                    "author_selector",
                    models.CharField(
                        blank=True,
                        help_text="Within a post, its author's name.",
                        max_length=200,
                        validators=[forumsync.models.forum.validate_selector],
                        verbose_name="author selector",
                    ),
                ),
                (
                    "body_selector",
                    models.CharField(
                        blank=True,
                        help_text="Within a post, its text.",
                        max_length=200,
                        validators=[forumsync.models.forum.validate_selector],
                        verbose_name="text selector",
                    ),
                ),
                (
                    "ignore_selector",
                    models.CharField(
                        blank=True,
                        help_text="Within the text, what the author did not write.",
                        max_length=200,
                        validators=[forumsync.models.forum.validate_selector],
                        verbose_name="selector of what to ignore",
                    ),
                ),
                (
                    "next_page_selector",
                    models.CharField(
                        blank=True,
                        help_text="The link to the next page.",
                        max_length=200,
                        validators=[forumsync.models.forum.validate_selector],
                        verbose_name="next page selector",
                    ),
                ),
                ("sealed_password", models.TextField(blank=True, editable=False)),
                ("sealed_cookies", models.TextField(blank=True, editable=False)),
                ("next_send_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("sending_until", models.DateTimeField(editable=False, null=True)),
                ("queued_until", models.DateTimeField(editable=False, null=True)),
                ("logging_in_until", models.DateTimeField(editable=False, null=True)),
            ],
            options={
                "verbose_name": "forum",
                "verbose_name_plural": "forums",
            },
        ),
        migrations.CreateModel(
            name="Host",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("address", models.CharField(max_length=300, unique=True)),
                ("next_request_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("retry_after", models.DateTimeField(null=True)),
                ("asked_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Post",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("remote_id", models.PositiveBigIntegerField(verbose_name="post number")),
                (
                    "author_id",
                    models.CharField(
                        blank=True,
                        help_text="Empty for a guest.",
                        max_length=20,
                        verbose_name="author's member number",
                    ),
                ),
                ("author_name", models.CharField(max_length=200, verbose_name="author")),
                ("from_bot", models.BooleanField(default=False, verbose_name="written by the bot")),
                ("permalink", models.URLField(blank=True, max_length=700, verbose_name="link")),
                ("pasted", models.BooleanField(default=False, verbose_name="pasted by hand")),
                ("page_offset", models.PositiveIntegerField(editable=False, null=True)),
            ],
            options={
                "verbose_name": "post",
                "verbose_name_plural": "posts",
                "ordering": ["remote_id"],
            },
        ),
        migrations.CreateModel(
            name="PostVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "text",
                    models.TextField(
                        blank=True, help_text="The author's own words, without quotes.", verbose_name="text"
                    ),
                ),
                ("deleted", models.BooleanField(default=False, verbose_name="deleted")),
                ("seen_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="seen")),
                (
                    "post",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="versions",
                        to="forumsync.post",
                        verbose_name="post",
                    ),
                ),
            ],
            options={
                "verbose_name": "post version",
                "verbose_name_plural": "post versions",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Section",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "trouble",
                    models.CharField(blank=True, editable=False, max_length=30, verbose_name="trouble"),
                ),
                ("trouble_detail", models.CharField(blank=True, editable=False, max_length=300)),
                (
                    "failures",
                    models.PositiveIntegerField(default=0, editable=False, verbose_name="failures in a row"),
                ),
                ("remote_id", models.PositiveBigIntegerField(verbose_name="sub-forum number")),
                ("title", models.CharField(blank=True, max_length=300, verbose_name="title")),
                ("url", models.URLField(max_length=600, verbose_name="address")),
                ("starts_after", models.PositiveBigIntegerField(editable=False, null=True)),
                ("last_read_at", models.DateTimeField(blank=True, null=True, verbose_name="last read")),
                (
                    "next_read_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="next read"),
                ),
                ("reading_until", models.DateTimeField(editable=False, null=True)),
                (
                    "forum",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sections",
                        to="forumsync.forum",
                        verbose_name="forum",
                    ),
                ),
            ],
            options={
                "verbose_name": "watched sub-forum",
                "verbose_name_plural": "watched sub-forums",
            },
        ),
        migrations.CreateModel(
            name="FoundTopic",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("topic_id", models.PositiveBigIntegerField(verbose_name="topic number")),
                ("title", models.CharField(blank=True, max_length=300, verbose_name="title")),
                ("url", models.URLField(max_length=600, verbose_name="address")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("offered", "to adopt or dismiss"),
                            ("adopted", "adopted"),
                            ("dismissed", "dismissed"),
                        ],
                        default="offered",
                        max_length=12,
                        verbose_name="status",
                    ),
                ),
                ("found_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="seen")),
                (
                    "section",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="found_topics",
                        to="forumsync.section",
                        verbose_name="watched sub-forum",
                    ),
                ),
            ],
            options={
                "verbose_name": "new topic",
                "verbose_name_plural": "new topics",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Thread",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "trouble",
                    models.CharField(blank=True, editable=False, max_length=30, verbose_name="trouble"),
                ),
                ("trouble_detail", models.CharField(blank=True, editable=False, max_length=300)),
                (
                    "failures",
                    models.PositiveIntegerField(default=0, editable=False, verbose_name="failures in a row"),
                ),
                (
                    "topic_id",
                    models.PositiveBigIntegerField(blank=True, null=True, verbose_name="topic number"),
                ),
                ("title", models.CharField(blank=True, max_length=300, verbose_name="title")),
                ("url", models.URLField(blank=True, max_length=600, verbose_name="address")),
                (
                    "starts_after",
                    models.PositiveBigIntegerField(
                        blank=True,
                        help_text="Posts up to this number are kept but never played. Leave empty to start after the current last post, or enter 0 to play from the start.",
                        null=True,
                        verbose_name="starts after post",
                    ),
                ),
                ("locked", models.BooleanField(default=False, verbose_name="locked")),
                ("last_read_at", models.DateTimeField(blank=True, null=True, verbose_name="last read")),
                (
                    "next_read_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="next read"),
                ),
                ("reading_until", models.DateTimeField(editable=False, null=True)),
                ("recheck_from", models.PositiveBigIntegerField(editable=False, null=True)),
                ("rechecked_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("resume_at", models.PositiveIntegerField(editable=False, null=True)),
                (
                    "salt",
                    models.CharField(default=forumsync.models.thread.new_salt, editable=False, max_length=32),
                ),
                (
                    "forum",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="threads",
                        to="forumsync.forum",
                        verbose_name="forum",
                    ),
                ),
            ],
            options={
                "verbose_name": "thread",
                "verbose_name_plural": "threads",
            },
        ),
        migrations.AddField(
            model_name="post",
            name="thread",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="posts",
                to="forumsync.thread",
                verbose_name="thread",
            ),
        ),
        migrations.CreateModel(
            name="OutgoingPost",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "trouble",
                    models.CharField(blank=True, editable=False, max_length=30, verbose_name="trouble"),
                ),
                ("trouble_detail", models.CharField(blank=True, editable=False, max_length=300)),
                (
                    "failures",
                    models.PositiveIntegerField(default=0, editable=False, verbose_name="failures in a row"),
                ),
                (
                    "reference",
                    models.CharField(
                        help_text="Ends the post, so that the bot can find it in the topic.",
                        max_length=12,
                        verbose_name="reference",
                    ),
                ),
                ("key", models.CharField(blank=True, editable=False, max_length=200)),
                ("batch", models.PositiveBigIntegerField(default=0, editable=False)),
                ("part", models.PositiveIntegerField(default=1, editable=False, verbose_name="part")),
                ("language", models.CharField(editable=False, max_length=20)),
                ("content", models.JSONField(verbose_name="content")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("pending", "to be sent"),
                            ("sending", "being sent"),
                            ("sent", "published"),
                            ("held", "awaiting a moderator's approval"),
                            ("unsure", "to be checked"),
                            ("refused", "refused by the forum"),
                            ("by_hand", "to be copied to the forum"),
                            ("cancelled", "cancelled"),
                        ],
                        db_index=True,
                        default="pending",
                        max_length=12,
                        verbose_name="status",
                    ),
                ),
                (
                    "remote_id",
                    models.PositiveBigIntegerField(
                        blank=True, editable=False, null=True, verbose_name="post number"
                    ),
                ),
                ("permalink", models.URLField(blank=True, max_length=700, verbose_name="link")),
                ("queued_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="queued")),
                ("sent_at", models.DateTimeField(blank=True, null=True, verbose_name="sent")),
                (
                    "next_try_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="next attempt"),
                ),
                ("doubts", models.PositiveIntegerField(default=0, editable=False)),
                ("sent_after", models.PositiveBigIntegerField(default=0, editable=False)),
                ("was_held", models.BooleanField(default=False, editable=False)),
                (
                    "thread",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="outgoing_posts",
                        to="forumsync.thread",
                        verbose_name="thread",
                    ),
                ),
            ],
            options={
                "verbose_name": "outgoing post",
                "verbose_name_plural": "outgoing posts",
                "ordering": ["batch", "part"],
            },
        ),
        migrations.AddConstraint(
            model_name="section",
            constraint=models.UniqueConstraint(fields=("forum", "remote_id"), name="one_watch_per_section"),
        ),
        migrations.AddConstraint(
            model_name="foundtopic",
            constraint=models.UniqueConstraint(fields=("section", "topic_id"), name="one_offer_per_topic"),
        ),
        migrations.AddConstraint(
            model_name="thread",
            constraint=models.UniqueConstraint(fields=("forum", "topic_id"), name="one_thread_per_topic"),
        ),
        migrations.AddIndex(
            model_name="post",
            index=models.Index(fields=["thread", "page_offset"], name="posts_by_page"),
        ),
        migrations.AddConstraint(
            model_name="post",
            constraint=models.UniqueConstraint(fields=("thread", "remote_id"), name="one_row_per_post"),
        ),
        migrations.AddIndex(
            model_name="outgoingpost",
            index=models.Index(fields=["thread", "key"], name="outgoing_by_key"),
        ),
        migrations.AddIndex(
            model_name="outgoingpost",
            index=models.Index(fields=["thread", "batch"], name="outgoing_by_batch"),
        ),
        migrations.AddConstraint(
            model_name="outgoingpost",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "cancelled"), _negated=True),
                fields=("thread", "reference"),
                name="one_post_per_reference",
            ),
        ),
    ]
