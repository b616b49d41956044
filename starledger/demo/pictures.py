"""The demo's pictures, ready to be stored."""

from functools import cache

from campaign.pictures.encoding import Encoded, encode


@cache
def picture(name: str) -> Encoded:
    """A piece of scenery, or else somebody's portrait."""
    # These load Pillow, which a server that fills no demo does not need.
    from starledger.demo import portraits, scenery  # noqa: PLC0415

    canvas = scenery.SCENERY[name]() if name in scenery.SCENERY else portraits.draw(name)
    return encode(canvas.file().getvalue())
