"""One row for each address. Any `rows_*.py` beside this file may list some in `ROWS`."""

import importlib
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from django.urls import NoReverseMatch, reverse

from tests.support.cast import Table

# Who gets in. The `owner` is Ana: she plays whatever the address is about.
PUBLIC = {"stranger", "outsider", "other player", "owner", "master"}
SIGNED_IN = PUBLIC - {"stranger"}
SEATED = SIGNED_IN - {"outsider"}
OWNER = {"owner", "master"}
MASTER = {"master"}


@dataclass
class Row:
    name: str
    allowed: set
    args: Callable = lambda table: []
    """Makes whatever the address is about, and returns its arguments after the campaign."""
    post: dict | Callable | None = None
    """Data with which the act succeeds, or a function of the table and the arguments. None for a page."""
    table: Callable = Table
    """Makes a `BareTable` of the right game."""
    is_page: bool = True
    """False for a download or a fragment, which the browser sweeps leave out."""

    def prepare(self, table):
        """The address, and the data to post to it, if any."""
        return self.address(table, self.args(table))

    def address(self, table, args):
        data = self.post(table, *args) if callable(self.post) else self.post
        try:
            return table.url(self.name, *args), data
        except NoReverseMatch:
            return reverse(self.name, args=[getattr(arg, "key", arg) for arg in args]), data

    def __str__(self):
        return self.name


def all_rows():
    names = [each.name for each in pkgutil.iter_modules([str(Path(__file__).parent)])]
    modules = [importlib.import_module(f"tests.access.{name}") for name in names if name.startswith("rows_")]
    return [row for module in modules for row in module.ROWS]
