"""Serving without uvloop, as on Windows.

The default event loop there closes the listening socket for good when a client resets a connection that is being
accepted (https://github.com/python/cpython/issues/93821). The selector loop does not, but it stops with an error
once it has more than 512 sockets to watch, so connections are counted and refused before that.
"""

import asyncio
import errno
import logging
import socket
import time
import traceback
from contextlib import suppress
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

logger = logging.getLogger(__name__)

UVICORN_OPTIONS = {"loop": f"{__name__}:new_loop", "http": f"{__name__}:LimitedHttpProtocol"}
MAX_CONNECTIONS = 480
# A connection that is waiting to be told why it is refused is watched too, as are two sockets of the loop's own.
MAX_WAITING = 20
WAIT_SECONDS = 2
SECONDS_BETWEEN_WARNINGS = 60
FULL = f"Starledger is full: this computer can keep {MAX_CONNECTIONS} connections open. Close some tabs and try again."
RESPONSE = (
    "HTTP/1.1 503 Service Unavailable\r\n"
    "Content-Type: text/plain; charset=utf-8\r\n"
    f"Content-Length: {len(FULL.encode())}\r\n"
    "Connection: close\r\n"
    f"\r\n{FULL}"
).encode()


def new_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.SelectorEventLoop()
    loop.set_exception_handler(_log_unless_client_left)
    return loop


def _log_unless_client_left(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """On Windows, accepting a connection that has been reset fails. That is harmless, and needs no traceback."""
    error = context.get("exception")
    if isinstance(error, OSError) and error.errno in (errno.ECONNRESET, errno.ENOTCONN):
        functions = [frame.f_code.co_name for frame, _ in traceback.walk_tb(error.__traceback__)]
        if "accept" in functions:
            return
    loop.default_exception_handler(context)


class LimitedHttpProtocol(HttpToolsProtocol):
    """uvicorn's own `limit_concurrency` refuses requests, but keeps any number of silent connections."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        if len(self.connections) >= MAX_CONNECTIONS:
            refusal = Refusal(transport)
            transport.set_protocol(refusal)
            refusal.start()
            return
        # Otherwise a body waits 40 ms for its headers to be acknowledged. A Mac refuses this after a reset.
        with suppress(OSError):
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        super().connection_made(transport)


class Refusal(asyncio.Protocol):
    """Lets the client finish: closing with a request unread resets the connection, and the answer is lost."""

    waiting: set["Refusal"] = set()
    next_warning = 0.0

    def __init__(self, transport: asyncio.Transport) -> None:
        self.transport = transport
        self.answered = False

    def start(self) -> None:
        if time.monotonic() >= Refusal.next_warning:
            Refusal.next_warning = time.monotonic() + SECONDS_BETWEEN_WARNINGS
            logger.warning(FULL)
        if len(self.waiting) >= MAX_WAITING:
            self.transport.abort()
        else:
            self.waiting.add(self)
            asyncio.get_running_loop().call_later(WAIT_SECONDS, self.transport.close)

    def data_received(self, data: bytes) -> None:
        if not self.answered:
            self.answered = True
            self.transport.write(RESPONSE)

    def connection_lost(self, exc: Exception | None) -> None:
        self.waiting.discard(self)
