from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("notes", "0002_read_only_and_clashes"),
    ]

    operations = [
        migrations.AlterField(
            model_name="note",
            name="text",
            field=models.TextField(blank=True, max_length=60000),
        ),
        migrations.AlterField(
            model_name="version",
            name="text",
            field=models.TextField(blank=True, max_length=60000),
        ),
    ]
