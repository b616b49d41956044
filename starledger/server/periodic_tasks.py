"""Runs off the request threads. Each task in `PERIODIC_TASKS` and `FREQUENT_TASKS` works out whether it is due."""

import logging
import threading
import time

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import connections
from django.utils.module_loading import import_string

logger = logging.getLogger(__name__)


def start() -> None:
    """In the first process, which the server does not outlive. A slow hourly task holds up no frequent one."""
    for tasks, seconds in (settings.PERIODIC_TASKS, 60 * 60), (settings.FREQUENT_TASKS, 60):
        threading.Thread(target=_run_forever, args=[tasks, seconds], name="periodic", daemon=True).start()


def run_all(tasks: list[str]) -> None:
    for name in tasks:
        try:
            import_string(name)()
        except Exception:
            logger.exception("%s failed, and will be tried again", name)


def clear_expired_sessions() -> None:
    SessionStore.clear_expired()


def _run_forever(tasks: list[str], seconds: int) -> None:
    while True:
        run_all(tasks)
        connections.close_all()
        time.sleep(seconds)
