import django.db.models.deletion
from django.db import migrations, models

import characters.favourites.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("characters", "0003_fill_figure_roles"),
    ]

    operations = [
        migrations.CreateModel(
            name="PinnedHolding",
            fields=[
                (
                    "holding",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="pin",
                        serialize=False,
                        to="characters.holding",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PinnedNames",
            fields=[
                (
                    "character",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="pinned",
                        serialize=False,
                        to="characters.character",
                    ),
                ),
                (
                    "names",
                    models.JSONField(
                        blank=True, default=list, validators=[characters.favourites.models.validate_names]
                    ),
                ),
            ],
        ),
    ]
