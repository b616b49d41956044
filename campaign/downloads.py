"""Files that are sent while they are written, in constant memory. Mark their views `@long_job`."""

import io
import os
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from typing import Any, BinaryIO

from asgiref.sync import sync_to_async
from defusedcsv import csv
from django.core.handlers.asgi import ASGIRequest
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

BATCH = 500
BLOCK_BYTES = 256 * 1024
CSV = "text/csv; charset=utf-8"


def id_batches(rows: QuerySet[Any]) -> Iterator[list[int]]:
    """The rows' ids in order. Each batch is a short query of its own, so a slow reader keeps no cursor open."""
    ids, after = rows.order_by("pk").values_list("pk", flat=True), 0
    while batch := list(ids.filter(pk__gt=after)[:BATCH]):
        yield batch
        after = batch[-1]


def file_name(title: str, extension: str) -> str:
    return f"{slugify(title, allow_unicode=True) or 'starledger'}.{extension}"


def download(request: HttpRequest, name: str, content_type: str, chunks: Iterator[Any]) -> StreamingHttpResponse:
    """`chunks` of text or bytes may use the database. They run after the view, outside its time zone."""
    headers = {
        "Content-Disposition": content_disposition_header(True, name) or "",
        "Cache-Control": "private, no-store",
        # Left to itself, GZipMiddleware makes each chunk a gzip file of its own, and browsers stop after the first.
        "Content-Encoding": "identity",
    }
    # Under ASGI, Django reads a plain iterator to its end before it sends anything.
    content = _one_at_a_time(chunks) if isinstance(request, ASGIRequest) else chunks
    return StreamingHttpResponse(content, content_type=content_type, headers=headers)


def download_file(request: HttpRequest, name: str, file: BinaryIO) -> StreamingHttpResponse:
    """Sends an open file and closes it. Under ASGI, `FileResponse` would read all of it into memory first."""
    response = download(request, name, "application/octet-stream", _blocks(file))
    response["Content-Length"] = os.fstat(file.fileno()).st_size
    return response


def _blocks(file: BinaryIO) -> Iterator[bytes]:
    with file:
        while block := file.read(BLOCK_BYTES):
            yield block


async def _one_at_a_time(chunks: Iterator[Any]) -> AsyncIterator[Any]:
    take = sync_to_async(lambda: next(chunks, None))
    while (chunk := await take()) is not None:
        yield chunk


def csv_download(
    request: HttpRequest, title: str, columns: Sequence[str], batches: Iterable[Iterable[Sequence[Any]]]
) -> StreamingHttpResponse:
    return download(request, file_name(title, "csv"), CSV, _csv_chunks(columns, batches))


def csv_response(title: str, columns: Sequence[Any], rows: Iterable[Sequence[Any]]) -> HttpResponse:
    """For a table so short that it needs no streaming."""
    headers = {"Content-Disposition": content_disposition_header(True, file_name(title, "csv")) or ""}
    return HttpResponse("".join(_csv_chunks(columns, [rows])), content_type=CSV, headers=headers)


def _csv_chunks(columns: Sequence[Any], batches: Iterable[Iterable[Sequence[Any]]]) -> Iterator[str]:
    # Without the byte order mark, Excel garbles accents.
    yield "\ufeff" + _csv_text([columns])
    yield from map(_csv_text, batches)


def _csv_text(rows: Iterable[Sequence[Any]]) -> str:
    text = io.StringIO()
    # defusedcsv looks only at a cell's first character, and spreadsheets skip a tab before a formula.
    csv.writer(text).writerows([cell.strip() if isinstance(cell, str) else cell for cell in row] for row in rows)
    return text.getvalue()
