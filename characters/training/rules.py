"""The Ability XP house rule, which is the same in every game."""

from dataclasses import dataclass
from enum import StrEnum

XP_PER_STEP = 20
# The code of Hand-to-Hand, which nobody can leave behind and which takes no place among the weapons carried.
BARE_HANDS = "HTH"


class Kind(StrEnum):
    VITALITY = "vitality"
    COMMON = "common"
    ARMOR = "armor"
    OPTIONAL = "optional"
    WEAPON = "weapon"

    @property
    def label(self) -> str:
        return {Kind.COMMON: "Ability that everyone has", Kind.OPTIONAL: "Optional ability"}.get(self, self.title())

    @property
    def plural(self) -> str:
        return "weapons" if self == Kind.WEAPON else "abilities"

    @property
    def trainable(self) -> bool:
        """Whether the formula gives only a potential, unless chosen as an original."""
        return self in (Kind.OPTIONAL, Kind.WEAPON)


@dataclass(frozen=True)
class Definition:
    """One line of a campaign's list of abilities and weapons."""

    code: str
    name: str
    kind: Kind
    formula: str
    damage: str = ""


def train(rating: int, xp: int, potential: int, points: int, xp_per_step: int = XP_PER_STEP) -> tuple[int, int]:
    """The learned rating, and the XP towards its next step, after earning some points."""
    if points < 0:
        raise ValueError("XP is taken back by replaying the ledger without it, not with negative points.")
    if rating >= potential:
        # What was learned before a potential fell is kept for when it returns.
        return rating, xp
    steps, left_over = divmod(xp + points, xp_per_step)
    if rating + steps >= potential:
        return potential, 0
    return rating + steps, left_over


def points_at_potential(rating: int, xp: int, potential: int, points: int, xp_per_step: int = XP_PER_STEP) -> int:
    """How many of the points `train` could not count."""
    if rating >= potential:
        return points
    # After the step was shortened the XP held can cover all that is left. It still takes a point to rise.
    room = max(1, (potential - rating) * xp_per_step - xp)
    return max(0, points - room)


def rating_in_play(learned: int, potential: int) -> int:
    return min(learned, potential)
