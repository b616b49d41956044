"""Finds what a name leads to, among what one reader may see. All else is, to that reader, not there."""

import re
from collections.abc import Iterable
from functools import cached_property

from django.urls import reverse

from campaign.notes.markdown import pieces
from campaign.notes.models import Note
from campaign.notes.remarks import code_ranges
from campaign.notes.targets import TARGET_KINDS, Target
from campaign.seats.models import Seat
from campaign.text import fold


def names_in(text: str) -> set[str]:
    """The folded names to which a text links."""
    outside_code, done = [], 0
    for code in code_ranges(text):
        outside_code.append(text[done : code.start])
        done = code.stop
    found = map(pieces.named_piece, pieces.NAMED.finditer("\n".join([*outside_code, text[done:]])))
    return {fold(piece.name) for piece in found if piece and piece.kind == "link"}


def spellings(name: str) -> list[str]:
    """As typed, and then without the folder and heading of `People/Voss.md#Past`."""
    return [name, re.split(r"[#^]", name)[0].rpartition("/")[2].removesuffix(".md").strip()]


class Directory:
    """Everything that a seat can link to. It costs one query for each kind, when first used."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat

    @cached_property
    def targets(self) -> list[Target]:
        found = []
        for kind in sorted(TARGET_KINDS.values(), key=lambda kind: kind.position):
            fields = filter(None, ("pk", "key", kind.name_field, kind.aliases_field))
            rows = kind.visible_to(self.seat).prefetch_related(None).order_by("pk").values_list(*fields)
            found += [Target(kind.name, pk, key, name, tuple(*aliases)) for pk, key, name, *aliases in rows]
        return found

    @cached_property
    def _by_name(self) -> dict[tuple[str, str], Target]:
        """By kind and name. With no kind, the first of any, and titles before aliases."""
        index: dict[tuple[str, str], Target] = {}
        for target in self.targets:
            name = fold(target.name)
            index.setdefault(("", name), target)
            index.setdefault((target.kind, name), target)
        for target in self.targets:
            for alias in target.aliases:
                index.setdefault(("", fold(alias)), target)
        return index

    def named(self, name: str) -> Target | None:
        return next(filter(None, (self._by_name.get(("", each)) for each in spellings(fold(name)))), None)

    def resolve(self, note: Note, names: Iterable[str]) -> dict[str, Target]:
        """Where those of a note's links lead that lead anywhere. For many notes, prefetch `redirects`."""
        moved = {each.name: (each.kind, each.target) for each in note.redirects.all()}
        found = {name: self._by_name.get(moved.get(fold(name), ("", ""))) or self.named(name) for name in set(names)}
        return {name: target for name, target in found.items() if target}

    def address(self, target: Target) -> str:
        kind = TARGET_KINDS[target.kind]
        if kind.address:
            return kind.address(self.seat, target.key)
        return reverse(kind.view, args=[self.seat.campaign.key, target.key])
