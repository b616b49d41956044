"""Reads .xlsx and .ods."""

import csv
import io
import zlib
from datetime import date
from zipfile import BadZipFile

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from campaign.spreadsheets import limits
from campaign.spreadsheets.limits import SpreadsheetError
from campaign.spreadsheets.workbook_size import measured

DAMAGED = "This is not an .xlsx or .ods file that can be read. Save it again, or copy the cells and paste them."


def read_workbook(content: bytes) -> dict[str, str]:
    try:
        workbook = CalamineWorkbook.from_filelike(measured(content))
        sheets = {
            each.name: _as_text(workbook.get_sheet_by_name(each.name, load_merged_cells=False))
            for each in workbook.sheets_metadata
            if each.typ == SheetTypeEnum.WorkSheet and each.visible == SheetVisibleEnum.Visible
        }
    except SpreadsheetError:
        raise
    # zipfile raises RuntimeError for a password, and its subclass NotImplementedError for a rare compression.
    except (BadZipFile, CalamineError, EOFError, OSError, RuntimeError, ValueError, zlib.error):
        raise SpreadsheetError(DAMAGED) from None
    if filled := {name: text for name, text in sheets.items() if text.strip()}:
        return filled
    raise SpreadsheetError("Every sheet of this file is empty.")


def _as_text(sheet: CalamineSheet) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for row in sheet.to_python(skip_empty_area=False, preserve_errors=True):
        writer.writerow(map(_cell_text, row))
        if text.tell() > limits.MAX_CHARACTERS:
            raise SpreadsheetError(limits.TOO_LONG)
    return text.getvalue()


def _cell_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.12g}"
    if isinstance(value, CellError):
        return value.value
    return f"{value:%Y-%m-%d}" if isinstance(value, date) else str(value)
