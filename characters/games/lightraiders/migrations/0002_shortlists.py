from django.db import migrations, models

import characters.games.lightraiders.models


class Migration(migrations.Migration):
    dependencies = [
        ("lightraiders", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="settings",
            name="card_ratings",
            field=models.JSONField(
                blank=True,
                default=characters.games.lightraiders.models.core_scores,
                validators=[characters.games.lightraiders.models.validate_shortlist],
            ),
        ),
        migrations.AddField(
            model_name="settings",
            name="pinned_checks",
            field=models.JSONField(
                blank=True,
                default=characters.games.lightraiders.models.usual_checks,
                validators=[characters.games.lightraiders.models.validate_shortlist],
            ),
        ),
    ]
