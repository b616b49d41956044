"""How much one roll may ask for, and the error that says no."""

MAX_LENGTH = 200
MAX_KEPT_LENGTH = 60  # Of a saved roll, or of a weapon's damage.
MAX_DICE = 200
MAX_SIDES = 1_000
MAX_BRACKETS = 10
MAX_NUMBER = 1_000_000
MAX_TOTAL = 1_000_000_000  # Either side of zero, so that it fits a 32-bit column.


class DiceError(ValueError):
    """A refusal, in words that can be shown to the player as they are."""
