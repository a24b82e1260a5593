import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import campaign.choices
import campaign.models.campaign
import rulesets.dice


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaign", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Encounter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=120, verbose_name="name")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("prepared", "prepared"),
                            ("running", "in progress"),
                            ("ended", "ended"),
                            ("closed", "closed"),
                        ],
                        db_index=True,
                        default="prepared",
                        editable=False,
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                (
                    "first_side",
                    models.CharField(
                        blank=True,
                        help_text="Leave empty to let the rules decide.",
                        max_length=60,
                        verbose_name="side that starts",
                    ),
                ),
                (
                    "deadline_days",
                    models.PositiveIntegerField(
                        blank=True,
                        default=7,
                        help_text="After that, the round is played without the silent. Leave empty for no deadline.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(365),
                        ],
                        verbose_name="days to answer",
                    ),
                ),
                (
                    "first_blood",
                    models.BooleanField(
                        default=False, help_text="Whoever is wounded concedes.", verbose_name="to first blood"
                    ),
                ),
                ("duel", models.BooleanField(default=False, editable=False, verbose_name="duel")),
                (
                    "without_consequence",
                    models.BooleanField(default=False, editable=False, verbose_name="without consequence"),
                ),
                (
                    "paused",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("gm", "paused by the GM"),
                            ("silence", "paused, as a whole side is silent"),
                        ],
                        editable=False,
                        max_length=10,
                        verbose_name="paused",
                    ),
                ),
                (
                    "dice_token",
                    models.CharField(
                        default=campaign.models.campaign.new_link_token,
                        editable=False,
                        max_length=40,
                        unique=True,
                    ),
                ),
                ("seed", models.CharField(default=rulesets.dice.new_seed, editable=False, max_length=64)),
                ("started_at", models.DateTimeField(editable=False, null=True, verbose_name="started")),
                ("ended_at", models.DateTimeField(editable=False, null=True, verbose_name="end")),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="encounters",
                        to="campaign.campaign",
                        verbose_name="campaign",
                    ),
                ),
                (
                    "entries",
                    models.ManyToManyField(editable=False, related_name="encounters", to="campaign.entry"),
                ),
            ],
            options={
                "verbose_name": "fight",
                "verbose_name_plural": "fights",
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField(verbose_name="round")),
                ("take", models.PositiveIntegerField(default=1, verbose_name="take")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "open to orders"),
                            ("ruling", "waiting for a ruling"),
                            ("held", "waiting for the GM's approval"),
                            ("resolved", "resolved"),
                            ("discarded", "discarded"),
                            ("undone", "undone"),
                        ],
                        db_index=True,
                        default="open",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                ("opened_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("ready_at", models.DateTimeField(null=True)),
                ("deadline_at", models.DateTimeField(null=True, verbose_name="deadline")),
                ("time_left", models.DurationField(null=True)),
                ("reminded", models.BooleanField(default=False)),
                ("extended", models.BooleanField(default=False)),
                ("forced_at", models.DateTimeField(null=True)),
                ("hold", models.BooleanField(default=False)),
                ("wake_at", models.DateTimeField(db_index=True, null=True)),
                ("silent", models.JSONField(default=dict)),
                ("narration", models.TextField(blank=True, verbose_name="narration")),
                ("stored_amendments", models.JSONField(null=True)),
                ("stored_start", models.JSONField()),
                ("stored_end", models.JSONField(null=True)),
                ("stored_events", models.JSONField(null=True)),
                ("stored_dice", models.JSONField(null=True)),
                ("stored_requests", models.JSONField(null=True)),
                (
                    "encounter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="combat.encounter",
                        verbose_name="fight",
                    ),
                ),
                (
                    "entry",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="round",
                        to="campaign.entry",
                    ),
                ),
            ],
            options={
                "verbose_name": "round",
                "verbose_name_plural": "rounds",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Submission",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("source", models.PositiveBigIntegerField(null=True)),
                ("author", models.CharField(blank=True, max_length=200)),
                ("stored_orders", models.JSONField()),
                ("mistaken", models.JSONField(default=list)),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="submissions",
                        to="combat.round",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Participant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("side", models.CharField(max_length=60, verbose_name="side")),
                (
                    "position",
                    models.IntegerField(
                        default=0,
                        help_text="The ground is a line: two fighters at 0 and 12 are 12 apart.",
                        validators=[
                            django.core.validators.MinValueValidator(-100000),
                            django.core.validators.MaxValueValidator(100000),
                        ],
                        verbose_name="position",
                    ),
                ),
                (
                    "tactic",
                    models.CharField(
                        blank=True,
                        choices=campaign.choices.tactics,
                        help_text="Played unless someone posts for this fighter. Without one, the round waits for them.",
                        max_length=20,
                        verbose_name="tactic",
                    ),
                ),
                ("conditions", models.JSONField(blank=True, default=list, verbose_name="starts")),
                ("engaged", models.BooleanField(default=False, editable=False)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="participations",
                        to="campaign.character",
                        verbose_name="character",
                    ),
                ),
                (
                    "encounter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="participants",
                        to="combat.encounter",
                    ),
                ),
            ],
            options={
                "verbose_name": "fighter",
                "verbose_name_plural": "fighters",
                "constraints": [
                    models.UniqueConstraint(fields=("encounter", "character"), name="once_per_fight"),
                    models.UniqueConstraint(
                        condition=models.Q(("engaged", True)),
                        fields=("character",),
                        name="one_fight_at_a_time",
                    ),
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                fields=("encounter", "number", "take"), name="one_row_per_take"
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status__in", ("open", "ruling", "held"))),
                fields=("encounter",),
                name="one_round_at_a_time",
            ),
        ),
        migrations.AddConstraint(
            model_name="submission",
            constraint=models.UniqueConstraint(fields=("round", "source"), name="one_submission_per_post"),
        ),
    ]
