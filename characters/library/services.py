from collections.abc import Mapping, Sequence
from typing import Any

from campaign.acts import Act, master_service
from campaign.exceptions import Refused
from campaign.feed.models import Audience, Entry
from campaign.library_kinds import LIBRARY_KINDS, LibraryKind, Values, library_kinds
from campaign.notes.renames import follow_rename
from campaign.text import fold, listed
from characters.library.merging import free_name, require_room

Chosen = Mapping[str, Sequence[int]]
"""Ids, by the slug of their kind."""


def _names(act: Act, kind: LibraryKind, but: int | None = None) -> set[str]:
    return {fold(name) for pk, name in kind.rows(act.campaign).values_list("pk", "name") if pk != but}


def _require_free(name: str, taken: set[str]) -> None:
    if fold(name) in taken:
        raise Refused(f"The library has “{name}” already. Choose another name, or edit that one.")


@master_service
def add(act: Act, kind: LibraryKind, values: Values) -> Entry:
    taken = _names(act, kind)
    _require_free(values["name"], taken)
    require_room(kind, len(taken) + 1)
    kind.model.objects.create(campaign=act.campaign, **values | kind.marks)
    return act.refresh_pages(audience=Audience.MASTERS)


@master_service
def edit(act: Act, kind: LibraryKind, row: Any, changes: Values) -> Entry:
    standing = kind.rows(act.campaign).filter(pk=row.pk)
    if not standing.exists():
        raise Refused(f"{row} has been removed from the library. Bring it back first.")
    if "name" in changes:
        _require_free(changes["name"], _names(act, kind, but=row.pk))
        follow_rename(row, changes["name"])
    standing.update(**changes)
    return act.refresh_pages(audience=Audience.MASTERS)


@master_service
def remove(act: Act, chosen: Chosen) -> Entry:
    for slug, ids in chosen.items():
        LIBRARY_KINDS[slug].rows(act.campaign).filter(pk__in=ids).update(removed=True)
    return act.refresh_pages(audience=Audience.MASTERS)


@master_service
def bring_back(act: Act, chosen: Chosen) -> Entry:
    """One whose name has been taken meanwhile gets a number."""
    for slug, ids in chosen.items():
        kind = LIBRARY_KINDS[slug]
        rows, taken = kind.rows(act.campaign, removed=True).filter(pk__in=ids), _names(act, kind)
        require_room(kind, len(taken) + rows.count())
        for pk, name in list(rows.order_by("-pk").values_list("pk", "name")):
            if (free := free_name(name, taken)) != name:
                kind.model.all_objects.filter(pk=pk).update(name=free)
            taken.add(fold(free))
        rows.update(removed=False)
    return act.refresh_pages(audience=Audience.MASTERS)


@master_service
def set_open(act: Act, chosen: Chosen, is_open: bool) -> Entry:
    kinds = [kind for kind in library_kinds(act.game) if kind.can_be_opened]
    rows = [kind.rows(act.campaign).filter(pk__in=chosen.get(kind.slug, [])) for kind in kinds]
    if not sum(each.update(is_open=is_open) for each in rows):
        raise Refused(f"Only {listed(kind.title.lower() for kind in kinds)} can be opened to players. Tick some.")
    return act.refresh_pages(audience=Audience.MASTERS)
