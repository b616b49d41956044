"""Finds what a name leads to, among what one reader may see. All else is, to that reader, not there."""

import re
from collections.abc import Iterable
from functools import cached_property

from django.urls import reverse

from campaign.notes.markdown import pieces
from campaign.notes.models import Note
from campaign.notes.remarks import code_ranges, without_remarks
from campaign.notes.targets import TARGET_KINDS, Target, TargetKind
from campaign.seats.models import Seat
from campaign.text import fold

SUGGESTIONS = 8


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
        self._namers: dict[str, dict[int, int]] = {}

    @cached_property
    def targets(self) -> list[Target]:
        found = []
        for kind in sorted(TARGET_KINDS.values(), key=lambda kind: kind.position):
            fields = filter(None, ("pk", "key", kind.name_field, kind.aliases_field))
            rows = kind.visible_to(self.seat).prefetch_related(None).order_by("pk").values_list(*fields)
            found += [Target(kind.name, pk, key, name, tuple(*aliases)) for pk, key, name, *aliases in rows]
        return found

    @cached_property
    def _by_name(self) -> dict[tuple[str, int | str], Target]:
        """By where a `Redirect` leads, and by name with no kind: the first of any, and titles before aliases."""
        index: dict[tuple[str, int | str], Target] = {}
        for target in self.targets:
            index.setdefault(("", fold(target.name)), target)
            index.setdefault((target.kind, *target.as_redirect().values()), target)  # type: ignore[arg-type]
        for target in self.targets:
            for alias in target.aliases:
                index.setdefault(("", fold(alias)), target)
        return index

    def named(self, name: str) -> Target | None:
        return next(filter(None, (self._by_name.get(("", each)) for each in spellings(fold(name)))), None)

    def resolve(self, note: Note, names: Iterable[str]) -> dict[str, Target]:
        """Where those of a note's links lead that lead anywhere. For many notes, prefetch `redirects`."""
        moved = {each.name: each.destination for each in note.redirects.all()}
        found = {name: self._by_name.get(moved.get(fold(name), ("", 0))) or self.named(name) for name in set(names)}
        guessed = {name for name, target in found.items() if target and self._may_be_guess(note, target)}
        secret = pieces.names_behind_words(without_remarks(note.text)) if guessed else set()
        return {name: each for name, each in found.items() if each and not (name in guessed and fold(name) in secret)}

    def knows(self, note: Note, name: str) -> bool:
        """Whether the seat may learn the name behind a link's words in this note."""
        target = self.named(name)
        return target is not None and not self._may_be_guess(note, target)

    def _may_be_guess(self, note: Note, target: Target) -> bool:
        """A player's note or character called Voss must not show who somebody else's `[[Voss|the stranger]]` is."""
        if self.seat.is_master or note.author_id == self.seat.id:
            return False
        return self._named_by_players(TARGET_KINDS[target.kind]).get(target.pk, note.author_id) != note.author_id

    def _named_by_players(self, kind: TargetKind) -> dict[int, int]:
        """The seat that chooses each one's name."""
        if kind.named_by and kind.name not in self._namers:
            rows = kind.visible_to(self.seat).prefetch_related(None).filter(**{f"{kind.named_by}__is_master": False})
            self._namers[kind.name] = dict(rows.values_list("pk", kind.named_by))
        return self._namers.get(kind.name, {})

    def suggest(self, typed: str) -> list[tuple[str, Target]]:
        """Names that start with what was typed, then those with a word that does, then those that hold it."""
        wanted, ranked = fold(typed), []
        for (kind, folded), target in self._by_name.items():
            if not kind and isinstance(folded, str) and wanted in folded:
                ranked.append((not folded.startswith(wanted), f" {wanted}" not in folded, folded, target))
        found = []
        for *_, folded, target in sorted(ranked, key=lambda each: each[:3]):
            name = next(each for each in (target.name, *target.aliases) if fold(each) == folded)
            if not re.search(r"[\[\]|]", name):
                found.append((name, target))
            if len(found) == SUGGESTIONS:
                break
        return found

    def address(self, target: Target) -> str:
        kind = TARGET_KINDS[target.kind]
        if kind.may_open and not self.seat.is_master:
            return reverse("about", args=[self.seat.campaign.key, kind.name, target.key])
        return reverse(kind.view, args=[self.seat.campaign.key, target.key])
