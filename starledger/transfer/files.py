"""The envelope that campaign files and character files share, written and read a row at a time."""

import base64
import codecs
import itertools
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import IO, Any

import ijson
from django.utils import timezone

from campaign.downloads import file_name
from campaign.exceptions import Refused
from starledger.server.thread_pools import MAX_UPLOAD

VERSION = 2
MEGABYTE = 1024 * 1024
MAX_ROW = MEGABYTE
MAX_DEPTH = 12
ROWS_PER_CHUNK = 200

Row = dict[str, Any]


class Damaged(Refused):
    def __init__(self, cause: str) -> None:
        super().__init__(f"This file is damaged: {cause}. Nothing was imported.")


@dataclass(frozen=True)
class Format:
    noun: str
    max_size: int
    opened_by: str

    @property
    def name(self) -> str:
        return f"starledger-{self.noun}"

    def file_name(self, title: str) -> str:
        return file_name(f"{title} {timezone.localdate()}", f"{self.noun}.json")

    def check_size(self, size: int) -> None:
        if size > self.max_size:
            raise Refused(f"This file is too large: a {self.noun}'s may have {self.max_size // MEGABYTE} MB.")


CAMPAIGN = Format("campaign", MAX_UPLOAD, '"Import a campaign", on the page of your campaigns')
CHARACTER = Format("character", 2 * MEGABYTE, '"Move a character", in a campaign\'s menu')


def _as_text(value: Any) -> str:
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else value.isoformat()


def _chunk(lines: Iterator[str]) -> Iterator[str]:
    size = 0
    for line in itertools.islice(lines, ROWS_PER_CHUNK):
        yield line
        if (size := size + len(line)) > MEGABYTE:
            return


def write(kind: Format, rows: Iterable[Row]) -> Iterator[bytes]:
    """One row to a line, so that files can be searched and compared with ordinary tools."""
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_as_text).encode
    yield f'{{"format":"{kind.name}","version":{VERSION},"rows":['.encode()
    lines, separator = map(encode, rows), "\n"
    while chunk := ",\n".join(_chunk(lines)):
        yield (separator + chunk).encode()
        separator = ",\n"
    yield b"\n]}\n"


class _Metered:
    """Reads a file from its start, and stops one endless value from filling the memory."""

    def __init__(self, file: IO[bytes]) -> None:
        file.seek(0)
        self.file, self.since_row = file, 0
        file.seek(len(codecs.BOM_UTF8) if file.read(3) == codecs.BOM_UTF8 else 0)

    def read(self, size: int) -> bytes:
        if self.since_row > MAX_ROW:
            raise Damaged(f"one of its rows is over {MAX_ROW // MEGABYTE} MB long")
        self.since_row += size
        return self.file.read(size)


def survey(kind: Format, file: IO[bytes]) -> tuple[int, int]:
    """Refuse what is not a whole file of this kind and version, before anything is written.

    Returns its version and the number of its rows.
    """
    kind.check_size(file.seek(0, 2))
    source, header, key, depth, count = _Metered(file), dict[str, Any](), "", 0, 0
    try:
        for event, value in ijson.basic_parse(source, use_float=True):
            if event in ("start_map", "start_array"):
                depth += 1
                if depth > MAX_DEPTH:
                    raise Damaged(f"it nests values more than {MAX_DEPTH} deep")
            elif event in ("end_map", "end_array"):
                depth -= 1
                if depth == 2:
                    count, source.since_row = count + 1, 0
            elif depth == 1 and event == "map_key":
                key = value
            elif depth == 1 and key in ("format", "version"):
                header[key] = value
                if len(header) == 2:
                    _check_header(kind, header)
    except (ijson.JSONError, UnicodeDecodeError):
        _check_format(kind, header)
        fault = "is not valid JSON" if file.read(1) or not depth else "is cut short or not valid JSON"
        raise Damaged(f"it {fault} after row {count}") from None
    _check_header(kind, header)
    return header["version"], count


def _check_format(kind: Format, header: dict[str, Any]) -> None:
    for other in (CAMPAIGN, CHARACTER):
        if other != kind and header.get("format") == other.name:
            raise Refused(f"This file holds a {other.noun}, not a {kind.noun}. Open it with {other.opened_by}.")
    if header.get("format") != kind.name:
        raise Refused(f"This is not a Starledger {kind.noun} file. Choose the UTF-8 .json file that an export made.")


def _check_header(kind: Format, header: dict[str, Any]) -> None:
    _check_format(kind, header)
    version = header.get("version")
    if type(version) is not int or version < 1:
        raise Damaged(f"it must say which version of the format it has, as a whole number such as {VERSION}")
    if version > VERSION:
        raise Refused(
            f"This file was made by a newer Starledger: it has version {version} of the format, "
            f"and this server reads up to version {VERSION}. Update Starledger, then import it again."
        )


def read(file: IO[bytes]) -> Iterator[tuple[str, Row]]:
    """The type and the columns of each row of a file that has passed `survey`."""
    source = _Metered(file)
    for number, row in enumerate(ijson.items(source, "rows.item", use_float=True), 1):
        source.since_row = 0
        if not isinstance(row, dict) or not isinstance(row.get("type"), str):
            raise Damaged(f"row {number} has no type")
        yield row.pop("type"), row
