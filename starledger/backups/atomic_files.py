"""Files that appear whole or not at all, and clearing up after a writer that was killed."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from filelock import FileLock

if sys.platform == "darwin":
    import fcntl

PREFIX = ".partial-"
# Held for as long as a draft is being written. A kill releases it.
LOCK = "starledger.lock"


@contextmanager
def written_whole(target: Path) -> Iterator[Path]:
    """A path to write to. It becomes `target` only once it is complete and on the disk."""
    clear_abandoned(target.parent)
    with tempfile.TemporaryDirectory(prefix=PREFIX, dir=target.parent) as folder, FileLock(Path(folder) / LOCK):
        draft = Path(folder) / "draft"
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
            if sys.platform == "darwin":
                # There fsync stops at the drive's cache. A network share may not offer more.
                with suppress(OSError):
                    fcntl.fcntl(written, fcntl.F_FULLFSYNC)
        draft.replace(target)


def clear_abandoned(folder: Path) -> None:
    """Outside the data folder, a draft without our lock file may be another program's."""
    is_ours = folder.resolve().is_relative_to(settings.DATA_DIR)
    for draft in folder.glob(f"{PREFIX}*"):
        # A lock that is held raises a TimeoutError, which is an OSError too.
        with suppress(OSError):
            if (draft / LOCK).exists():
                FileLock(draft / LOCK).acquire(blocking=False).lock.release()
            elif not is_ours:
                continue
            shutil.rmtree(draft)
