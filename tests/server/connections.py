"""What a crowd of phones does to a test's server, with and without wine."""

import socket
import struct
from contextlib import ExitStack, suppress

import httpx

from starledger.server.selector_loop import FULL, MAX_CONNECTIONS
from tests.support.server import PLAIN_HTTP, wait_until

REQUEST = b"GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=30)


def health(server):
    """Over a new connection. None if that is closed unanswered."""
    with suppress(httpx.NetworkError, httpx.RemoteProtocolError):
        return httpx.get(f"{server.loopback}/healthz", timeout=30, **PLAIN_HTTP)


def wait_for_room(server):
    wait_until(lambda: (answer := health(server)) and answer.status_code == 200)


def reset_connections(server):
    for sent in [b"", REQUEST[:10], REQUEST] * 70:
        with connect(server) as phone:
            # With no time to linger, closing resets the connection.
            phone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            phone.sendall(sent)
    wait_for_room(server)


def overfill(server, meanwhile):
    """Fill the server, hear it refuse, go far past what Windows can watch, and leave again."""
    with ExitStack() as stack:
        for _ in range(MAX_CONNECTIONS):
            stack.enter_context(connect(server))
        refused = health(server)
        assert (refused.status_code, refused.text) == (503, FULL)
        extra = [stack.enter_context(connect(server)) for _ in range(120)]
        assert extra[-1].recv(1) == b""
        meanwhile()
    wait_for_room(server)
