"""Narrowing the list of notes by kind and tag."""

from collections import Counter

from django.db.models import QuerySet
from django.http import QueryDict

from campaign.notes.models import Note
from campaign.paging import PageLink
from campaign.text import fold

TAGS_OFFERED = 30


def _link(query: QueryDict, name: str, value: str, label: str) -> PageLink:
    """Tapping the current choice lifts it."""
    is_current, query = fold(query.get(name, "")) == fold(value), query.copy()
    for dropped in name, "notes":
        query.pop(dropped, None)
    if value and not is_current:
        query[name] = value
    return PageLink(label, f"?{query.urlencode()}", is_current)


def filtered(notes: QuerySet[Note], query: QueryDict) -> tuple[QuerySet[Note], list[tuple[str, list[PageLink]]]]:
    """The chosen notes, and rows of links to the other choices. Those are drawn from `notes` alone."""
    rows = list(notes.prefetch_related(None).values_list("pk", "kind", "tags"))
    kind, tag = query.get("kind", ""), fold(query.get("tag", ""))
    used = {each for _, each, _ in rows} | {kind}
    kinds = [_link(query, "kind", value, str(label)) for value, label in Note.Kind.choices if value in used]
    if kind:
        notes, rows = notes.filter(kind=kind), [row for row in rows if row[1] == kind]
    if kind == Note.Kind.SCENE:
        notes = notes.order_by("adventure", "position", "pk")
    counts = Counter(each for _, _, tags in rows for each in tags)
    offered = {fold(each): each for each, _ in reversed(counts.most_common(TAGS_OFFERED))}
    if tag:
        offered.setdefault(tag, query.get("tag", ""))
        spellings = {each for each in counts if fold(each) == tag}
        notes = notes.filter(pk__in=[pk for pk, _, tags in rows if spellings.intersection(tags)])
    filters = []
    if kind or len(kinds) > 1:
        filters.append(("Kinds", [_link(query, "kind", "", "All"), *kinds]))
    if offered:
        filters.append(("Tags", [_link(query, "tag", name, f"#{name}") for _, name in sorted(offered.items())]))
    return notes, filters
