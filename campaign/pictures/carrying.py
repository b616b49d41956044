"""A picture as JSON, for the files that are not a whole campaign's: a character's, and a pack."""

import base64
from typing import Any

from django.core.exceptions import ValidationError

from campaign.exceptions import Refused
from campaign.pictures.encoding import SIZES, Encoded, validate_webp, webp_size

UNREADABLE = "A picture in that file is damaged. Nothing was imported."


def as_json(encoded: Encoded) -> dict[str, str]:
    """The full size is left out if it is the same as the page's."""
    sizes = ["face", "page"] if encoded.full == encoded.page else list(SIZES)
    return {size: base64.b64encode(getattr(encoded, size)).decode() for size in sizes}


def from_json(value: Any) -> Encoded:
    if not isinstance(value, dict) or not {"face", "page"} <= value.keys() <= SIZES.keys():
        raise Refused(UNREADABLE)
    try:
        files = {size: base64.b64decode(text, validate=True) for size, text in value.items()}
        for size, content in files.items():
            if len(content) > SIZES[size].max_bytes:
                raise Refused(UNREADABLE)
            validate_webp(content)
    except (TypeError, ValueError, ValidationError):
        raise Refused(UNREADABLE) from None
    files.setdefault("full", files["page"])
    return Encoded(*webp_size(files["full"]), **files)
