"""Flat shapes for the demo's pictures."""

from io import BytesIO
from math import cos, sin, tau

from PIL import Image, ImageDraw, ImageFont

# Pillow draws hard edges, so everything is drawn larger and then reduced.
FINENESS = 2


class Canvas:
    """Places are given in hundredths of the picture's height. A run of numbers is x, y, x, y."""

    def __init__(self, width: int, height: int, top: str, bottom: str) -> None:
        self.unit = height * FINENESS / 100
        sky = Image.new("RGB", (1, 2), top)
        sky.paste(bottom, (0, 1, 1, 2))
        self.image = sky.resize((width * FINENESS, height * FINENESS), Image.Resampling.BILINEAR)
        self.pen = ImageDraw.Draw(self.image, "RGBA")

    def _scaled(self, *numbers: float) -> list[float]:
        return [number * self.unit for number in numbers]

    def shape(self, colour: str, *corners: float) -> None:
        self.pen.polygon(self._scaled(*corners), colour)

    def box(self, colour: str, *edges: float, rounded: float = 0) -> None:
        self.pen.rounded_rectangle(self._scaled(*edges), int(rounded * self.unit), colour)

    def oval(self, colour: str, x: float, y: float, across: float, down: float = 0) -> None:
        down = down or across
        self.pen.ellipse(self._scaled(x - across, y - down, x + across, y + down), colour)

    def line(self, colour: str, width: float, *points: float) -> None:
        self.pen.line(self._scaled(*points), colour, round(width * self.unit), "curve")

    def arc(self, colour: str, width: float, edges: tuple[float, ...], start: int = 0, end: int = 360) -> None:
        self.pen.arc(self._scaled(*edges), start, end, colour, round(width * self.unit))

    def rays(self, colour: str, x: float, y: float, count: int) -> None:
        for ray in range(count):
            first, last = tau * ray / count, tau * (ray + 0.5) / count
            self.shape(
                colour, x, y, x + 300 * cos(first), y + 300 * sin(first), x + 300 * cos(last), y + 300 * sin(last)
            )

    def words(self, colour: str, x: float, y: float, text: str, size: float = 4) -> None:
        self.pen.text((x * self.unit, y * self.unit), text, colour, ImageFont.load_default(size * self.unit), "mm")

    def file(self) -> BytesIO:
        file = BytesIO()
        self.image.reduce(FINENESS).save(file, "PNG", compress_level=1)
        file.seek(0)
        return file
