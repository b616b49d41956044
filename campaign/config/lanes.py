"""Runs Django on a few long-lived threads.

Left alone, Django's ASGI handler starts a thread and opens a database connection for every request,
and SQLite then fails under a crowd. Each kind of traffic has lanes of its own, so that a roll never
queues behind a download or a wave of reconnecting phones.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from asgiref.sync import ThreadSensitiveContext

from campaign.live.asgi_types import App, Receive, Scope, Send

LANES = {"acts": 2, "pages": 3, "streams": 2, "long": 2}
# Statistics, searches, downloads and uploads put this in their path.
LONG_JOBS = "/records/"
MAX_BODY = 1024 * 1024
MAX_UPLOAD = 1024 * MAX_BODY


def _traffic(scope: Scope) -> str:
    if LONG_JOBS in scope["path"]:
        return "long"
    if scope["path"].endswith("/stream/"):
        return "streams"
    return "acts" if scope["method"] == "POST" else "pages"


class Lanes:
    def __init__(self, app: App) -> None:
        self.app = app
        # Last in, first out: a quiet server keeps using one warm thread and connection.
        self.free: dict[str, asyncio.LifoQueue[ThreadPoolExecutor]] = {}
        for traffic, count in LANES.items():
            self.free[traffic] = asyncio.LifoQueue()
            for _ in range(count):
                self.free[traffic].put_nowait(ThreadPoolExecutor(1, thread_name_prefix=traffic))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        traffic = _traffic(scope)
        limit = MAX_UPLOAD if traffic == "long" else MAX_BODY
        headers = dict(scope["headers"])
        if b"transfer-encoding" in headers:
            return await _refuse(send, 411, "A request must state its length.")
        if int(headers.get(b"content-length", 0)) > limit:
            return await _refuse(send, 413, f"That is too large: the limit is {limit // MAX_BODY} MB.")
        if traffic != "long":
            receive = await _with_body_read(receive)
        lane = await self.free[traffic].get()
        try:
            async with ThreadSensitiveContext(executor=lane):
                await self.app(scope, receive, send)
        finally:
            self.free[traffic].put_nowait(lane)


async def _with_body_read(receive: Receive) -> Receive:
    """Wait for the whole body first: a phone that loses its signal mid-request must not hold a lane."""
    messages = [await receive()]
    while messages[-1].get("more_body"):
        messages.append(await receive())

    async def replay() -> Any:
        return messages.pop(0) if messages else await receive()

    return replay


async def _refuse(send: Send, status: int, message: str) -> None:
    headers = [(b"content-type", b"text/plain; charset=utf-8")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": message.encode()})
