from typing import Any

from django.core.exceptions import ValidationError

from rolls.tables.rows import MAX_NUMBER, MAX_RESULT, MAX_ROWS, Row, TableError, read_dice


def validate_dice(dice: str) -> None:
    try:
        usual = read_dice(dice)
    except TableError as error:
        raise ValidationError(str(error)) from None
    if usual != dice:
        raise ValidationError(f"Write the dice as {usual}.")


def validate_rows(rows: Any) -> None:
    if not isinstance(rows, list) or not 1 <= len(rows) <= MAX_ROWS:
        raise ValidationError(f"A table has from 1 to {MAX_ROWS:,} rows.")
    if not all(map(_is_row, rows)):
        raise ValidationError(f"Each row is [low, high, text], with one line of up to {MAX_RESULT:,} characters.")
    lows = [Row.from_stored(row).low for row in rows]
    if lows != sorted(lows):
        raise ValidationError("The rows must be in order.")


def _is_row(row: Any) -> bool:
    if not isinstance(row, list) or len(row) != 3:
        return False
    ends, text = [end for end in row[:2] if end is not None], row[2]
    if not ends or not all(type(end) is int and abs(end) <= MAX_NUMBER for end in ends) or ends[0] > ends[-1]:
        return False
    return isinstance(text, str) and bool(text.strip()) and len(text) <= MAX_RESULT and not {"\0", "\n"} & set(text)
