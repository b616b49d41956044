"""The files of a zip, a folder or an upload. Nothing is unpacked to disk, so a path is only ever a name."""

import io
import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO

from campaign.exceptions import Refused
from campaign.pictures.encoding import MEGABYTE
from campaign.vault.limits import MAX_FILES, MAX_PATH

TOO_MANY_FILES = f"That is more than {MAX_FILES:,} files. Bring the folders in one at a time."
A_LINK = "It is a symbolic link, or not an ordinary file."
_CLUTTER = {"__macosx", "thumbs.db", "desktop.ini", "node_modules"}
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


class Unreadable(Exception):
    """Why one file is left out."""


@dataclass(frozen=True)
class File:
    path: str
    size: int
    open: Callable[[], IO[bytes]]
    fault: str = ""

    def read(self) -> bytes:
        """No more than its stated size, which has been checked against the limits."""
        try:
            with self.open() as file:
                return file.read(self.size)
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError):
            raise Unreadable("It is damaged.") from None
        except OSError as error:
            raise Unreadable(f"It cannot be read: {error.strerror}.") from None


def is_safe(path: str) -> bool:
    """Whether it stays inside its folder, wherever it is unpacked."""
    has_odd_part = any(part.strip() in ("", ".", "..") for part in path.split("/"))
    return not has_odd_part and not re.search(r"^[A-Za-z]:/|[\\\x00-\x1f]", path) and len(path) <= MAX_PATH


def clutter_in(path: str) -> str:
    """The path as far as a folder or file that a program keeps for itself, such as `.obsidian`."""
    parts = path.split("/")
    for depth, part in enumerate(parts, 1):
        if (part.startswith(".") and part != "..") or part.lower() in _CLUTTER:
            return "/".join(parts[:depth])
    return ""


def _tidy(name: str) -> str:
    """Old Windows programs write backslashes, and macOS writes accents apart from their letters."""
    name = name.encode(errors="replace").decode().replace("\\", "/")
    return unicodedata.normalize("NFC", name).removeprefix("./")


def _name_of(member: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 without saying so, and Windows its console's code page. Python reads both as 437."""
    if member.flag_bits & _UTF8_NAME or member.filename != member.orig_filename.replace(os.sep, "/"):
        return member.filename
    raw = member.filename.encode("cp437")
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw.decode("cp850")


def _fault_of(member: zipfile.ZipInfo) -> str:
    if stat.S_ISLNK(member.external_attr >> 16):
        return A_LINK
    if member.flag_bits & _ENCRYPTED:
        return "It needs a password. Make the zip again without one."
    # Python unpacks the other methods without a bound.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return "It is packed in an unusual way. Make the zip again with ordinary compression."
    return ""


def _in_zip(name: str, content: IO[bytes]) -> Iterator[File]:
    # Counted first, as ZipFile holds its whole list in memory whatever count the zip states.
    if sum(chunk.count(b"PK\x01\x02") for chunk in iter(partial(content.read, MEGABYTE), b"")) > MAX_FILES:
        raise Refused(TOO_MANY_FILES)
    try:
        archive = zipfile.ZipFile(content)
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError):
        raise Refused(f"{name} is cut short, or is not a zip. Make it again.") from None
    for member in archive.infolist():
        path = _tidy(_name_of(member))
        if path and not path.endswith("/"):
            yield File(path, member.file_size, partial(archive.open, member), _fault_of(member))


def in_upload(name: str, content: IO[bytes]) -> Iterator[File]:
    """`content` must stay open while they are read."""
    size = content.seek(0, os.SEEK_END)
    content.seek(0)
    if name.lower().endswith(".zip"):
        yield from _in_zip(name, content)
        return

    def reopen() -> IO[bytes]:
        content.seek(0)
        return io.BytesIO(content.read(size))

    yield File(_tidy(name), size, reopen)


def in_folder(root: Path) -> Iterator[File]:
    folders = [root]
    while folders:
        for path in folders.pop().iterdir():
            name, status = _tidy(path.relative_to(root).as_posix()), path.lstat()
            # A Windows junction is a link that calls itself a folder.
            is_inside = not path.is_symlink() and path.resolve().is_relative_to(root.resolve())
            if is_inside and stat.S_ISDIR(status.st_mode) and not clutter_in(name):
                folders.append(path)
            else:
                fault = "" if is_inside and stat.S_ISREG(status.st_mode) else A_LINK
                yield File(name, status.st_size, partial(io.FileIO, path), fault)


def in_order(files: Iterable[File]) -> list[File]:
    """As a file manager lists them: Scene 2 comes before Scene 10."""
    found = list(islice(files, MAX_FILES + 1))
    if len(found) > MAX_FILES:
        raise Refused(TOO_MANY_FILES)
    return sorted(found, key=lambda file: re.sub(r"\d+", lambda digits: digits[0].zfill(9), file.path.casefold()))
