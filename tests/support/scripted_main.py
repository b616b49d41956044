"""`starledger` with seeded dice. Given a DICE_FOLDER, a test can choose the seed and the next faces while it runs."""

import os
import random
import sys
from functools import cache
from importlib import import_module
from pathlib import Path

import django

# The source in the working folder, which may be a test's own copy.
sys.path[0] = str(Path.cwd())

from starledger.cli import main  # noqa: E402

FOLDER = os.environ.get("DICE_FOLDER")
generator, set_up_django = cache(random.Random), django.setup


def seeded_face(sides):
    return generator(os.environ.get("DICE_SEED", "")).randint(1, sides)


def scripted_face(sides):
    script = Path(FOLDER, "faces")
    if faces := script.read_text().split():
        script.write_text(" ".join(faces[1:]))
        return int(faces[0])
    return generator(Path(FOLDER, "seed").read_text(encoding="utf-8")).randint(1, sides)


def set_up_with_dice(**options):
    """The dice cannot be imported sooner: the command first chooses its data folder."""
    set_up_django(**options)
    import_module("rolls.dice_source").random_face = scripted_face if FOLDER else seeded_face


django.setup = set_up_with_dice

if __name__ == "__main__":
    main()
