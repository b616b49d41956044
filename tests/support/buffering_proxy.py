"""A stand-in for a free tunnel, on loopback: it passes on nothing of an answer until the server has finished it."""

import select
import socket
import threading
from contextlib import contextmanager, suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer


class Handler(StreamRequestHandler):
    def handle(self):
        lines = []
        while line := self.rfile.readline().strip():
            lines.append(line)
        if not lines:
            return
        length = next((int(line[15:]) for line in lines if line.lower().startswith(b"content-length:")), 0)
        head = [line for line in lines if not line.lower().startswith(b"connection:")]
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.server.target)) as upstream:
            upstream.sendall(b"\r\n".join([*head, b"Connection: close", b"", self.rfile.read(length)]))
            held = b""
            # The browser has no more to say, so its side is readable only once it has left.
            while self.connection not in select.select([upstream, self.connection], [], [])[0]:
                part = upstream.recv(65536)
                held += part
                if not (part and self.server.buffers):
                    self.connection.sendall(held)
                    held = b""
                if not part:
                    return


class Proxy(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64
    buffers = True


@contextmanager
def buffering_proxy(server):
    with Proxy(("127.0.0.1", 0), Handler) as proxy:
        proxy.target, proxy.url = server.port, f"http://127.0.0.1:{proxy.server_address[1]}"
        threading.Thread(target=proxy.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
