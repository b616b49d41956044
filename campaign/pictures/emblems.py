"""The emblem of a figure without a portrait. It follows from the name, and so is the same after an export."""

import hashlib
import math
from functools import lru_cache

from campaign.text import fold, without_number

# The field, its darker half and the charge.
COLOURS = (
    ("#8f2433", "#661823", "#ffd98a"),
    ("#1d5c8f", "#134066", "#d5f0ff"),
    ("#1f6b4d", "#144a35", "#f3eab0"),
    ("#5e3a96", "#42286c", "#ffd6f0"),
    ("#a04a15", "#73330d", "#fff0c9"),
    ("#146b73", "#0c4a50", "#ffcfa3"),
    ("#8a2a6b", "#621c4b", "#ffe6b8"),
    ("#3a4763", "#262f44", "#ffc857"),
    ("#61651c", "#434612", "#fffbd6"),
    ("#323b9c", "#22286e", "#9ff5e0"),
)
DIVISIONS = (
    "M24 0h24v48H24z",
    "M48 0v48H0z",
    "M0 48l24-26 24 26z",
    "M0 0h24v48h24V24H0z",
    "M0 0l48 48V0L0 48z",
    "M0 28q12-8 24 0t24 0v20H0z",
)


def _star(points: int, inner: float) -> str:
    corners = []
    for step in range(points * 2):
        radius, angle = inner if step % 2 else 16, math.pi * step / points
        corners.append(f"{24 + radius * math.sin(angle):.1f} {24 - radius * math.cos(angle):.1f}")
    return f"M{' '.join(corners)}z"


CHARGES = (
    _star(4, 5),
    _star(5, 6.5),
    _star(8, 9) + "M19 24a5 5 0 1 0 10 0 5 5 0 1 0-10 0",
    "M29 11a14 14 0 1 0 8 19A12 12 0 0 1 29 11",
    "M27 8 14 27h8l-2 13 14-20h-8z",
    "M24 7l3 5v16h6v3h-7v6l2 2-4 3-4-3 2-2v-6h-7v-3h6V12z",
    "M11 16l7 7 6-11 6 11 7-7-3 15H14zM14 33h20v3H14z",
    "M8 24q16-19 32 0Q24 43 8 24M18 24a6 6 0 1 0 12 0 6 6 0 1 0-12 0M22 24a2 4 0 1 0 4 0 2 4 0 1 0-4 0",
    "M24 8c1 9 11 12 11 21a11 10 0 0 1-22 0q0-5 5-10l2 5q4-6 4-16M24 28q-8 8 0 8t0-8",
    "M14 11h4v4h4v-4h4v4h4v-4h4v9l-3 2 2 15h-6v-6a3 3 0 0 0-6 0v6h-6l2-15-3-2z",
    "M24 8l12 16-12 16-12-16zM24 16l-6 8 6 8 6-8z",
    "M24 8l13 28-13-7-13 7zM24 18l-3 7h6z",
)


@lru_cache(maxsize=512)
def emblem(name: str) -> str:
    """The shapes, for a view box of 48 by 48. Numbered opponents share theirs."""
    seed = hashlib.sha256(without_number(fold(name)).encode()).digest()
    field, shade, ink = COLOURS[seed[0] % len(COLOURS)]
    return (
        f'<path fill="{field}" d="M0 0h48v48H0z"/><path fill="{shade}" d="{DIVISIONS[seed[1] % len(DIVISIONS)]}"/>'
        f'<circle cx="24" cy="24" r="21" fill="none" stroke="{ink}" opacity=".5"/>'
        f'<path fill="{ink}" fill-rule="evenodd" d="{CHARGES[seed[2] % len(CHARGES)]}"/>'
    )
