"""The zip of a campaign's notes, sent while it is written."""

import io
import zipfile
from collections.abc import Iterator
from typing import Any

from campaign.pictures.converting import as_named
from campaign.seats.models import Seat
from campaign.vault.documents import Collection


class _Pipe(io.RawIOBase):
    """It cannot seek, so ZipFile never goes back over what has been sent."""

    def __init__(self) -> None:
        self.written = bytearray()

    def write(self, content: Any) -> int:
        self.written += content
        return len(content)

    def take(self) -> bytes:
        taken, self.written = bytes(self.written), bytearray()
        return taken


def _files(seat: Seat) -> Iterator[tuple[str, bytes]]:
    collection = Collection(seat)
    for document in collection.standing:
        yield document.path, collection.file_text(document).encode()
    for path, digest in dict(pair for own in collection.pictures.values() for pair in own.values()).items():
        if content := seat.campaign.pictures.filter(digest=digest).values_list("full", flat=True).first():
            yield path, as_named(bytes(content), path)


def zip_of_notes(seat: Seat) -> Iterator[bytes]:
    pipe = _Pipe()
    with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in _files(seat):
            archive.writestr(path, content)
            yield pipe.take()
    yield pipe.take()
