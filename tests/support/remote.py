"""A signed-in person talking to the real server over HTTP, without a browser."""

import json
import time
from contextlib import contextmanager

import httpx
from django.conf import settings

from tests.support.cast import HTMX, client_for
from tests.support.server import PLAIN_HTTP

CSRF = "t" * 32


def session_cookie(who):
    """For a seat or a user. A cookie that was made earlier stands for itself."""
    if isinstance(who, str):
        return who
    return client_for(who).cookies[settings.SESSION_COOKIE_NAME].value


class Remote(httpx.Client):
    def __init__(self, server, who):
        super().__init__(
            base_url=server.loopback,
            cookies={settings.SESSION_COOKIE_NAME: session_cookie(who), settings.CSRF_COOKIE_NAME: CSRF},
            headers={"X-CSRFToken": CSRF},
            timeout=30,
            **PLAIN_HTTP,
        )

    def act(self, url, tap="", **data):
        return self.post(url, data=data, headers=HTMX | {"X-Tap": tap})

    @contextmanager
    def listen(self, url, **params):
        with self.stream("GET", url, params=params) as response:
            assert response.status_code == 200
            # Named, because the stream would close if its reader were collected.
            events = Events(response)
            yield events


class Events:
    def __init__(self, response):
        self.lines, self.received = response.iter_lines(), ""
        self.next("beat", "restart")

    def next(self, *names):
        """The data of the next event with one of these names; raises EOFError if the stream ends first."""
        deadline = time.monotonic() + 60
        for line in self.lines:
            assert time.monotonic() < deadline, "nothing came but heartbeats"
            self.received += line + "\n"
            if line.startswith("event: "):
                self.name = line.removeprefix("event: ")
            elif line.startswith("data: ") and self.name in names:
                return json.loads(line.removeprefix("data: "))
        raise EOFError

    def until(self, text):
        """Every entry up to the first whose card holds `text`."""
        entries = [self.next("entry")]
        while text not in entries[-1]["html"]:
            entries.append(self.next("entry"))
        return entries
