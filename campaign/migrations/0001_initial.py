import datetime

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import campaign.choices
import campaign.models.campaign
import campaign.models.character


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Campaign",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=120, verbose_name="name")),
                (
                    "ruleset",
                    models.CharField(choices=campaign.choices.rulesets, max_length=40, verbose_name="game"),
                ),
                (
                    "language",
                    models.CharField(
                        choices=campaign.choices.languages,
                        default="fr",
                        help_text="The bot writes in this language. Orders work in French and in English.",
                        max_length=10,
                        verbose_name="language",
                    ),
                ),
                (
                    "time_zone",
                    models.CharField(
                        choices=campaign.choices.time_zones,
                        default="Europe/Paris",
                        max_length=60,
                        verbose_name="time zone",
                    ),
                ),
                (
                    "review",
                    models.BooleanField(
                        default=False,
                        help_text="The death or mutilation of a player's character is held in any case.",
                        verbose_name="hold each report for review",
                    ),
                ),
                (
                    "fold_sums",
                    models.BooleanField(
                        default=False,
                        help_text="Reports give totals, with the dice in a spoiler.",
                        verbose_name="fold the sums",
                    ),
                ),
                (
                    "on_holiday",
                    models.BooleanField(
                        default=False,
                        help_text="Deadlines and automatic nights stand still.",
                        verbose_name="on holiday",
                    ),
                ),
                (
                    "night_hour",
                    models.TimeField(default=datetime.time(4, 0), verbose_name="hour of the night"),
                ),
                (
                    "audience",
                    models.CharField(
                        choices=[
                            ("public", "everyone"),
                            ("link", "those who have the private link"),
                            ("gms", "the GMs only"),
                        ],
                        default="link",
                        max_length=10,
                        verbose_name="who can read the chronicle",
                    ),
                ),
                (
                    "show_prose",
                    models.BooleanField(
                        default=False,
                        help_text="Ask them first if the forum is for members only.",
                        verbose_name="show players' posts in the chronicle",
                    ),
                ),
                (
                    "grace_seconds",
                    models.PositiveIntegerField(
                        default=120,
                        help_text="In seconds: how long a round waits after its last order, so that a typo can be fixed.",
                        verbose_name="grace period",
                    ),
                ),
                ("stored_rules", models.JSONField(editable=False)),
                (
                    "link_token",
                    models.CharField(
                        default=campaign.models.campaign.new_link_token,
                        editable=False,
                        max_length=40,
                        unique=True,
                    ),
                ),
            ],
            options={
                "verbose_name": "campaign",
                "verbose_name_plural": "campaigns",
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Clock",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=80, verbose_name="group")),
                ("is_main", models.BooleanField(default=False, editable=False)),
                ("day", models.PositiveIntegerField(default=1, editable=False, verbose_name="story day")),
                (
                    "pace",
                    models.PositiveIntegerField(
                        default=1,
                        help_text="1 for a night every night, 7 for one a week, 0 for only when you ask.",
                        validators=[django.core.validators.MaxValueValidator(365)],
                        verbose_name="real days per story day",
                    ),
                ),
                ("next_night_on", models.DateField(editable=False, null=True)),
                (
                    "next_night_at",
                    models.DateTimeField(db_index=True, editable=False, null=True, verbose_name="next night"),
                ),
                ("nights_owed", models.PositiveIntegerField(db_index=True, default=0, editable=False)),
                ("asked_by", models.CharField(blank=True, editable=False, max_length=200)),
                ("nights_missed", models.PositiveIntegerField(default=0, editable=False)),
                (
                    "risk_accepted",
                    models.BooleanField(default=False, verbose_name="automatic nights may make wounds worse"),
                ),
                ("awaits_consent", models.BooleanField(default=False, editable=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="clocks",
                        to="campaign.campaign",
                        verbose_name="campaign",
                    ),
                ),
            ],
            options={
                "verbose_name": "story clock",
                "verbose_name_plural": "story clocks",
            },
        ),
        migrations.CreateModel(
            name="Character",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        default=campaign.models.character.new_key, editable=False, max_length=20
                    ),
                ),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "gender",
                    models.CharField(
                        choices=campaign.choices.genders,
                        default="x",
                        help_text="For the grammar of reports.",
                        max_length=1,
                        verbose_name="gender",
                    ),
                ),
                (
                    "nicknames",
                    models.CharField(
                        blank=True,
                        help_text="Other names for orders, separated by commas.",
                        max_length=200,
                        verbose_name="nicknames",
                    ),
                ),
                (
                    "player_name",
                    models.CharField(
                        blank=True,
                        help_text="Only a reminder: it gives no right to post orders.",
                        max_length=200,
                        verbose_name="player",
                    ),
                ),
                ("npc", models.BooleanField(default=False, verbose_name="non-player character")),
                (
                    "shown",
                    models.BooleanField(
                        default=False,
                        help_text="Otherwise players see its rolls as totals, and its health in words.",
                        verbose_name="show this NPC's figures",
                    ),
                ),
                ("extra", models.BooleanField(default=False, editable=False, verbose_name="extra")),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="Kept in the history, but no longer in play.",
                        verbose_name="retired",
                    ),
                ),
                (
                    "notes",
                    models.TextField(
                        blank=True, help_text="Players never see these.", verbose_name="GM's notes"
                    ),
                ),
                ("stored_sheet", models.JSONField(editable=False)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("well", "unhurt"),
                            ("wounded", "wounded"),
                            ("dying", "dying"),
                            ("dead", "dead"),
                        ],
                        default="well",
                        editable=False,
                        max_length=10,
                        verbose_name="health",
                    ),
                ),
                ("vitality", models.FloatField(default=1, editable=False)),
                (
                    "fallback_tactic",
                    models.CharField(
                        blank=True,
                        choices=campaign.choices.tactics,
                        help_text="Played at a deadline. Without one, the character defends and passes.",
                        max_length=20,
                        verbose_name="if the player is silent",
                    ),
                ),
                ("away_until", models.DateTimeField(blank=True, null=True, verbose_name="player away until")),
                (
                    "activity",
                    models.CharField(
                        choices=[("rest", "resting"), ("active", "active")],
                        default="rest",
                        max_length=10,
                        verbose_name="spends the day",
                    ),
                ),
                (
                    "activity_days",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Leave empty for until further notice.",
                        null=True,
                        verbose_name="for how many days",
                    ),
                ),
                (
                    "activity_after",
                    models.CharField(
                        choices=[("rest", "resting"), ("active", "active")],
                        default="rest",
                        editable=False,
                        max_length=10,
                    ),
                ),
                ("activity_said_by", models.CharField(blank=True, editable=False, max_length=200)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="characters",
                        to="campaign.campaign",
                        verbose_name="campaign",
                    ),
                ),
                (
                    "clock",
                    models.ForeignKey(
                        blank=True,
                        help_text="Leave empty to follow the campaign's clock.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="characters",
                        to="campaign.clock",
                        verbose_name="group",
                    ),
                ),
            ],
            options={
                "verbose_name": "character",
                "verbose_name_plural": "characters",
                "ordering": ["npc", "name"],
            },
        ),
        migrations.CreateModel(
            name="Creature",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=70, verbose_name="name")),
                (
                    "gender",
                    models.CharField(
                        choices=campaign.choices.genders,
                        default="m",
                        help_text="For the grammar of reports.",
                        max_length=1,
                        verbose_name="gender",
                    ),
                ),
                (
                    "tactic",
                    models.CharField(
                        choices=campaign.choices.tactics,
                        default="nearest",
                        max_length=20,
                        verbose_name="tactic",
                    ),
                ),
                (
                    "notes",
                    models.TextField(
                        blank=True, help_text="Players never see these.", verbose_name="GM's notes"
                    ),
                ),
                ("stored_sheet", models.JSONField(editable=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="creatures",
                        to="campaign.campaign",
                        verbose_name="campaign",
                    ),
                ),
            ],
            options={
                "verbose_name": "creature",
                "verbose_name_plural": "bestiary",
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("created", "new character"),
                            ("edited", "sheet changed by the GM"),
                            ("fight_started", "start of a fight"),
                            ("round", "round"),
                            ("fight_stopped", "fight ended by the GM"),
                            ("fight_joined", "reinforcements"),
                            ("fight_closed", "fight closed"),
                            ("night", "night"),
                            ("care", "care"),
                            ("decision", "GM's decision"),
                            ("roll", "free roll"),
                            ("injury", "injury changed by the GM"),
                            ("note", "GM's note"),
                            ("undo", "correction"),
                        ],
                        max_length=20,
                        verbose_name="kind",
                    ),
                ),
                ("day", models.PositiveIntegerField(verbose_name="story day")),
                ("at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="date")),
                ("author", models.CharField(blank=True, max_length=200, verbose_name="author")),
                ("stored_events", models.JSONField(editable=False)),
                ("text", models.TextField(blank=True, verbose_name="text")),
                ("secret", models.BooleanField(default=False, verbose_name="for the GMs only")),
                (
                    "without_consequence",
                    models.BooleanField(default=False, verbose_name="without consequence"),
                ),
                ("wounds", models.BooleanField(default=False)),
                ("heals", models.BooleanField(default=False)),
                ("kills", models.BooleanField(default=False)),
                ("search_text", models.TextField(blank=True, editable=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="campaign.campaign",
                        verbose_name="campaign",
                    ),
                ),
            ],
            options={
                "verbose_name": "history entry",
                "verbose_name_plural": "history",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("before", models.JSONField(null=True)),
                ("after", models.JSONField(null=True)),
                ("vitality", models.FloatField(null=True)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="changes",
                        to="campaign.character",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="campaign.entry",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Injury",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=40, verbose_name="kind")),
                ("amount", models.PositiveIntegerField(default=1, verbose_name="extent")),
                ("left", models.PositiveIntegerField(default=1, verbose_name="left to heal")),
                ("description", models.CharField(blank=True, max_length=200, verbose_name="description")),
                (
                    "place",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("head", "head"),
                            ("heart", "chest"),
                            ("belly", "belly"),
                            ("behind", "back"),
                            ("arm", "arm"),
                            ("hand", "hand"),
                            ("leg", "leg"),
                        ],
                        max_length=10,
                        verbose_name="where",
                    ),
                ),
                ("source", models.CharField(blank=True, max_length=80, verbose_name="dealt by")),
                ("weapon", models.CharField(blank=True, max_length=80, verbose_name="weapon")),
                (
                    "healed_on",
                    models.PositiveIntegerField(blank=True, null=True, verbose_name="healed on day"),
                ),
                ("scar", models.CharField(blank=True, max_length=200, verbose_name="scar")),
                ("undone", models.BooleanField(default=False, editable=False)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="injuries",
                        to="campaign.character",
                        verbose_name="character",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="injuries",
                        to="campaign.entry",
                    ),
                ),
            ],
            options={
                "verbose_name": "injury",
                "verbose_name_plural": "injuries",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="InjuryStep",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("change", models.IntegerField(default=0)),
                ("healer", models.CharField(blank=True, max_length=80)),
                ("means", models.CharField(blank=True, max_length=80)),
                ("worked", models.BooleanField(null=True)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="injury_steps",
                        to="campaign.entry",
                    ),
                ),
                (
                    "injury",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="campaign.injury",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("sees_secrets", models.BooleanField(default=True)),
                ("makes_a_host", models.BooleanField(default=False)),
                ("expires_at", models.DateTimeField()),
                (
                    "campaign",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="campaign.campaign",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Night",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.PositiveIntegerField(verbose_name="story day")),
                (
                    "status",
                    models.CharField(
                        choices=[("falling", "under way"), ("over", "over"), ("undone", "undone")],
                        db_index=True,
                        default="falling",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="date")),
                ("author", models.CharField(blank=True, max_length=200, verbose_name="author")),
                ("told", models.BooleanField(default=False, editable=False)),
                (
                    "clock",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="nights",
                        to="campaign.clock",
                        verbose_name="story clock",
                    ),
                ),
                (
                    "undone_by",
                    models.OneToOneField(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="undone_night",
                        to="campaign.entry",
                    ),
                ),
            ],
            options={
                "verbose_name": "night",
                "verbose_name_plural": "nights",
            },
        ),
        migrations.CreateModel(
            name="DowntimeDay",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "activity",
                    models.CharField(choices=[("rest", "resting"), ("active", "active")], max_length=10),
                ),
                ("said_by", models.CharField(blank=True, max_length=200)),
                ("days_left", models.PositiveIntegerField(null=True)),
                ("failed", models.BooleanField(default=False)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="days",
                        to="campaign.character",
                    ),
                ),
                (
                    "entry",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="downtime_day",
                        to="campaign.entry",
                    ),
                ),
                (
                    "night",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="days", to="campaign.night"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "sees_secrets",
                    models.BooleanField(
                        default=True,
                        help_text="Untick for a co-GM who also plays: hidden NPCs, held results and notes stay hidden.",
                        verbose_name="sees the secrets",
                    ),
                ),
                ("wants_mail", models.BooleanField(default=False, verbose_name="is told by e-mail")),
                ("mailed", models.JSONField(default=list, editable=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="campaign.campaign",
                        verbose_name="campaign",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="game master",
                    ),
                ),
            ],
            options={
                "verbose_name": "game master",
                "verbose_name_plural": "game masters",
            },
        ),
        migrations.AddField(
            model_name="campaign",
            name="gms",
            field=models.ManyToManyField(
                related_name="campaigns",
                through="campaign.Seat",
                to=settings.AUTH_USER_MODEL,
                verbose_name="game masters",
            ),
        ),
        migrations.CreateModel(
            name="Undoing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="undoings",
                        to="campaign.entry",
                    ),
                ),
                (
                    "undone",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="undoing",
                        to="campaign.entry",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="clock",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_main", True)), fields=("campaign",), name="one_main_clock"
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="one_character_per_key"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["campaign", "id"], name="entries_in_order"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["campaign", "day", "id"], name="entries_by_story_day"),
        ),
        migrations.AddConstraint(
            model_name="change",
            constraint=models.UniqueConstraint(fields=("character", "entry"), name="one_change_per_entry"),
        ),
        migrations.AddIndex(
            model_name="injury",
            index=models.Index(
                condition=models.Q(("left__gt", 0)), fields=["character"], name="open_injuries"
            ),
        ),
        migrations.AddConstraint(
            model_name="night",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "undone"), _negated=True),
                fields=("clock", "day"),
                name="one_night_per_day",
            ),
        ),
        migrations.AddConstraint(
            model_name="downtimeday",
            constraint=models.UniqueConstraint(fields=("night", "character"), name="one_day_per_character"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("campaign", "user"), name="one_seat_per_user"),
        ),
    ]
