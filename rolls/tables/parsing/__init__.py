"""Reads a random table as people have it: typed, or copied from a page, a PDF or a spreadsheet."""

from rolls.tables.parsing.tables import Table, parse
from rolls.tables.rows import Row, TableError

__all__ = ["Row", "Table", "TableError", "parse"]
