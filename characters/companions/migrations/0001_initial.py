import django.db.models.deletion
from django.db import migrations, models

import characters.library.validators


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaign", "0006_kinds_of_figure"),
        ("characters", "0004_condition_effects"),
    ]

    operations = [
        migrations.CreateModel(
            name="CompanionAttack",
            fields=[
                (
                    "holding_ptr",
                    models.OneToOneField(
                        auto_created=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        parent_link=True,
                        primary_key=True,
                        serialize=False,
                        to="characters.holding",
                    ),
                ),
                (
                    "damage",
                    models.CharField(
                        blank=True, max_length=100, validators=[characters.library.validators.validate_dice]
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
            bases=("characters.holding",),
        ),
        migrations.CreateModel(
            name="Companion",
            fields=[
                (
                    "figure_ptr",
                    models.OneToOneField(
                        auto_created=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        parent_link=True,
                        primary_key=True,
                        serialize=False,
                        to="campaign.figure",
                    ),
                ),
                ("max_vitality", models.IntegerField(default=0)),
                ("vitality", models.IntegerField(default=0)),
                ("rank", models.IntegerField(default=0)),
                ("armour", models.IntegerField(default=0)),
                ("note", models.CharField(blank=True, max_length=200)),
                ("serving", models.IntegerField(default=0)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="companions",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
            bases=("campaign.figure", models.Model),
        ),
    ]
