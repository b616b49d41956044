from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaign", "0003_seat_account")]

    operations = [
        migrations.AddField(
            model_name="figure",
            name="role",
            field=models.CharField(
                blank=True,
                choices=[("character", "Character"), ("opponent", "Opponent"), ("stash", "Stash")],
                editable=False,
                max_length=10,
            ),
        ),
        # The column keeps its name, so the largest table is not rebuilt.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RemoveConstraint(model_name="entry", name="one_act_per_tap"),
                migrations.RenameField(model_name="entry", old_name="tap", new_name="idempotency_key"),
                migrations.AlterField(
                    model_name="entry",
                    name="idempotency_key",
                    field=models.CharField(blank=True, db_column="tap", max_length=32),
                ),
                migrations.AddConstraint(
                    model_name="entry",
                    constraint=models.UniqueConstraint(
                        condition=~models.Q(idempotency_key=""), fields=("idempotency_key",), name="one_act_per_tap"
                    ),
                ),
            ]
        ),
    ]
