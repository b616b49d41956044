"""`starledger` with seeded dice. Given a DICE_FOLDER, a test can choose the seed and the next faces while it runs."""

import os
import random
import secrets
import sys
from functools import cache
from pathlib import Path

# The source in the working folder, which may be a test's own copy.
sys.path[0] = str(Path.cwd())

from starledger.cli import main  # noqa: E402

FOLDER = os.environ.get("DICE_FOLDER")
generator = cache(random.Random)


def scripted_below(sides):
    script = Path(FOLDER, "faces")
    if faces := script.read_text().split():
        script.write_text(" ".join(faces[1:]))
        return int(faces[0]) - 1
    return generator(Path(FOLDER, "seed").read_text(encoding="utf-8")).randrange(sides)


# Not in `rolls.dice_source`, which cannot be imported until the command has chosen its settings.
secrets.randbelow = scripted_below if FOLDER else generator(os.environ.get("DICE_SEED", "")).randrange

if __name__ == "__main__":
    main()
