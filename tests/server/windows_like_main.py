"""`starledger` without uvloop, with Windows' limit on a selector's sockets, and its error for a reset connection."""

import os
import runpy
import selectors
import socket
import sys
from pathlib import Path


class Selector(selectors.DefaultSelector):
    def register(self, fileobj, events, data=None):
        with socket.socket(fileno=os.dup(fileobj)) as watched:
            if watched.family == socket.AF_INET and not watched.getsockopt(socket.SOL_SOCKET, socket.SO_ACCEPTCONN):
                print("TCP_NODELAY", bool(watched.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)), flush=True)
        return super().register(fileobj, events, data)

    def select(self, timeout=None):
        if len(self.get_map()) > 512:
            raise ValueError("too many file descriptors in select()")
        return super().select(timeout)


def accept(listening, linux_accept=socket.socket.accept):
    accepted, address = linux_accept(listening)
    try:
        accepted.getpeername()
    except OSError:
        accepted.close()
        raise
    return accepted, address


if __name__ == "__main__":
    sys.modules["uvloop"] = None
    selectors.DefaultSelector = Selector
    socket.socket.accept = accept
    runpy.run_path(str(Path(__file__).parents[1] / "support/scripted_main.py"), run_name="__main__")
