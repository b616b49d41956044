"""Each picture is stored once, as an SVG symbol at the end of the file, and drawn wherever it is used."""

import re
from collections.abc import Iterator, Mapping

from django.utils.html import format_html

from campaign.pictures.permissions import may_see
from campaign.seats.models import Seat
from starledger.take_home.assets import data_url

ADDRESS = re.compile(r"/pictures/(?P<digest>\w+)/(?P<size>\w+)/$")


class Album:
    def __init__(self, seat: Seat) -> None:
        self.seat, self.campaign = seat, seat.campaign
        self.shapes: dict[str, tuple[int, int] | None] = {}
        self.large: set[str] = set()

    def _shape(self, digest: str) -> tuple[int, int] | None:
        """None if the picture has gone, or its address would refuse this seat."""
        if digest not in self.shapes:
            found = self.campaign.pictures.filter(digest=digest).values_list("width", "height")
            self.shapes[digest] = found.first() if may_see(self.campaign, self.seat, digest) else None
        return self.shapes[digest]

    def draw(self, image: Mapping[str, str]) -> str:
        """What stands in for an `img` with these attributes."""
        address = ADDRESS.search(image.get("src", ""))
        if not address or not (shape := self._shape(address["digest"])):
            return ""
        if address["size"] == "face":
            side = image.get("width", "44")
            markup = '<svg class="avatar" width="{0}" height="{0}" aria-hidden="true"><use href="#p-{1}"/></svg>'
            return format_html(markup, side, address["digest"])
        self.large.add(address["digest"])
        markup = (
            '<svg class="picture" width="{0}" height="{1}" viewBox="0 0 {0} {1}" role="img" aria-label="{2}">'
            '<use href="#p-{3}"/></svg>'
        )
        return format_html(markup, *shape, image.get("alt") or "A picture", address["digest"])

    def symbols(self) -> Iterator[str]:
        for digest, shape in self.shapes.items():
            size = "page" if digest in self.large else "face"
            if shape and (content := self.campaign.pictures.filter(digest=digest).values_list(size, flat=True).first()):
                width, height = shape if size == "page" else (100, 100)
                yield format_html(
                    '<svg class="album" aria-hidden="true">'
                    '<symbol id="p-{0}" viewBox="0 0 {1} {2}" preserveAspectRatio="xMidYMid slice">'
                    '<image width="{1}" height="{2}" href="{3}"/></symbol></svg>',
                    digest,
                    width,
                    height,
                    data_url("image/webp", bytes(content)),
                )
