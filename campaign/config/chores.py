"""Housekeeping, off the request threads. Each chore in `settings.CHORES` works out whether it is due."""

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
    threading.Thread(target=_keep_house, name="chores", daemon=True).start()


def do_all() -> None:
    for name in settings.CHORES:
        try:
            import_string(name)()
        except Exception:
            logger.exception("%s failed, and will be tried again in an hour", name)


def clear_expired_sessions() -> None:
    SessionStore.clear_expired()


def _keep_house() -> None:
    while True:
        do_all()
        connections.close_all()
        time.sleep(EVERY_SECONDS)
