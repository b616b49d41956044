"""What a random table's results name goes along with it, in a pack or a copy."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from campaign.library_kinds import LIBRARY_KINDS, library_kinds
from campaign.models import Campaign
from campaign.text import fold
from characters.library.kinds import TABLES
from rolls.tables.lookup import NAMEABLE
from rolls.tables.results import links_in

# A name of more words is found only in brackets, which bounds the search.
MOST_WORDS = 6

Found = tuple[str, int]
"""A kind's slug and a row's id."""


def with_what_they_name(campaign: Campaign, rows: Mapping[str, Sequence[Any]]) -> dict[str, list[Any]]:
    chosen = {slug: {row.pk: row for row in each} for slug, each in rows.items()}
    if unread := list(rows.get(TABLES.slug, [])):
        names = _Names(campaign)
    while unread:
        wanted = defaultdict(list)
        for slug, pk in {each for table in unread for *_, text in table.rows for each in names.named_in(text)}:
            if pk not in chosen.setdefault(slug, {}):
                wanted[slug].append(pk)
        added = {slug: LIBRARY_KINDS[slug].model.objects.in_bulk(ids) for slug, ids in wanted.items()}
        for slug, by_id in added.items():
            chosen[slug] |= by_id
        unread = list(added.get(TABLES.slug, {}).values())
    return {slug: sorted(each.values(), key=lambda row: fold(row.name)) for slug, each in chosen.items()}


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", fold(text)))


class _Names:
    """As in a roll: a table is named in brackets, and an opponent or gear also without, or in the plural."""

    def __init__(self, campaign: Campaign) -> None:
        self.linked: dict[str, list[Found]] = defaultdict(list)
        self.bare: dict[tuple[str, ...], list[Found]] = defaultdict(list)
        for kind in library_kinds(campaign.game):
            is_thing = kind.model in NAMEABLE.values()
            if not is_thing and kind is not TABLES:
                continue
            for pk, name in kind.rows(campaign).values_list("pk", "name"):
                self.linked[fold(name)].append((kind.slug, pk))
                for ending in ("", "s", "es") if is_thing else ():
                    self.bare[_words(name + ending)].append((kind.slug, pk))

    def named_in(self, text: str) -> Iterator[Found]:
        for name in links_in(text):
            yield from self.linked.get(fold(name), ())
        words = _words(text)
        for start in range(len(words)):
            for length in range(1, MOST_WORDS + 1):
                yield from self.bare.get(words[start : start + length], ())
