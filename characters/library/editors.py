"""How each kind of thing in a library is typed in, pasted and downloaded, unless it has pages of its own."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from campaign.library_kinds import LibraryKind
from campaign.registry import Registry
from characters.rulebook import Rulebook


@dataclass(frozen=True)
class Spreadsheet:
    form: Any
    """A `CellsForm` that takes the data, the files and the game."""
    write: Callable[[Any, Rulebook], tuple[list[str], Any]]
    """Gives the headings, and the cells of these rows."""


FORMS = Registry[Any]("form for a library")
SPREADSHEETS = Registry[Spreadsheet]("spreadsheet for a library")


def register_editor(kind: LibraryKind, form: Any, spreadsheet: Spreadsheet | None = None) -> None:
    FORMS.add(kind.slug, form)
    if spreadsheet:
        SPREADSHEETS.add(kind.slug, spreadsheet)
