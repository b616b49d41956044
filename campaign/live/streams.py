"""Writes Server-Sent Events. A normal view authorises the stream, then Django lets go of it."""

import asyncio
from typing import Any

from campaign.live.asgi_types import App, Receive, Scope, Send
from campaign.live.events import Viewer, event
from campaign.live.hub import Listener, hub
from campaign.live.polls import Poll

# The view leaves its `Viewer`, its first events and any `Poll` in the ASGI scope under this name.
VIEWER = "starledger.viewer"
HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]


class Streams:
    def __init__(self, app: App) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def unless_streaming(message: Any) -> None:
            if VIEWER not in scope:
                await send(message)

        await self.app(scope, receive, unless_streaming)
        if VIEWER in scope:
            viewer, greeting, poll = scope.pop(VIEWER)
            if poll:
                await _answer_poll(receive, send, viewer, greeting, poll)
            else:
                await _stream(receive, send, viewer, greeting)


async def _stream(receive: Receive, send: Send, viewer: Viewer, greeting: bytes) -> None:
    listener = hub.join(viewer)
    watching = asyncio.create_task(_end_on_disconnect(listener, receive))
    try:
        await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
        await send({"type": "http.response.body", "body": event("beat") + greeting, "more_body": True})
        while True:
            await listener.ready.wait()
            listener.ready.clear()
            body, more = bytes(listener.unsent), not listener.ended
            listener.unsent.clear()
            await send({"type": "http.response.body", "body": body, "more_body": more})
            if not more:
                return
    finally:
        watching.cancel()
        hub.leave(listener)


async def _answer_poll(receive: Receive, send: Send, viewer: Viewer, greeting: bytes, poll: Poll) -> None:
    """Ends with the first news or heartbeat. The first of a chain ends at once, to show that the line works."""
    listener = hub.join(viewer)
    listener.knows_online = poll.knows_online
    watching = asyncio.create_task(_end_on_disconnect(listener, receive))
    try:
        if poll.previous_key:
            await listener.ready.wait()
    finally:
        watching.cancel()
        hub.leave(listener, lingers=not listener.ended)
    body = event("beat") + greeting + listener.unsent
    if not listener.ended:
        body += event("next", poll.token(viewer.connection_key, listener.knows_online))
    await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
    await send({"type": "http.response.body", "body": body})


async def _end_on_disconnect(listener: Listener, receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    listener.end()
