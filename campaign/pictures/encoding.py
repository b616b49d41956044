"""Turns an uploaded file into the WebP files that are stored. It is slow: never call it under a campaign's lock."""

# Pillow is imported where it is used, as an idle server has no memory to spare.
# ruff: noqa: PLC0415

import hashlib
import io
import struct
import threading
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.core.exceptions import ValidationError

from campaign.exceptions import Refused

if TYPE_CHECKING:
    from PIL.Image import Image

MEGABYTE = 1024 * 1024
MAX_BYTES = 20 * MEGABYTE
MAX_PIXELS = 52_000_000
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "HEIF")
USE_INSTEAD = "Use a JPEG, PNG, WebP, GIF or HEIC file."
TOO_LARGE = f"That file is too large: a picture may have {MAX_BYTES // MEGABYTE} MB."
TOO_MANY_PIXELS = f"That picture is too large: it may have {MAX_PIXELS // 1_000_000} million pixels."
DAMAGED = "That picture is cut short or damaged. Save or send it again."


@dataclass(frozen=True)
class Size:
    side: int
    max_bytes: int


# Together, in Base64, they fit one row of an export.
SIZES = {"face": Size(160, 8_000), "page": Size(800, 90_000), "full": Size(2400, 560_000)}
# A decoded photograph can take 200 MB.
_one_at_a_time = threading.Lock()


@dataclass(frozen=True)
class Encoded:
    width: int
    height: int
    face: bytes
    page: bytes
    full: bytes

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.face + self.page + self.full).hexdigest()[:32]


def encode(content: bytes, *, small: bool = False) -> Encoded:
    """Upright, in sRGB and without metadata. Of an animation it keeps the first frame. `small` omits the full size."""
    from PIL import ImageOps

    with _one_at_a_time:
        image = _decode(content)
        page = _fitted(image, SIZES["page"])
        full, (width, height) = page if small else _fitted(image, SIZES["full"])
        side = SIZES["face"].side
        # Heads are nearer the top of a tall picture than its middle.
        square = ImageOps.fit(image, (side, side), centering=(0.5, 0.25))
        return Encoded(width, height, _fitted(square, SIZES["face"])[0], page[0], full)


def _open(content: bytes) -> "Image":
    """Reads the header alone."""
    import pi_heif
    from PIL import Image

    if len(content) > MAX_BYTES:
        raise Refused(TOO_LARGE)
    pi_heif.register_heif_opener()
    try:
        image = Image.open(io.BytesIO(content), formats=FORMATS)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise Refused(TOO_MANY_PIXELS) from None
    except Image.UnidentifiedImageError:
        if content.startswith((b"\xff\xd8\xff", b"\x89PNG", b"GIF8")) or content[8:12] in (b"WEBP", b"heic"):
            raise Refused(DAMAGED) from None
        if b"<svg" in content[:4096].lower():
            raise Refused(f"An SVG cannot be used, as it can hold scripts. {USE_INSTEAD}") from None
        raise Refused(f"That file is not a picture that Starledger can read. {USE_INSTEAD}") from None
    if image.width * image.height > MAX_PIXELS:
        raise Refused(TOO_MANY_PIXELS)
    return image


def _decode(content: bytes) -> "Image":
    from PIL import ImageOps

    side = SIZES["full"].side
    try:
        image = _open(content)
        image.draft(None, (side, side))
        image.load()
        profile = image.info.get("icc_profile") if image.mode in ("RGB", "RGBA") else None
        if image.mode.startswith("I;16"):
            image = image.convert("I").point(lambda level: level * (1 / 256))
        mode = "RGBA" if image.has_transparency_data else "RGB"
        if image.mode != mode:
            image = image.convert(mode)
        image.thumbnail((side, side))
        ImageOps.exif_transpose(image, in_place=True)
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, struct.error):
        raise Refused(DAMAGED) from None
    if profile:
        image = _in_srgb(image, profile)
    image.info = {}
    return image


def _in_srgb(image: "Image", profile: bytes) -> "Image":
    """Phones photograph in a wider range of colours, which looks washed out without its profile."""
    from PIL import ImageCms

    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        return ImageCms.profileToProfile(image, source, ImageCms.createProfile("sRGB")) or image
    except (ImageCms.PyCMSError, OSError):
        return image


def _fitted(image: "Image", size: Size) -> tuple[bytes, tuple[int, int]]:
    """The file, and its width and height. A busy picture loses pixels until it fits."""
    side = min(size.side, max(image.size))
    while True:
        scaled, file = image.copy(), io.BytesIO()
        scaled.thumbnail((side, side))
        scaled.save(file, "WEBP", quality=78, method=2)
        if file.tell() <= size.max_bytes:
            return file.getvalue(), scaled.size
        side = int(side * 0.93 * (size.max_bytes / file.tell()) ** 0.5)


def webp_size(content: bytes) -> tuple[int, int]:
    from PIL import Image

    return Image.open(io.BytesIO(content), formats=["WEBP"]).size


def validate_webp(content: bytes) -> None:
    """For stored sizes that arrive in an export: a whole WebP file, no larger than those made here."""
    from PIL import Image

    try:
        size = webp_size(content)
    except (OSError, Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise ValidationError("It is not a whole WebP picture.") from None
    if max(size) > SIZES["full"].side:
        raise ValidationError("The picture has too many pixels.")
