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
SECTIONS = {
    "At the table": range(400),
    "The story": range(400, 600),
    "Looking back": range(600, 800),
    "Rules and setting up": range(800, 1000),
}


def menu_item(position: int) -> Callable[[Links], Links]:
    """Declares a function that gives a seat's links, if it has any. The position decides their section and order."""

    def register(links: Links) -> Links:
        MENU_ITEMS.add(links.__name__, (position, links))
        return links

    return register


def menu_for(seat: Seat) -> dict[str, list[Link]]:
    items = sorted(MENU_ITEMS.values(), key=lambda item: item[0])
    return {
        title: [link for position, links in items if position in positions for link in links(seat)]
        for title, positions in SECTIONS.items()
    }
