"""The one reader of tables that people paste or upload: CSV, .xlsx, .ods and Markdown."""

from campaign.spreadsheets.columns import Columns, Record, Records
from campaign.spreadsheets.files import as_text, sheets_of
from campaign.spreadsheets.limits import SpreadsheetError
from campaign.spreadsheets.rows import Row, read_table

__all__ = ["Columns", "Record", "Records", "Row", "SpreadsheetError", "as_text", "read_table", "sheets_of"]
