from typing import Any

from django import forms

from campaign.spreadsheets.files import as_text, sheets_of
from campaign.spreadsheets.limits import MAX_FILE_BYTES, SpreadsheetError
from campaign.text import listed


class CellsForm(forms.Form):
    """A table from a spreadsheet. A chosen file is moved into the text box, so that it outlives the preview."""

    file = forms.FileField(
        label="A spreadsheet",
        required=False,
        help_text=f".xlsx, .ods or CSV, up to {MAX_FILE_BYTES // 1_000_000} MB.",
        widget=forms.FileInput({"accept": ".xlsx,.ods,.csv,.tsv,.txt,.md,text/csv,text/plain"}),
    )
    # Not stripped: a leading tab is an empty corner cell, and empty rows count in row numbers.
    cells = forms.CharField(
        label="Or paste the cells",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6, "class": "cells", "spellcheck": "false"}),
    )
    sheet_notice = ""

    def read(self, cells: str) -> Any:
        """What the table means, or a `SpreadsheetError`. The result is `cleaned_data["table"]`."""
        raise NotImplementedError

    def clean(self) -> None:
        data = self.cleaned_data
        try:
            if upload := data.get("file"):
                self.data = self.data.copy()  # type: ignore[attr-defined]
                self.data["cells"] = data["cells"] = self._sheet_of(upload.read(MAX_FILE_BYTES + 1))
            if self.errors:
                return
            if not data["cells"].strip():
                raise SpreadsheetError("Choose a file, or paste the cells.")
            data["table"] = self.read(data["cells"])
        except SpreadsheetError as error:
            raise forms.ValidationError(f"{error} {self.sheet_notice}".strip()) from None

    def _sheet_of(self, content: bytes) -> str:
        """The first that can be read as this kind of table, or else the first."""
        sheets = sheets_of(content)
        chosen = next(iter(sheets))
        if len(sheets) > 1:
            chosen = next((name for name, text in sheets.items() if self._can_read(text)), chosen)
            others = listed(f"“{name}”" for name in sheets if name != chosen)
            self.sheet_notice = f"This is the sheet “{chosen}”, not {others}. For another, paste its cells."
        return as_text(sheets[chosen])

    def _can_read(self, cells: str) -> bool:
        try:
            self.read(cells)
        except SpreadsheetError:
            return False
        return True
