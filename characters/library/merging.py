"""Adding many things to a library at once: what would happen, and then doing it."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from django.db import models

from campaign.acts import Act, master_service
from campaign.exceptions import Refused
from campaign.feed.models import Audience, Entry
from campaign.library_kinds import LIBRARY_KINDS, LibraryKind, Values, library_kinds
from campaign.models import Campaign
from campaign.models.base import MAX_NAME
from campaign.pictures.encoding import Encoded
from campaign.pictures.storing import store
from campaign.text import fold
from characters.library.packed_rules import PACKED_RULES

Batch = Mapping[str, Sequence[Values]]
"""Checked values, by the slug of their kind. A column that is left out keeps its default or present value."""


class OnClash(models.TextChoices):
    KEEP = "keep", "Keep mine"
    REPLACE = "replace", "Replace mine. The old ones go to Removed"
    BOTH = "both", "Keep both. The new ones get a number"


@dataclass
class Plan:
    kind: LibraryKind
    taken: set[str]
    new: list[Values] = field(default_factory=list)
    clashes: list[tuple[Any, Values]] = field(default_factory=list)
    same: int = 0


def _spaced_alike(value: Any) -> Any:
    """A spreadsheet's cell loses its line breaks, which is no change."""
    return value.split() if isinstance(value, str) else value


def differences(row: Any, values: Values) -> Values:
    return {name: value for name, value in values.items() if _spaced_alike(getattr(row, name)) != _spaced_alike(value)}


def free_name(name: str, taken: Collection[str]) -> str:
    """The name, or else "Name (2)". `taken` are folded."""
    if fold(name) not in taken:
        return name
    stem = re.sub(r" \(\d+\)$", "", name)
    numbered = (f"{stem[: MAX_NAME - len(str(number)) - 3]} ({number})" for number in count(2))
    return next(each for each in numbered if fold(each) not in taken)


def require_room(kind: LibraryKind, total: int) -> None:
    if total > kind.limit:
        raise Refused(f"{kind.title}: a library holds up to {kind.limit:,}, and this would make {total:,}.")


def plans(campaign: Campaign, batch: Batch) -> list[Plan]:
    found = []
    for slug, arriving in batch.items():
        kind = LIBRARY_KINDS[slug]
        present = {fold(row.name): row for row in kind.rows(campaign)}
        plan = Plan(kind, set(present))
        for values in arriving:
            row = present.get(fold(values["name"]))
            if row is None:
                plan.new.append(values)
            elif differences(row, values):
                plan.clashes.append((row, values))
            else:
                plan.same += 1
        require_room(kind, len(present) + len(plan.new))
        found.append(plan)
    return found


def missing_names(campaign: Campaign, batch: Batch) -> list[str]:
    """What the batch refers to, and neither it nor the library has."""
    arriving = [(LIBRARY_KINDS[slug], values) for slug, rows in batch.items() for values in rows]
    needed = {fold(name): name for kind, values in arriving for name in kind.refers_to(values)}
    if not needed:
        return []
    known = {fold(values["name"]) for _, values in arriving}
    for kind in library_kinds(campaign.game):
        known |= set(map(fold, kind.rows(campaign).values_list("name", flat=True)))
    return [name for folded, name in needed.items() if folded not in known]


@master_service
def merge(
    act: Act,
    batch: Batch,
    on_clash: str = OnClash.KEEP,
    pictures: Mapping[str, Encoded] | None = None,
    rules: Values | None = None,
) -> Entry:
    if rules:
        PACKED_RULES[act.game.slug].adopt(act, rules)
    for plan in plans(act.campaign, batch):
        kind, added = plan.kind, list(plan.new)
        if on_clash == OnClash.BOTH:
            require_room(kind, len(plan.taken) + len(added) + len(plan.clashes))
            taken = plan.taken | {fold(values["name"]) for values in added}
            for _, values in plan.clashes:
                added.append(values | {"name": free_name(values["name"], taken)})
                taken.add(fold(added[-1]["name"]))
        elif on_clash == OnClash.REPLACE and plan.clashes:
            added += [_as_removed(kind, row) for row, _ in plan.clashes]
            _replace(plan)
        kind.model.all_objects.bulk_create(kind.model(campaign=act.campaign, **values | kind.marks) for values in added)
        used = {values.get("picture") for values in added} | {getattr(row, "picture", "") for row, _ in plan.clashes}
        for digest, encoded in (pictures or {}).items():
            if digest in used:
                store(act, encoded)
    return act.refresh_pages(audience=Audience.MASTERS)


def _as_removed(kind: LibraryKind, row: Any) -> Values:
    portrait = {"picture": row.picture} if hasattr(row, "picture") else {}
    return kind.values_of(row) | portrait | {"removed": True}


def _replace(plan: Plan) -> None:
    """In place, so that what refers to a row still does. An upsert is far quicker than `bulk_update`."""
    columns: set[str] = set()
    for row, values in plan.clashes:
        for name, value in differences(row, values).items():
            setattr(row, name, value)
            columns.add(name)
    plan.kind.model.all_objects.bulk_create(
        [row for row, _ in plan.clashes], update_conflicts=True, update_fields=sorted(columns), unique_fields=["id"]
    )
