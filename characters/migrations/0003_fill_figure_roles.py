from typing import Any

from django.db import migrations


def fill_roles(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    figures = apps.get_model("campaign", "Figure").objects.using(alias)
    for role in ("character", "opponent", "stash"):
        figures.filter(pk__in=apps.get_model("characters", role).objects.using(alias).values("pk")).update(role=role)


class Migration(migrations.Migration):
    dependencies = [("campaign", "0004_figure_role"), ("characters", "0002_replayable_ledger")]

    operations = [migrations.RunPython(fill_roles, migrations.RunPython.noop)]
