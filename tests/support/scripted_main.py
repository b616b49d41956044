"""`starledger`, with faces taken from a file for as long as it has any."""

import os
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "starledger.settings"
django.setup()

from rolls import dice_source  # noqa: E402
from starledger.cli import main  # noqa: E402

script, random_face = Path(os.environ["STARLEDGER_DATA"]) / "faces", dice_source.random_face


def scripted_face(sides):
    faces = script.read_text().split() if script.exists() else []
    if not faces:
        return random_face(sides)
    script.write_text(" ".join(faces[1:]))
    return int(faces[0])


dice_source.random_face = scripted_face

if __name__ == "__main__":
    main()
