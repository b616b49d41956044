"""Many tests begin alike. What the services built for one of them is copied, rows and all, for the next."""

import copy

from django.apps import apps
from django.db import connection

from campaign import acts
from campaign.accounts.models import User

KEPT = {}


def ready_made(make, *args):
    """What `make(*args)` returns and stores. Any dice that it throws are thrown only the first time."""
    # Outside a transaction the rows would have to come in order, and beside others their ids could be taken.
    if not connection.in_atomic_block or User.objects.exists():
        return make(*args)
    # Made again each minute, so that its times are fresh and the rate limit counts its acts.
    key = (make, args, acts.time.time() // 60)
    if key in KEPT:
        made, rows = KEPT[key]
        insert(rows)
        return copy.deepcopy(made)
    made = make(*args)
    KEPT[key] = copy.deepcopy(made), stored_rows()
    return made


def stored_rows():
    """By table, without those that `migrate` fills."""
    models = apps.get_models(include_auto_created=True)
    tables = {model._meta.db_table for model in models if model._meta.app_label not in ("auth", "contenttypes")}
    found = {}
    with connection.cursor() as cursor:
        for table in sorted(tables):
            cursor.execute(f'SELECT * FROM "{table}"')
            if rows := cursor.fetchall():
                found[table] = rows
    return found


def insert(rows_by_table):
    # Foreign keys are checked when the transaction ends, so any order will do.
    with connection.cursor() as cursor:
        for table, rows in rows_by_table.items():
            cursor.executemany(f'INSERT INTO "{table}" VALUES ({", ".join(["%s"] * len(rows[0]))})', rows)
