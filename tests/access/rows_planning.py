from datetime import timedelta

from django.utils import timezone

from characters.planning import services
from tests.access.row import MASTER, OWNER, SEATED, Row
from tests.access.rows_campaign import server_owner


def planned(table):
    services.plan(table.master, timezone.now() + timedelta(days=3))
    return []


def yes(table, *args):
    return {"when": table.campaign.plan.stamp, "answer": "yes"}


ROWS = [
    Row("next_session", SEATED, planned),
    Row("plan_session", MASTER),
    Row("cancel_next_session", MASTER, planned, post=yes),
    Row("reply_to_plan", OWNER, lambda table: [*planned(table), table.ana], post=yes),
    Row("next_session_calendar", SEATED, planned, is_page=False),
    Row("frame", SEATED, is_page=False),
    Row("backups", MASTER, server_owner),
    Row("download_backup", MASTER, server_owner, is_page=False),
]
