from contextlib import suppress
from typing import Any

from django import forms

from campaign.forms import NameField
from campaign.spreadsheets import SpreadsheetError, as_text
from campaign.spreadsheets.forms import CellsForm
from rolls.forms import FacesField
from rolls.tables import rows
from rolls.tables.models import RandomTable
from rolls.tables.parsing import Table, TableError, parse
from rolls.tables.services import MAX_MODIFIER, version_of


class TableForm(CellsForm):
    name = NameField()
    dice = forms.CharField(
        label="Die",
        required=False,
        max_length=60,
        help_text="Such as d20, 2d6 or d66. Left empty, it is worked out from the rows.",
        widget=forms.TextInput({"autocapitalize": "none"}),
    )
    version = forms.CharField(required=False, widget=forms.HiddenInput)
    field_order = ["name", "cells", "file", "dice"]

    def __init__(self, data: Any, files: Any, table: RandomTable, name: str = "") -> None:
        super().__init__(data, files, initial=_shown(table) if table.pk else {"name": name})
        cells = self.fields["cells"]
        cells.label, self.fields["file"].label = "Rows", "Or a spreadsheet"
        cells.help_text = (
            "Paste them as you have them, numbered or not. A result can hold dice, and name a table, "
            "an opponent or gear: 1d6 [[Void Cultist]] with [[Loot]]."
        )
        cells.widget.attrs |= {"rows": 12, "placeholder": "1-3 Nothing stirs\n4-5 1d6 smugglers\n6 An ion storm"}

    def read(self, cells: str) -> Table:
        try:
            return parse(as_text(cells), self.cleaned_data["dice"])
        except TableError as error:
            raise SpreadsheetError(str(error)) from None


def _shown(table: RandomTable) -> dict[str, str]:
    """A die that the rows imply is left out, so that it grows with them."""
    cells, dice = rows.as_text(table.read_rows()), table.dice
    with suppress(TableError):
        if parse(cells).dice == dice:
            dice = ""
    return {"name": table.name, "cells": cells, "dice": dice, "version": version_of(table)}


class RollForm(forms.Form):
    modifier = forms.IntegerField(required=False, min_value=-MAX_MODIFIER, max_value=MAX_MODIFIER)
    faces = FacesField(help_text="The faces of the table's own dice. Leave it empty for the server's.")
    openly = forms.BooleanField(label="Show the result to everyone", required=False)
