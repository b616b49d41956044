"""Runs Django on a few long-lived threads.

Left alone, Django's ASGI handler starts a thread and opens a database connection for every request,
and SQLite then fails under a crowd. Each kind of traffic has threads of its own, so that a roll never
queues behind a download or a wave of reconnecting phones.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import Any

from asgiref.sync import ThreadSensitiveContext
from django.conf import settings
from django.contrib import auth
from django.db import DatabaseError, close_old_connections
from django.http import parse_cookie
from django.urls import Resolver404, resolve

from campaign import outages
from campaign.accounts.sessions import SessionStore
from campaign.live.asgi_types import App, Receive, Scope, Send

POOL_SIZES = {"acts": 2, "pages": 3, "streams": 2, "long": 2}
MAX_BODY = 1024 * 1024
MAX_UPLOAD = 1024 * MAX_BODY
# An upload or a download that makes no progress for this long gives its thread up.
STALLED_SECONDS = 60


def _traffic(scope: Scope) -> str:
    if marked := _pool_of(scope["path"]):
        return marked
    # Signing in is not an act: hashing a password takes as long as a hundred rolls.
    return "acts" if scope["method"] == "POST" and scope["path"].startswith("/c/") else "pages"


@lru_cache(maxsize=1024)
def _pool_of(path: str) -> str:
    """As marked by `campaign.decorators.runs_in`."""
    try:
        return getattr(resolve(path).func, "thread_pool", "")
    except Resolver404:
        return ""


class ThreadPools:
    def __init__(self, app: App) -> None:
        self.app = app
        # Last in, first out: a quiet server keeps using one warm thread and connection.
        self.free: dict[str, asyncio.LifoQueue[ThreadPoolExecutor]] = {}
        for traffic, count in POOL_SIZES.items():
            self.free[traffic] = asyncio.LifoQueue()
            for _ in range(count):
                self.free[traffic].put_nowait(ThreadPoolExecutor(1, thread_name_prefix=traffic))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        traffic = _traffic(scope)
        limit = MAX_UPLOAD if traffic == "long" else MAX_BODY
        headers = dict(scope["headers"])
        if b"transfer-encoding" in headers:
            return await _refuse(send, 411, "A request must state its length.")
        length = int(headers.get(b"content-length", 0))
        if length > limit:
            return await _refuse(send, 413, f"That is too large: the limit is {limit // MAX_BODY} MB.")
        if length <= MAX_BODY:
            receive = await _with_body_read(receive)
        thread = await self.free[traffic].get()
        try:
            if length > MAX_BODY:
                # Django stores a whole upload before it asks who sent it.
                if refused := await asyncio.wrap_future(thread.submit(_refuse_upload, headers.get(b"cookie", b""))):
                    return await _refuse(send, *refused)
                receive = _upload_unless_stalled(receive)
            async with ThreadSensitiveContext(executor=thread):
                await self.app(scope, receive, _download_unless_stalled(send) if traffic == "long" else send)
        finally:
            self.free[traffic].put_nowait(thread)


def _refuse_upload(cookies: bytes) -> tuple[int, str] | None:
    close_old_connections()
    session = SessionStore(parse_cookie(cookies.decode("latin-1")).get(settings.SESSION_COOKIE_NAME))
    try:
        return None if auth.SESSION_KEY in session else (403, "Sign in before sending a file.")
    except DatabaseError as error:
        return 503, outages.describe(error) or outages.UNREACHABLE


def _upload_unless_stalled(receive: Receive) -> Receive:
    uploading = True

    async def next_part() -> Any:
        nonlocal uploading
        try:
            message = await asyncio.wait_for(receive(), STALLED_SECONDS if uploading else None)
        except TimeoutError:
            return {"type": "http.disconnect"}
        uploading = message.get("more_body", False)
        return message

    return next_part


def _download_unless_stalled(send: Send) -> Send:
    async def send_part(message: Any) -> None:
        try:
            await asyncio.wait_for(send(message), STALLED_SECONDS)
        except TimeoutError:
            # Django takes this for a client that has left, and closes the response.
            raise asyncio.CancelledError from None

    return send_part


async def _with_body_read(receive: Receive) -> Receive:
    """Wait for the whole body first: a phone that loses its signal mid-request must not hold a thread."""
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
