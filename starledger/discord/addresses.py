"""Which addresses a webhook may have. The server posts to them, so nothing else is let through."""

import re
from dataclasses import dataclass, field

from django.conf import settings
from django.core.exceptions import ValidationError

DISCORD_ORIGINS = {
    f"https://{release}{domain}" for release in ("", "ptb.", "canary.") for domain in ("discord.com", "discordapp.com")
}
_ADDRESS = re.compile(r"(https?://[^/]+)((?:/[\w-][\w.~-]*)+)/?(?:\?([\w=&]*))?", re.ASCII | re.IGNORECASE)
_DISCORD_PATH = re.compile(r"/api(?:/v\d+)?(/webhooks/\d+/[\w-]+)")
_THREAD = re.compile(r"(?:^|&)thread_id=(\d+)")
ADVICE = "That is not a Discord webhook's address. It starts with https://discord.com/api/webhooks/."


@dataclass(frozen=True)
class Address:
    url: str = field(repr=False)
    thread_id: str


def parse(text: str) -> Address:
    match = _ADDRESS.fullmatch(text)
    if not match:
        raise ValidationError(ADVICE)
    origin, path = match[1].lower(), match[2]
    origin = origin.removesuffix(":443" if origin.startswith("https:") else ":80")
    if origin in DISCORD_ORIGINS and (webhook := _DISCORD_PATH.fullmatch(path)):
        # With no version named, Discord may answer as an old one, which counts waits in milliseconds.
        path = f"/api/v10{webhook[1]}"
    elif origin not in settings.WEBHOOK_ORIGINS:
        raise ValidationError(ADVICE)
    thread = _THREAD.search(match[3] or "")
    return Address(origin + path, thread[1] if thread else "")


def validate(text: str) -> None:
    parse(text)
