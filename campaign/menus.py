"""The links on a campaign's More page."""

from collections.abc import Callable
from dataclasses import dataclass

from campaign.registry import Registry
from campaign.seats.models import Seat


@dataclass(frozen=True)
class Link:
    label: str
    url_name: str
    hint: str = ""
    args: tuple[str, ...] = ()
    """What the address takes after the campaign's key."""


Links = Callable[[Seat], list[Link]]
MENU_ITEMS = Registry[tuple[int, Links]]("menu item")


def menu_item(position: int) -> Callable[[Links], Links]:
    """Declares a function that gives a seat's links, if it has any. Lower positions come first."""

    def register(links: Links) -> Links:
        MENU_ITEMS.add(links.__name__, (position, links))
        return links

    return register


def menu_for(seat: Seat) -> list[Link]:
    return [link for _, links in sorted(MENU_ITEMS.values(), key=lambda item: item[0]) for link in links(seat)]
