"""No client can hold on to a thread, or fill the disk, by how it sends or reads."""

import asyncio
import socket

import pytest
from django.conf import settings

from campaign.accounts.sessions import SessionStore
from starledger.server import thread_pools
from starledger.server.thread_pools import MAX_BODY, MAX_UPLOAD
from tests.server.support import roll
from tests.support.remote import Remote


def begin_post(server, path, headers):
    line = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    line.sendall(f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{headers}\r\n\r\n".encode())
    return line


@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [
        ("/sign-in/", f"Content-Length: {MAX_BODY + 1}", 413),
        ("/records/import/", f"Content-Length: {MAX_UPLOAD + 1}", 413),
        ("/records/import/", f"Content-Length: {MAX_BODY + 1}", 403),
        ("/sign-in/", "Transfer-Encoding: chunked", 411),
    ],
)
def test_a_body_is_refused_before_it_is_sent(server, path, headers, status):
    with begin_post(server, path, headers) as line:
        assert line.recv(12) == f"HTTP/1.1 {status}".encode()


def test_a_session_that_is_not_signed_in_cannot_upload(server):
    waiting = SessionStore()
    waiting.create()
    headers = f"Content-Length: {MAX_BODY + 1}\r\nCookie: {settings.SESSION_COOKIE_NAME}={waiting.session_key}"
    with begin_post(server, "/records/import/", headers) as line:
        assert line.recv(12) == b"HTTP/1.1 403"


def test_phones_that_lose_their_signal_mid_request_hold_nobody_up(table, server):
    paths = table.url("type_line"), "/sign-in/", "/records/import/"
    silent = [begin_post(server, path, "Content-Length: 100") for path in paths * 5]
    ana = Remote(server, table.ana)
    roll(ana, table)
    assert ana.get(table.url("table")).status_code == ana.get(table.url("statistics")).status_code == 200
    for line in silent:
        line.close()


def test_a_stalled_upload_or_download_gives_its_thread_up(monkeypatch):
    monkeypatch.setattr(thread_pools, "STALLED_SECONDS", 0.01)
    monkeypatch.setattr(thread_pools, "_refuse_upload", lambda cookies: None)
    seen = []

    async def stall(*message):
        await asyncio.Event().wait()

    async def app(scope, receive, send):
        seen.append((await receive())["type"])
        with pytest.raises(asyncio.CancelledError):
            await send({})

    async def try_each_thread_and_one_more():
        headers = [(b"content-length", str(MAX_BODY + 1).encode())]
        wrapped = thread_pools.ThreadPools(app)
        requests = [wrapped({"path": "/records/import/", "headers": headers}, stall, stall) for _ in range(3)]
        await asyncio.wait_for(asyncio.gather(*requests), 30)

    # On a thread, as Playwright may be running an event loop on this one.
    with thread_pools.ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, try_each_thread_and_one_more()).result()
    assert seen == ["http.disconnect"] * 3
