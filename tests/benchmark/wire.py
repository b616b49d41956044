"""A bare HTTP client. A full one costs about as much as the floor itself, which would flatter every ratio."""

import asyncio
import gzip
import json
import re
import secrets
import time

from django.conf import settings

from tests.support.remote import CSRF

PATIENCE_SECONDS = 300


class Line:
    """One kept-alive connection, asking as a browser would. Without a `session`, a stranger's."""

    @classmethod
    async def open(cls, port, session=""):
        line = cls()
        line.reader, line.writer = await asyncio.open_connection("127.0.0.1", port)
        line.headers = f"Host: 127.0.0.1:{port}\r\nAccept-Encoding: gzip\r\n"
        if session:
            line.headers += f"Cookie: {settings.SESSION_COOKIE_NAME}={session}; {settings.CSRF_COOKIE_NAME}={CSRF}\r\n"
        return line

    def close(self):
        self.writer.close()

    async def get(self, path, headers=""):
        await self._ask(f"GET {path}", headers)
        return await self._body()

    async def read(self, path):
        """A page as text."""
        return gzip.decompress(await self.get(path)).decode()

    async def act(self, path, form):
        headers = (
            f"HX-Request: true\r\nX-CSRFToken: {CSRF}\r\nX-Tap: {secrets.token_hex(8)}\r\n"
            f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(form)}\r\n"
        )
        await self._ask(f"POST {path}", headers, form)
        return await self._body()

    async def listen(self, path):
        await self._ask(f"GET {path}")
        await self._chunk()

    async def hear_entries(self):
        """The keys of the next entries to arrive on a stream."""
        lines = (await self._entry_events()).splitlines()
        return [line.removeprefix(b"id: ").decode() for line in lines if line.startswith(b"id: ")]

    async def next_entries(self):
        """The same entries whole."""
        return [json.loads(data) for data in re.findall(rb"event: entry\ndata: (.*)", await self._entry_events())]

    async def _entry_events(self):
        while b"event: entry" not in (events := await self._chunk()):
            assert events, "the stream ended"
        return events

    async def _ask(self, request, headers="", body=""):
        self.writer.write(f"{request} HTTP/1.1\r\n{self.headers}{headers}\r\n{body}".encode())
        async with asyncio.timeout(PATIENCE_SECONDS):
            self.head = (await self.reader.readuntil(b"\r\n\r\n")).decode().lower()
        assert self.head.startswith(("http/1.1 200", "http/1.1 204")), f"{request}: {self.head}"

    def header(self, name):
        return self.head.partition(f"\r\n{name}: ")[2].partition("\r\n")[0]

    async def _body(self):
        if self.head.startswith("http/1.1 204"):
            return b""
        if length := self.header("content-length"):
            return await self.reader.readexactly(int(length))
        parts = []
        while part := await self._chunk():
            parts.append(part)
        return b"".join(parts)

    async def _chunk(self):
        size = int(await self.reader.readline(), 16)
        return (await self.reader.readexactly(size + 2))[:-2]


async def timed(work):
    """In milliseconds."""
    start = time.perf_counter()
    await work
    return (time.perf_counter() - start) * 1000
