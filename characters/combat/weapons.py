from dataclasses import dataclass


@dataclass(frozen=True)
class Weapon:
    """One way in which a figure can attack. Its `code` tells it from that figure's others."""

    code: str
    name: str
    damage: str
    most_extra_shots: int = 0
    """For rapid fire, where the game has it."""
