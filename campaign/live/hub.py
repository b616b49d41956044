"""Hands each campaign's news to its open streams.

Everything here runs on the event loop. All database work goes to one thread, so an idle stream
holds neither a thread nor a connection.
"""

import asyncio
import hashlib
import logging
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from django.db import connection

from campaign.live import connections, wakeups
from campaign.live.events import News, Viewer, event, latest_ids, read_news

logger = logging.getLogger(__name__)
T = TypeVar("T")

HEARTBEAT_SECONDS = 15
# Arrivals and departures are gathered for this long, so that a crowd costs one announcement.
PRESENCE_SECONDS = 0.25
# A page that polls stays present for this long between an answer and its next request.
LINGER_SECONDS = 5
FIRST_RETRY_SECONDS = 0.1
MAX_UNSENT_BYTES = 2_000_000


class Listener:
    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self.unsent = bytearray()
        self.ready = asyncio.Event()
        self.ended = False
        # A digest of the last list sent, short enough for a poll's token.
        self.knows_online = ""

    def push(self, data: bytes) -> None:
        if len(self.unsent) > MAX_UNSENT_BYTES:
            # It will reconnect and catch up from its cursor.
            self.unsent.clear()
            self.end()
        elif data and not self.ended:
            self.unsent += data
            self.ready.set()

    def end(self) -> None:
        self.ended = True
        self.ready.set()


@dataclass
class Channel:
    listeners: set[Listener] = field(default_factory=set)
    stale: bool = False
    people: bool = False
    pumping: bool = False


class Hub:
    def __init__(self) -> None:
        self.channels: dict[int, Channel] = {}
        self.loop: asyncio.AbstractEventLoop | None = None
        self.thread = ThreadPoolExecutor(1, thread_name_prefix="feed")
        self.tasks: set[asyncio.Task[None]] = set()
        self.arrived: set[int] = set()
        self.departed: set[str] = set()
        self.announcing = False
        self.closed = False

    def join(self, viewer: Viewer) -> Listener:
        if self.loop is None:
            self.loop = asyncio.get_running_loop()
            wakeups.subscribers.append(self.wake)
            self._spawn(self._beat())
            if connection.vendor == "postgresql":
                threading.Thread(target=wakeups.listen_to_other_servers, args=[self._wake_all], daemon=True).start()
        listener, campaign_id = Listener(viewer), viewer.seat.campaign_id
        self.channels.setdefault(campaign_id, Channel()).listeners.add(listener)
        self._wake(campaign_id, False)
        self.arrived.add(campaign_id)
        self._announce_soon()
        if self.closed:
            listener.end()
        return listener

    def leave(self, listener: Listener, *, lingers: bool = False) -> None:
        campaign_id = listener.viewer.seat.campaign_id
        listeners = self.channels[campaign_id].listeners
        listeners.remove(listener)
        if not listeners:
            del self.channels[campaign_id]
        if lingers:
            asyncio.get_running_loop().call_later(LINGER_SECONDS, self._depart, listener.viewer.connection_key)
        else:
            self._depart(listener.viewer.connection_key)

    def _depart(self, connection_key: str) -> None:
        self.departed.add(connection_key)
        self._announce_soon()

    def wake(self, campaign_id: int, people: bool) -> None:
        """Safe to call from any thread."""
        if self.loop and not self.closed and campaign_id in self.channels:
            self.loop.call_soon_threadsafe(self._wake, campaign_id, people)

    def count(self, campaign_id: int, prefix: str) -> int:
        """The streams here whose keys start so. Safe to call from any thread."""
        listeners = self.channels.get(campaign_id, Channel()).listeners.copy()
        return sum(each.viewer.connection_key.startswith(prefix) for each in listeners)

    def close(self) -> None:
        """End every stream, so that the server can stop. Safe to call from a signal handler."""
        if self.loop and not self.closed:
            self.loop.call_soon_threadsafe(self._end_all)
        self.closed = True

    def _end_all(self) -> None:
        for listener in self._listeners():
            listener.end()

    def _wake_all(self) -> None:
        for campaign_id in list(self.channels):
            self.wake(campaign_id, True)

    def _listeners(self) -> list[Listener]:
        return [listener for channel in self.channels.values() for listener in channel.listeners]

    def _wake(self, campaign_id: int, people: bool) -> None:
        if channel := self.channels.get(campaign_id):
            channel.stale = True
            channel.people |= people
            if not channel.pumping:
                channel.pumping = True
                self._spawn(self._pump(campaign_id, channel))

    async def _pump(self, campaign_id: int, channel: Channel) -> None:
        pause = FIRST_RETRY_SECONDS
        while channel.stale and channel.listeners:
            listeners, people = list(channel.listeners), channel.people
            channel.stale = channel.people = False
            news = await self._ask(read_news, campaign_id, [each.viewer for each in listeners], people)
            if news:
                _deliver(news, listeners)
                channel.stale |= news.has_more
            else:
                self._wake(campaign_id, people)
                await asyncio.sleep(pause)
                pause = min(2 * pause, HEARTBEAT_SECONDS / 3)
        channel.pumping = False

    def _announce_soon(self) -> None:
        if not self.announcing:
            self.announcing = True
            self._spawn(self._announce())

    async def _announce(self) -> None:
        await asyncio.sleep(PRESENCE_SECONDS)
        arrived, departed = self.arrived, self.departed
        self.arrived, self.departed, self.announcing = set(), set(), False
        if departed:
            await self._ask(connections.forget, departed)
        for campaign_id in arrived:
            await self._ask(wakeups.wake_on_commit, campaign_id, people=True)

    async def _beat(self) -> None:
        """Prove to browsers that the line is alive, and catch any wake-up that was lost."""
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            if not (listeners := self._listeners()):
                continue
            for listener in listeners:
                listener.push(event("beat"))
            keys = [listener.viewer.connection_key for listener in listeners]
            standing = await self._ask(connections.keep_alive, keys)
            latest = await self._ask(latest_ids, list(self.channels)) or {}
            for listener in listeners:
                viewer = listener.viewer
                if viewer.permit:
                    self._wake(viewer.seat.campaign_id, False)
                elif standing is not None and viewer.connection_key not in standing:
                    listener.end()
                elif viewer.after < (latest.get(viewer.seat.campaign_id) or 0):
                    self._wake(viewer.seat.campaign_id, False)

    async def _ask(self, work: Callable[..., T], *args: Any, **kwargs: Any) -> T | None:
        """Run database work. A failure is logged and gives None, and the next try has a new connection."""

        def run() -> T | None:
            try:
                return work(*args, **kwargs)
            except Exception:
                logger.exception("The live feed could not be read")
                connection.close()
                return None

        return await asyncio.get_running_loop().run_in_executor(self.thread, run)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)


def _deliver(news: News, listeners: list[Listener]) -> None:
    online = None if news.open_streams is None else sorted(set(news.open_streams.values()))
    digest = hashlib.sha256(repr(online).encode()).hexdigest()[:16]
    for listener in listeners:
        viewer = listener.viewer
        if viewer.connection_key not in news.events:
            listener.end()
            continue
        listener.push(news.events[viewer.connection_key])
        listener.viewer = replace(viewer, after=max(viewer.after, news.last_id))
        if online is not None and not viewer.permit and digest != listener.knows_online:
            listener.knows_online = digest
            listener.push(event("online", online))


hub = Hub()
