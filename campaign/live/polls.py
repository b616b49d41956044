"""For proxies that hold a stream back until it closes: a chain of requests, each of which ends with its first news.

Each answer carries a token for the next request, so the chain acts as one stream whichever worker answers.
"""

from dataclasses import dataclass, field
from datetime import datetime

from django.core import signing
from django.http import HttpRequest
from django.utils import timezone

TOKEN_SECONDS = 60


@dataclass(frozen=True)
class Poll:
    previous_key: str = ""
    """The connection whose place this request takes. Empty at the start of a chain."""
    knows_online: str = ""
    opened_at: datetime = field(default_factory=timezone.now)

    def token(self, connection_key: str, knows_online: str) -> str:
        return signing.dumps([connection_key, knows_online, self.opened_at.isoformat()], salt=__name__)


def poll_of(request: HttpRequest) -> Poll | None:
    """None for a stream. An empty, old or wrong token starts a new chain."""
    if "poll" not in request.GET:
        return None
    try:
        key, knows_online, opened_at = signing.loads(request.GET["poll"], salt=__name__, max_age=TOKEN_SECONDS)
    except signing.BadSignature:
        return Poll()
    return Poll(key, knows_online, datetime.fromisoformat(opened_at))
