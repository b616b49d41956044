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
from multiprocessing.connection import Connection
from types import FrameType

import uvicorn
from django.utils.module_loading import import_string

if sys.platform != "win32":
    import resource

logger = logging.getLogger(__name__)

# Every act is one transaction, so whatever is still running this long after Ctrl-C can be dropped.
STOP_SECONDS = 0.7
WANTED_OPEN_FILES = 65_536


class Server(uvicorn.Server):
    def __init__(self, workers: int) -> None:
        config = uvicorn.Config(
            "starledger.asgi:application",
            workers=workers,
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            timeout_keep_alive=75,
        )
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
        self.run([listening])


def serve(listening: socket.socket, workers: int) -> None:
    """This process is the first worker. The others last as long as it holds their lifeline open."""
    server = Server(workers)
    keepers = [
        threading.Thread(target=_keep_worker, args=(listening, workers, server.stopping), daemon=True)
        for _ in range(workers - 1)
    ]
    for keeper in keepers:
        keeper.start()
    server.serve_on(listening)
    for keeper in keepers:
        keeper.join(STOP_SECONDS)


def _keep_worker(listening: socket.socket, workers: int, stopping: threading.Event) -> None:
    # Spawned, not forked: Windows has no fork, and this process has threads.
    context = multiprocessing.get_context("spawn")
    while not stopping.is_set():
        lifeline, held = context.Pipe(duplex=False)
        worker = context.Process(target=_work, args=(listening, workers, lifeline), daemon=True)
        with held, lifeline:
            worker.start()
            while not stopping.wait(1) and worker.is_alive():
                pass
        worker.join()
        if not stopping.is_set():
            logger.error("A worker stopped with code %s. Starting another.", worker.exitcode)


def _work(listening: socket.socket, workers: int, lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    server = Server(workers)

    def stop_with_first_worker() -> None:
        with contextlib.suppress(EOFError):
            lifeline.recv()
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
