"""A stored picture as a file whose content is what its name says."""

import io
import posixpath

FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".gif": "GIF", ".webp": "WEBP"}


def _format_of(name: str) -> str | None:
    return FORMATS.get(posixpath.splitext(name)[1].lower())


def writable_name(name: str) -> str:
    """HEIC can be read, but not written."""
    return name if _format_of(name) else f"{name}.webp"


def as_named(webp: bytes, name: str) -> bytes:
    from PIL import Image  # noqa: PLC0415

    wanted = _format_of(writable_name(name))
    if wanted == "WEBP":
        return webp
    image, file = Image.open(io.BytesIO(webp), formats=["WEBP"]), io.BytesIO()
    # Each format ignores the other's option.
    (image.convert("RGB") if wanted == "JPEG" else image).save(file, wanted, quality=90, compress_level=3)
    return file.getvalue()
