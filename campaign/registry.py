from typing import TypeVar

from django.core.exceptions import ImproperlyConfigured

Item = TypeVar("Item")


class Registry(dict[str, Item]):
    """What features declare in their `plugin.py`, by name. A name that is taken stops the start."""

    def __init__(self, noun: str) -> None:
        self.noun = noun

    def add(self, name: str, item: Item) -> None:
        if name in self:
            raise ImproperlyConfigured(f"The {self.noun} “{name}” is declared twice.")
        self[name] = item
