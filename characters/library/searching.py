"""Finding things in a library as people would: by any of their words, whatever the case and accents."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaign.text import fold

MAX_QUERY = 100


class Match(NamedTuple):
    """Sorts names that start with what was typed first, and matches outside the name last."""

    closeness: int
    name: str
    pk: int


def search(rows: QuerySet[Any], query: str, also_in: Sequence[str] = ()) -> list[Match]:
    """The rows that have every word of the query in their name, or in the columns `also_in`."""
    wanted = fold(query[:MAX_QUERY])
    words, found = set(wanted.split()), []
    for pk, name, *texts in rows.values_list("pk", "name", *(also_in if words else ())):
        folded = fold(name)
        if missing := [word for word in words if word not in folded]:
            text = fold(" ".join(texts))
            if all(word in text for word in missing):
                found.append(Match(2, folded, pk))
        else:
            found.append(Match(0 if folded.startswith(wanted) else 1, folded, pk))
    return sorted(found)
