"""Reads what an operator can set, and refuses values that would only half work."""

import os
import re
from importlib.util import find_spec
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

_ORIGIN = re.compile(r"https?://([a-z0-9.-]+|\[[0-9a-f]*:[0-9a-f:]+\])(:[0-9]{1,5})?")
_DATABASE_HINT = (
    "DATABASE_URL must look like postgres://user:password@host/database. "
    "In a password, write / as %2F, # as %23, ? as %3F and % as %25."
)


def limit(name: str, default: int) -> int:
    text = os.environ.get(name) or str(default)
    if not text.isdecimal() or int(text) < 1:
        raise ImproperlyConfigured(f"{name} must be a whole number, 1 or more.")
    return int(text)


def public_origin(url: str) -> str:
    """As a browser would send it in `Origin`: lower case, and without a default port."""
    if not url:
        return ""
    origin = url.strip().lower().rstrip("/")
    if not _ORIGIN.fullmatch(origin):
        raise ImproperlyConfigured(
            "STARLEDGER_URL must look like https://games.example.org, in ASCII and with no path after it."
        )
    return origin.removesuffix(":443" if origin.startswith("https:") else ":80")


def postgres_database(url: str) -> dict[str, Any]:
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured(_DATABASE_HINT)
    if not find_spec("psycopg"):
        raise ImproperlyConfigured("DATABASE_URL is set, but Starledger was installed without its `postgres` extra.")
    try:
        database = environ.Env.db_url_config(url)
    except ValueError:
        # The parser's own message would quote part of the password.
        raise ImproperlyConfigured(_DATABASE_HINT) from None
    # Planning a page's queries takes longer than running them, so those that recur are prepared.
    prepared = {"server_side_binding": True, "prepare_threshold": 5}
    database["OPTIONS"] = {"connect_timeout": 5, **prepared} | database.get("OPTIONS", {})
    return database | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}


def webhook_origins() -> list[str]:
    listed = os.environ.get("STARLEDGER_WEBHOOK_ORIGINS", "").split(",")
    try:
        return [public_origin(each) for each in listed if each.strip()]
    except ImproperlyConfigured:
        raise ImproperlyConfigured(
            "STARLEDGER_WEBHOOK_ORIGINS must look like https://chat.example.org, with commas between and no paths."
        ) from None
