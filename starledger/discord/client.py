"""Discord's webhook API: one request at a time, and its failures in plain words."""

import functools
import json
import re
import ssl
import time
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError

from starledger.discord import addresses

TIMEOUT_SECONDS = 8
MAX_REPLY_BYTES = 100_000
LONGEST_WAIT_SECONDS = 24 * 60 * 60
SUPPRESS_EMBEDS = 1 << 2
UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, NEEDS_THREAD = 10003, 10008, 220001


class Failure(Exception):
    """Worth trying again. Its text is for the game master, and quotes neither the address nor the reply."""

    def __init__(self, text: str, wait: float = 0) -> None:
        super().__init__(text)
        self.wait = wait


class Unusable(Failure):
    """No request will succeed. Discord asks not to be called again, and bans those who go on."""


class Rejected(Failure):
    """This one message will never be accepted."""


class MessageGone(Exception):
    """Someone has deleted it in Discord."""


@dataclass
class Reply:
    message_id: str
    wait: float
    """Seconds until the rate limit allows another request."""


def request(address: str, method: str, message_id: str = "", content: str = "") -> Reply:
    status, headers, body = _exchange(address, method, message_id, content)
    if 200 <= status < 300:
        made = str(body.get("id", ""))
        is_spent = headers.get("X-RateLimit-Remaining") == "0"
        wait = _seconds(headers.get("X-RateLimit-Reset-After")) if is_spent else 0
        return Reply(made if re.fullmatch(r"[\w-]{1,64}", made) else "", wait)
    code = body.get("code")
    if status == 429:
        wait = _seconds(body.get("retry_after")) or _seconds(headers.get("Retry-After"))
        raise Failure("Discord asked Starledger to slow down.", wait)
    if status == 404 and message_id and code in (UNKNOWN_MESSAGE, None):
        raise MessageGone
    if code == NEEDS_THREAD:
        raise Unusable("That channel is a forum. Add ?thread_id= and a post's ID to the address.")
    if code == UNKNOWN_CHANNEL:
        raise Unusable("Discord cannot find that channel or thread. Paste another address.")
    if status in (401, 404):
        raise Unusable("Discord does not know this webhook: it was deleted, or copied in part. Paste a new address.")
    if status == 403:
        raise Unusable("Discord does not let this webhook post there.")
    if 300 <= status < 400:
        raise Unusable("The address redirects elsewhere, and Starledger does not follow. Paste a new address.")
    if status in (400, 413):
        raise Rejected("Discord refused a message, so it was left out.")
    raise Failure(f"Discord is having trouble (error {status}).")


def _exchange(address: str, method: str, message_id: str, content: str) -> tuple[int, Any, dict[str, Any]]:
    import httpx  # noqa: PLC0415 - a server with no webhook does without its memory

    try:
        target = addresses.parse(address)
    except ValidationError:
        raise Unusable("This server no longer allows that address. Paste a new one.") from None
    query = {"thread_id": target.thread_id} if target.thread_id else {}
    if method == "POST":
        query["wait"] = "true"
    # An edit needs these as well, or it would mention and unfurl by default.
    message = {"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
    outgoing = httpx.Request(
        method,
        f"{target.url}/messages/{message_id}" if message_id else target.url,
        params=query,
        json=message if content else None,
        headers={"User-Agent": "DiscordBot (Starledger, 1)"},
        extensions={"timeout": httpx.Timeout(TIMEOUT_SECONDS).as_dict()},
    )
    received, deadline = b"", time.monotonic() + 2 * TIMEOUT_SECONDS
    try:
        # Unlike a client, a bare transport logs no address and follows no redirect.
        with httpx.HTTPTransport(verify=_certificates()) as transport:
            response = transport.handle_request(outgoing)
            for chunk in response.iter_bytes():
                received += chunk
                if len(received) > MAX_REPLY_BYTES or time.monotonic() > deadline:
                    break
    except httpx.TimeoutException:
        raise Failure("Discord did not answer in time.") from None
    except (httpx.HTTPError, OSError):
        raise Failure("Discord could not be reached. Is the server online?") from None
    try:
        body = json.loads(received)
    except ValueError:
        body = {}
    return response.status_code, response.headers, body if isinstance(body, dict) else {}


@functools.cache
def _certificates() -> ssl.SSLContext:
    import httpx  # noqa: PLC0415

    return httpx.create_ssl_context()


def _seconds(value: Any) -> float:
    try:
        seconds = float(value)
    except (TypeError, ValueError):
        return 0
    return min(seconds, LONGEST_WAIT_SECONDS) if seconds > 0 else 0
