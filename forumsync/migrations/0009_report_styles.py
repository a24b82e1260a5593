from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("forumsync", "0008_robots_and_section_passwords"),
    ]

    operations = [
        migrations.AddField(
            model_name="forum",
            name="takes_html",
            field=models.BooleanField(
                default=True,
                help_text="Untick it if your frame shows tags such as <div>. phpBB has none.",
                verbose_name="HTML",
            ),
        ),
    ]
