"""Discord's webhook API, as far as its documentation describes it, on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from urllib.parse import urlsplit

TOKEN = "s3cret-T0ken"


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        raw = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, reply = self.server.take(self.command, self.path, json.loads(raw) if raw else {})
        body = json.dumps(reply).encode() if reply else b""
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_PATCH = do_DELETE = do_GET = answer

    def log_message(self, *args):
        pass


class StandIn(ThreadingHTTPServer):
    def __init__(self, port=0):
        super().__init__(("127.0.0.1", port), Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.address = f"{self.origin}/api/webhooks/1/{TOKEN}"
        self.requests, self.messages, self.next_replies, self.ids = [], {}, [], count(1)
        self.slow_one_may_answer = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    @property
    def text(self):
        return "\n".join(self.messages.values())

    def take(self, method, path, body):
        self.requests.append((method, path, body))
        if "slow" in path:
            self.slow_one_may_answer.wait(30)
        if self.next_replies:
            return self.next_replies.pop(0)
        key = str(next(self.ids)) if method == "POST" else urlsplit(path).path.rpartition("/")[2]
        if method != "POST" and key not in self.messages:
            return 404, {"code": 10008}
        if method == "DELETE":
            del self.messages[key]
            return 204, None
        if not 0 < len(body["content"]) <= 2000:
            return 400, {"code": 50035}
        self.messages[key] = body["content"]
        return (204, None) if method == "POST" and "wait=true" not in path else (200, {"id": key})
