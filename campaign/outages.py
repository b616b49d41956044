"""Tells a failure of the disk or the database from a bug, so that it can be reported in plain words."""

import errno
import sqlite3

from django.db import InterfaceError, OperationalError

NO_ROOM = "The server could not save that: its disk is full or cannot be written to. Nothing earlier is lost."
DAMAGED = "The database file is damaged. `starledger restore` puts a backup in its place."
BUSY = "The database is busy. Try again in a moment."
UNREACHABLE = "The database is not answering. Try again in a moment."

_SQLITE = {
    sqlite3.SQLITE_FULL: NO_ROOM,
    sqlite3.SQLITE_IOERR: NO_ROOM,
    sqlite3.SQLITE_READONLY: NO_ROOM,
    sqlite3.SQLITE_CANTOPEN: NO_ROOM,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_BUSY: BUSY,
}
_POSTGRES_DISK_FULL = "53100"


def describe(error: BaseException | None) -> str:
    """Empty for anything that is not an outage."""
    # Django raises its own errors from the driver's.
    cause = (error and error.__cause__) or error
    if isinstance(cause, sqlite3.Error):
        return _SQLITE.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF, "")
    if isinstance(error, OperationalError | InterfaceError):
        return NO_ROOM if getattr(cause, "sqlstate", "") == _POSTGRES_DISK_FULL else UNREACHABLE
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EFBIG, errno.EROFS):
        return NO_ROOM
    return ""
