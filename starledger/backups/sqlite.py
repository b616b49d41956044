"""Copies of the SQLite database: asked for, daily, and before anything replaces or migrates it."""

import logging
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path, PurePath

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from campaign import outages
from campaign.models import Campaign
from starledger.backups import versions
from starledger.backups.atomic_files import clear_abandoned, written_whole

logger = logging.getLogger(__name__)

KEEP_DAILY = 14
KEEP_BEFORE_MIGRATION = 5


def clear_abandoned_drafts() -> None:
    """Delete the partial files left by an interrupted restore or automatic backup."""
    clear_abandoned(settings.DATA_DIR)
    clear_abandoned(settings.DATA_DIR / "backups")


def copy(source: Path, target: Path) -> None:
    """One read transaction, so the copy is of a single moment and nobody has to stop playing."""
    with written_whole(target) as draft, _reading(source) as database:
        database.execute("VACUUM INTO ?", [str(draft)])


def checkpoint() -> None:
    """Empty the write-ahead log into the database, so that a stopped server's data is one file that can be copied."""
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def daily() -> None:
    if connection.vendor != "sqlite" or not Campaign.objects.exists():
        return
    if not any(_folder().glob(f"daily-{timezone.now():%Y-%m-%d}-*")):
        _add_to_series("daily", KEEP_DAILY)


def before_migration(applied: int) -> None:
    """Keeps one backup per number of migrations applied, so that a failing upgrade cannot push out older ones."""
    _add_to_series("before-migration", KEEP_BEFORE_MIGRATION, replacing=f"-at-{applied}")


def restore(backup: Path) -> Path | None:
    """Call with sole use of the data folder. Returns where the database that it replaced is kept."""
    _check(backup)
    live: Path = settings.SQLITE_FILE
    kept = _keep(live) if live.exists() else None
    with written_whole(live) as draft:
        copy(backup, draft)
        # Left in place, the old write-ahead log would be replayed into the restored file.
        for suffix in ("-wal", "-shm"):
            Path(f"{live}{suffix}").unlink(missing_ok=True)
    return kept


def _check(backup: Path) -> None:
    if not backup.is_file():
        raise CommandError(f"There is no file {backup}.")
    # SQLite would report a file that this user may not read as it does a damaged one.
    backup.open("rb").close()
    try:
        with _reading(backup) as database:
            applied = set(database.execute("SELECT app, name FROM django_migrations"))
            versions.missing_from(applied)
            sound = database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            sound = sound and not database.execute("PRAGMA foreign_key_check").fetchone()
    except sqlite3.DatabaseError:
        applied, sound = set(), False
    if not sound or ("campaign", "0001_initial") not in applied:
        raise CommandError(f"{backup} is damaged or is not a Starledger backup. Nothing was changed.")


def _keep(live: Path) -> Path:
    kept = _new_name("before-restore")
    try:
        copy(live, kept)
    except sqlite3.DatabaseError as error:
        if outages.describe(error) != outages.DAMAGED:
            raise
        # SQLite cannot read it, but its bytes may still be worth rescuing.
        for part in live.parent.glob(f"{live.name}*"):
            shutil.copyfile(part, f"{kept}{part.name.removeprefix(live.name)}")
    return kept


def _add_to_series(series: str, keep: int, replacing: str = "") -> None:
    """With `replacing`, the new name ends in it, and the earlier backup whose name does is dropped."""
    made = _new_name(series, replacing)
    copy(settings.SQLITE_FILE, made)
    logger.info("Backed up to %s", made)
    earlier = set(_folder().glob(f"{series}-*.sqlite3")) - {made}
    replaced = {old for old in earlier if replacing and old.stem.endswith(replacing)}
    for old in *replaced, *sorted(earlier - replaced, reverse=True)[keep - 1 :]:
        old.unlink()


def _new_name(series: str, ending: str = "") -> Path:
    return _folder() / f"{series}-{timezone.now():%Y-%m-%d-%H%M%S-%f}{ending}.sqlite3"


def _folder() -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(exist_ok=True)
    return folder


def read_only_uri(path: PurePath) -> str:
    uri = path.as_uri()
    if not uri.startswith("file:///"):
        # A Windows network share. SQLite refuses a host in a URI, but takes one at the start of the path.
        uri = uri.replace("file://", "file:////", 1)
    return f"{uri}?mode=ro"


def _reading(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(read_only_uri(path.absolute()), uri=True))
