from typing import Any

import django.db.models.deletion
from django.db import migrations, models

from campaign.notes.public_words import store_public_words


def fill(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    notes, words = (apps.get_model("notes", name).objects.using(alias) for name in ("Note", "PublicWords"))
    store_public_words(notes.iterator(chunk_size=100), words)


class Migration(migrations.Migration):
    dependencies = [
        ("notes", "0004_wiki"),
    ]

    operations = [
        migrations.CreateModel(
            name="PublicWords",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField()),
                (
                    "note",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="public_words", to="notes.note"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "public words",
            },
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
