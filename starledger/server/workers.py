"""Runs uvicorn, in this process and in any further workers. Imports no model: a worker starts here."""

import contextlib
import gc
import logging
import multiprocessing
import os
import signal
import socket
import sys
import threading
from importlib.util import find_spec
from multiprocessing.connection import Connection
from pathlib import Path
from types import FrameType
from typing import Any

import uvicorn
from django.conf import settings
from django.utils.module_loading import import_string

from starledger.server import selector_loop

if sys.platform != "win32":
    import resource

logger = logging.getLogger(__name__)

# Every act is one transaction, so whatever is still running this long after Ctrl-C can be dropped.
STOP_SECONDS = 0.7
WANTED_OPEN_FILES = 65_536
APPLICATION = "starledger.asgi:application"
UVICORN_OPTIONS: dict[str, Any] = {
    "lifespan": "off",
    "ws": "none",
    "log_config": None,
    "access_log": False,
    "server_header": False,
    "timeout_keep_alive": 75,
}
if not find_spec("uvloop"):
    UVICORN_OPTIONS |= selector_loop.UVICORN_OPTIONS


class Server(uvicorn.Server):
    def __init__(self, workers: int) -> None:
        # Beside a tunnel, `starledger.server.tunnel` decides whose forwarded headers count.
        config = uvicorn.Config(APPLICATION, workers=workers, proxy_headers=not settings.WITH_TUNNEL, **UVICORN_OPTIONS)
        config.load()
        super().__init__(config)
        self.hub = import_string("campaign.live.hub.hub")
        self.stopping = threading.Event()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self.should_exit = True
        self.stopping.set()
        # uvicorn waits for open responses, and a stream never finishes by itself.
        self.hub.close()
        deadline = threading.Timer(STOP_SECONDS, os._exit, [0])
        deadline.daemon = True
        deadline.start()

    def serve_on(self, listening: socket.socket) -> None:
        allow_many_sockets()
        # A roll gives up the GIL at each query. Beside a long export it would wait 5 ms to get it back.
        sys.setswitchinterval(0.0005)
        # What is loaded by now lives for good, so the garbage collector need not pause to look at it.
        gc.collect()
        gc.freeze()
        # Starting up put this higher, which would let the garbage of requests pile up.
        gc.set_threshold(2000)
        self.run([listening])


def serve(listening: socket.socket, workers: int) -> None:
    """This process is the first worker. The others last as long as it keeps a pipe to each open."""
    server = Server(workers)
    supervisors = [
        threading.Thread(target=_supervise_worker, args=(listening, workers, server.stopping), daemon=True)
        for _ in range(workers - 1)
    ]
    for supervisor in supervisors:
        supervisor.start()
    server.serve_on(listening)
    for supervisor in supervisors:
        supervisor.join(STOP_SECONDS)


def serve_with_reload(listening: socket.socket, watched: list[Path]) -> None:
    """One worker, which uvicorn replaces whenever a Python file in the `watched` folders changes."""
    host, port = listening.getsockname()
    # `uvicorn.run` cannot take over a socket on Windows.
    listening.close()
    uvicorn.run(
        APPLICATION,
        host=host,
        port=port,
        reload=True,
        reload_dirs=[str(folder) for folder in watched],
        # A stream never finishes by itself.
        timeout_graceful_shutdown=1,
        **UVICORN_OPTIONS,
    )


def _supervise_worker(listening: socket.socket, workers: int, stopping: threading.Event) -> None:
    # Spawned, not forked: Windows has no fork, and this process has threads.
    context = multiprocessing.get_context("spawn")
    while not stopping.is_set():
        parent_pipe, held = context.Pipe(duplex=False)
        worker = context.Process(target=_work, args=(listening, workers, parent_pipe), daemon=True)
        with held, parent_pipe:
            worker.start()
            while not stopping.wait(1) and worker.is_alive():
                pass
        worker.join()
        if not stopping.is_set():
            logger.error("A worker stopped with code %s. Starting another.", worker.exitcode)


def _work(listening: socket.socket, workers: int, parent_pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    server = Server(workers)

    def stop_with_first_worker() -> None:
        with contextlib.suppress(EOFError):
            parent_pipe.recv()
        server.handle_exit(signal.SIGTERM, None)

    threading.Thread(target=stop_with_first_worker, daemon=True).start()
    server.serve_on(listening)


def allow_many_sockets() -> None:
    """Each stream is an open file, and the usual soft limit is 1,024 or fewer."""
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = WANTED_OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, WANTED_OPEN_FILES)
        with contextlib.suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
