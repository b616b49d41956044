"""The folder that holds the database, its backups, the secret key and the collected static files."""

import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError
from filelock import FileLock, Timeout

MOVED = "moved-to-postgres"


def prepare() -> Path:
    chosen = os.environ.get("STARLEDGER_DATA") or platformdirs.user_data_dir("starledger", appauthor=False)
    folder = Path(chosen).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        mode = folder.stat().st_mode
        if mode & stat.S_ISVTX:
            raise ImproperlyConfigured(f"{folder} is shared with other users. Give Starledger a folder of its own.")
        if mode & (stat.S_IRWXG | stat.S_IRWXO):
            folder.chmod(mode & stat.S_IRWXU)
    except OSError as error:
        raise _unusable(folder, error) from None
    return folder


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    try:
        if not path.exists():
            _make_key(path)
        # Root could read it all, but would leave files behind that the server's own user cannot.
        if os.name == "posix" and os.geteuid() == 0 and path.stat().st_uid != 0:
            raise ImproperlyConfigured(f"The data in {folder} is another user's. Run this as that user, not as root.")
        key = path.read_text(encoding="utf-8-sig", errors="replace").strip()
    except OSError as error:
        raise _unusable(folder, error) from None
    if not key:
        raise ImproperlyConfigured(f"{path} is empty. Put a copy back, or delete it and everyone signs in again.")
    return key


def _make_key(path: Path) -> None:
    draft = path.with_suffix(".partial")
    with FileLock(path.with_name("key.lock")):
        if not path.exists():
            with draft.open("w", encoding="ascii") as file:
                file.write(secrets.token_urlsafe(50))
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)


def refuse_if_moved(folder: Path) -> None:
    """Otherwise a forgotten DATABASE_URL would serve, or back up, the campaigns as they were before the move."""
    if (folder / MOVED).exists():
        raise ImproperlyConfigured(
            f"This server has moved to PostgreSQL, so set DATABASE_URL. To go back to SQLite, delete {folder / MOVED}"
        )


@contextmanager
def sole_use(folder: Path) -> Iterator[None]:
    """Held by a server on SQLite, and by whatever must not run beside one. A crash releases it."""
    try:
        held = FileLock(folder / "server.lock").acquire(blocking=False)
    except Timeout:
        raise CommandError(f"Starledger is running on the data in {folder}. Stop it first.") from None
    with held:
        yield


def _unusable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"The data folder {folder} cannot be written to: {error.strerror}. STARLEDGER_DATA chooses another."
    )
