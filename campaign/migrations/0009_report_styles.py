import django.db.models.deletion
from django.db import migrations, models

import campaign.choices


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0008_game_versions"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="frame",
            field=models.TextField(
                blank=True,
                help_text="Your BBCode or HTML, with {report} where the report goes. Leave empty for none.",
                verbose_name="frame",
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="harm_colour",
            field=models.CharField(blank=True, max_length=7, verbose_name="colour of wounds"),
        ),
        migrations.AddField(
            model_name="campaign",
            name="name_colour",
            field=models.CharField(blank=True, max_length=7, verbose_name="colour of names"),
        ),
        migrations.AddField(
            model_name="campaign",
            name="relief_colour",
            field=models.CharField(blank=True, max_length=7, verbose_name="colour of recoveries"),
        ),
        # A campaign that already exists keeps its style.
        migrations.AddField(
            model_name="campaign",
            name="report_style",
            field=models.CharField(
                choices=[
                    ("story", "story, with the rolls folded"),
                    ("plain", "plain, with every sum"),
                ],
                default="plain",
                max_length=10,
                verbose_name="style",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="report_style",
            field=models.CharField(
                choices=[
                    ("story", "story, with the rolls folded"),
                    ("plain", "plain, with every sum"),
                ],
                default="story",
                max_length=10,
                verbose_name="style",
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="title_colour",
            field=models.CharField(blank=True, max_length=7, verbose_name="colour of titles"),
        ),
        migrations.AddField(
            model_name="character",
            name="article",
            field=models.CharField(
                choices=campaign.choices.articles,
                default="guessed",
                max_length=10,
                verbose_name="named in reports",
            ),
        ),
        migrations.AddField(
            model_name="creature",
            name="article",
            field=models.CharField(
                choices=campaign.choices.articles,
                default="guessed",
                max_length=10,
                verbose_name="named in reports",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="fold_sums",
            field=models.BooleanField(
                default=False,
                help_text="In the plain style: reports give totals, with the dice in a spoiler.",
                verbose_name="fold the sums",
            ),
        ),
        migrations.CreateModel(
            name="OwnSentence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "outcome",
                    models.CharField(choices=campaign.choices.outcomes, max_length=20, verbose_name="when"),
                ),
                (
                    "weapon",
                    models.CharField(
                        blank=True,
                        help_text="“sword” also covers “long sword”. In your own system, an action's name.",
                        max_length=80,
                        verbose_name="only with this weapon",
                    ),
                ),
                (
                    "text",
                    models.CharField(
                        help_text="For example: {who}'s steel **bites** {target}",
                        max_length=300,
                        verbose_name="sentence",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="own_sentences",
                        to="campaign.campaign",
                        verbose_name="campaign",
                    ),
                ),
            ],
            options={
                "verbose_name": "sentence",
                "verbose_name_plural": "sentences",
                "ordering": ["pk"],
            },
        ),
    ]
