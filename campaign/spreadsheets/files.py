"""From an uploaded file to the text that could have been pasted in its place."""

import re

from campaign.spreadsheets.limits import MAX_CHARACTERS, MAX_FILE_BYTES, TOO_LONG, SpreadsheetError

# In this order, unless a byte order mark names another. The second is Excel's plain "CSV".
# Libraries that go by statistics take some short UTF-8 texts for it.
ENCODINGS = ["utf-8", "windows-1252"]
INVISIBLE = re.compile(r"[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
CODE_FENCE = re.compile(r"^```\w*", re.MULTILINE)  # Comes along with a table copied from a chat.
UNREADABLE = "This file cannot be read. Save it as .xlsx, .ods or CSV, or copy the cells and paste them."


def sheets_of(content: bytes) -> dict[str, str]:
    """The text of each sheet that holds anything, by name. A text file is one sheet with no name."""
    # The libraries are imported here to keep them out of the idle server's memory.
    if len(content) > MAX_FILE_BYTES:
        raise SpreadsheetError(f"That file is too big. The limit is {MAX_FILE_BYTES // 1_000_000} MB.")
    if content.startswith(b"PK\x03\x04"):
        from campaign.spreadsheets.workbooks import read_workbook  # noqa: PLC0415

        return read_workbook(content)
    text = decode(content)
    if text is None:
        raise SpreadsheetError(UNREADABLE)
    return {"": text}


def decode(content: bytes) -> str | None:
    from bs4 import UnicodeDammit  # noqa: PLC0415

    decoded = UnicodeDammit(content, user_encodings=ENCODINGS)
    return None if decoded.contains_replacement_characters else decoded.unicode_markup


def as_text(source: str | bytes) -> str:
    """Of a workbook, its first sheet."""
    text = source if isinstance(source, str) else next(iter(sheets_of(source).values()))
    if len(text) > MAX_CHARACTERS:
        raise SpreadsheetError(TOO_LONG)
    if "\0" in text:
        raise SpreadsheetError(UNREADABLE)
    return CODE_FENCE.sub("", INVISIBLE.sub("", text))
