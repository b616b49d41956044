"""How large a table may be, and the error that refuses one."""

MAX_CHARACTERS = 400_000
MAX_ROWS = 2_000
MAX_COLUMNS = 200
MAX_FILE_BYTES = 2_000_000
MAX_UNPACKED_BYTES = 10_000_000

TOO_LONG = f"That is too big. A table can have {MAX_CHARACTERS:,} characters."
TOO_MANY_CELLS = f"That is too big. A table can have {MAX_ROWS:,} rows and {MAX_COLUMNS} columns."


class SpreadsheetError(ValueError):
    """Why a file cannot be read, with the row as the spreadsheet numbers it, when one is at fault."""

    def __init__(self, cause: str, row: int | None = None) -> None:
        super().__init__(f"Row {row}: {cause}" if row else cause)
        self.row = row
