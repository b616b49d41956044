"""Reads what an operator can set, and refuses values that would only half work."""

import os
from importlib.util import find_spec
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured


def limit(name: str, default: int) -> int:
    text = os.environ.get(name) or str(default)
    if not text.isdecimal() or int(text) < 1:
        raise ImproperlyConfigured(f"{name} must be a whole number, 1 or more.")
    return int(text)


def public_origin(url: str) -> str:
    """As a browser would send it in `Origin`: lower case, and without a default port."""
    if not url:
        return ""
    parts = urlsplit(url.lower())
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/") or parts.query:
        raise ImproperlyConfigured("STARLEDGER_URL must look like https://games.example.org, with no path after it.")
    return f"{parts.scheme}://{parts.netloc}".removesuffix(":443" if parts.scheme == "https" else ":80")


def postgres_database(url: str) -> dict[str, Any]:
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host/database.")
    if not find_spec("psycopg"):
        raise ImproperlyConfigured("DATABASE_URL is set, but Starledger was installed without its `postgres` extra.")
    database = environ.Env.db_url_config(url)
    database["OPTIONS"] = {"connect_timeout": 5} | database.get("OPTIONS", {})
    return database | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
