"""The backups that the server's owner takes away, and when the last ones were made."""

from contextlib import suppress
from datetime import UTC, datetime
from io import BufferedReader, StringIO
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone

from campaign.exceptions import Refused

# Touched by every backup that was asked for. Not in the database, where a restore would set it back.
MARK = "last-backup"


def make() -> tuple[BufferedReader, str]:
    """A new backup, open for reading, and a name for it. Only the newest stays in the data folder."""
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(exist_ok=True)
    now, suffix = timezone.now(), "dump" if connection.vendor == "postgresql" else "sqlite3"
    for earlier in folder.glob("downloaded-*"):
        # Windows cannot delete one that is still being sent. The next backup will.
        with suppress(OSError):
            earlier.unlink()
    file = folder / f"downloaded-{now:%Y-%m-%d-%H%M%S-%f}.{suffix}"
    try:
        call_command("backup", file, stdout=StringIO())
    except CommandError as error:
        raise Refused(f"No backup was made. {error}") from None
    return file.open("rb"), f"starledger-{now:%Y-%m-%d}.{suffix}"


def last_made(pattern: str) -> datetime | None:
    times = [file.stat().st_mtime for file in settings.DATA_DIR.glob(pattern)]
    return datetime.fromtimestamp(max(times), UTC) if times else None
