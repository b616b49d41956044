"""Runs off the request threads. Each task in `settings.PERIODIC_TASKS` works out whether it is due."""

import logging
import threading
import time

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import connections
from django.utils.module_loading import import_string

logger = logging.getLogger(__name__)

EVERY_SECONDS = 60 * 60


def start() -> None:
    threading.Thread(target=_run_forever, name="periodic", daemon=True).start()


def run_all() -> None:
    for name in settings.PERIODIC_TASKS:
        try:
            import_string(name)()
        except Exception:
            logger.exception("%s failed, and will be tried again in an hour", name)


def clear_expired_sessions() -> None:
    SessionStore.clear_expired()


def _run_forever() -> None:
    while True:
        run_all()
        connections.close_all()
        time.sleep(EVERY_SECONDS)
