"""Remembers drawn cards. The same roll is drawn for its reply, for each stream and for every page after it."""

import hashlib
import pickle
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.db import connection
from django.utils.safestring import SafeString

_cards = LocMemCache("cards", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 1000}})


def remembered(draw: Callable[[], SafeString], *inputs: Any) -> SafeString:
    """Nothing is ever invalidated: the key is the whole content of the `inputs`, as just read from the database."""
    key = hashlib.blake2b(pickle.dumps(inputs), digest_size=16).hexdigest()
    if html := _cards.get(key):
        return html
    read_more = False

    def notice(execute: Callable[..., Any], *query: Any) -> Any:
        nonlocal read_more
        read_more = True
        return execute(*query)

    with connection.execute_wrapper(notice):
        html = draw()
    if not read_more:
        _cards.set(key, html)
    return html
