from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0005_pictures"),
    ]

    operations = [
        migrations.AlterField(
            model_name="figure",
            name="role",
            field=models.CharField(blank=True, editable=False, max_length=30),
        ),
    ]
