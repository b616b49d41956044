"""Powers in the library: typed, pasted or packed, and picked on a sheet."""

from collections.abc import Collection, Iterable
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.template import Context
from django.utils.html import format_html

from campaign.decorators import page
from campaign.forms import NameField, changes_in, merge_changes
from campaign.library_kinds import LibraryKind, Values
from campaign.seats.models import Seat
from campaign.shortcuts import posted
from campaign.spreadsheets.columns import Columns
from campaign.spreadsheets.forms import CellsForm
from campaign.templatetags.starledger import here
from characters.games.solar_blades.models import LibraryPower, Power
from characters.gear import services as holdings
from characters.gear.forms import NoteField
from characters.library.editors import Spreadsheet
from characters.library.forms import OpenField
from characters.library.picking import PickForm, pick_view
from characters.library.spreadsheets.gear import open_to_players
from characters.library.spreadsheets.reading import Cells, Sheet, read_rows
from characters.lookups import sheet_for
from characters.rulebook import Rulebook

POWERS = LibraryKind(
    slug="powers",
    noun="power",
    title="Powers",
    model=LibraryPower,
    columns=("note",),
    limit=1_000,
    summary=lambda power, game: power.note,
    new_url="solar_blades:new_library_power",
    item_url="solar_blades:library_power",
    position=400,
    opens_in_dialog=True,
    searched=("note",),
    game="solar_blades",
)
COLUMNS = Columns(
    {"Name": ["Power", "Spell"], "Note": ["Notes", "Effect", "Description"], "Open to players": []}, ["Name"]
)


class LibraryPowerForm(forms.Form):
    name = NameField()
    note = NoteField(label="What it does (optional)")
    is_open = OpenField()

    def __init__(self, data: Any, game: Rulebook, initial: Values | None = None, *, editing: bool = False) -> None:
        super().__init__(data, initial=initial)
        if editing:
            merge_changes(self)

    def values(self) -> Values:
        return self.cleaned_data

    def changes(self) -> Values:
        return changes_in(self)


class PowerListForm(CellsForm):
    def __init__(self, data: Any, files: Any, game: Rulebook) -> None:
        super().__init__(data, files)
        self.game = game

    def read(self, cells: str) -> Sheet:
        def values_of(row: Cells, columns: Collection[str]) -> Values:
            return ({"note": row["Note"]} if "Note" in columns else {}) | open_to_players(row, columns)

        return read_rows(COLUMNS.read(cells), POWERS, self.game, values_of)


def _write(powers: Iterable[LibraryPower], game: Rulebook) -> tuple[list[str], list[list[Any]]]:
    rows = [[each.name, each.note, "yes" if each.is_open else "no"] for each in powers]
    return ["Name", "Note", "Open to players"], rows


SPREADSHEET = Spreadsheet(PowerListForm, _write)


def pick_button(context: Context) -> str:
    """For the dialog that adds something to a sheet."""
    if context["kind"].model is not Power or not POWERS.offered_to(context["seat"]).exists():
        return ""
    address = here(context, "solar_blades:pick_power", context["figure"])
    return format_html('<p><button type="button" hx-get="{}">Pick from the library</button></p>', address)


@page
def pick_power(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    hero = sheet_for(seat, key)

    def save(form: PickForm) -> None:
        holdings.add(seat, hero, Power, POWERS.values_of(form.cleaned_data["item"]))

    form = PickForm(posted(request), POWERS.offered_to(seat))
    empty = "The library has no powers yet." if seat.is_master else "The Overlord has not opened any powers to pick."
    return pick_view(request, seat, form, save, title=f"Pick a power for {hero}", empty=empty)
