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
    path, draft = folder / "secret-key", folder / "secret-key.partial"
    try:
        with FileLock(folder / "key.lock"):
            if not path.exists():
                draft.write_text(secrets.token_urlsafe(50), encoding="ascii")
                draft.replace(path)
        return path.read_text(encoding="ascii").strip()
    except OSError as error:
        raise _unusable(folder, error) from None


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
