"""Tells the streams that a campaign has news. The news itself is always read from the database."""

import logging
import time
from collections.abc import Callable

from django.db import Error, connection, transaction

from campaign.models.base import new_key

logger = logging.getLogger(__name__)

THIS_SERVER = new_key()
CHANNEL = "starledger"
# A connection that died without a word is found out by using it.
PING_SECONDS = 15
RECONNECT_SECONDS = 1

subscribers: list[Callable[[int, bool], None]] = []


def wake_on_commit(campaign_id: int, *, people: bool = False) -> None:
    """With `people`, the news is that someone connected, left or must be disconnected."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, f"{THIS_SERVER} {campaign_id} {people:d}"])
    transaction.on_commit(lambda: _wake(campaign_id, people))


def listen_to_other_servers(on_connect: Callable[[], None]) -> None:
    """PostgreSQL only, on a thread of its own. `on_connect` must catch up on what was missed meanwhile."""
    lost = False
    while True:
        try:
            with connection.cursor() as cursor, connection.wrap_database_errors:
                cursor.execute(f"LISTEN {CHANNEL}")
                if lost:
                    logger.info("The database is back")
                lost = False
                on_connect()
                while True:
                    for notice in connection.connection.notifies(timeout=PING_SECONDS):
                        _hear(notice.payload)
                    cursor.execute("SELECT 1")
        except Error:
            if not lost:
                logger.exception("Lost the database")
            lost = True
            connection.close()
            time.sleep(RECONNECT_SECONDS)


def _hear(payload: str) -> None:
    match payload.split():
        case [server, campaign_id, people] if server != THIS_SERVER and campaign_id.isdecimal():
            _wake(int(campaign_id), people == "1")


def _wake(campaign_id: int, people: bool) -> None:
    for subscriber in subscribers:
        subscriber(campaign_id, people)
