"""What a game says about turn order, and about who can hurt whom in a forecast."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from campaign.models import Campaign


@dataclass(frozen=True)
class Speed:
    """A score to order turns by, and the die that is added to it in an order by a roll."""

    score: int
    die: int


@dataclass(frozen=True)
class Strike:
    """One attack on one target."""

    hit: Fraction
    damage: str
    armour: int = 0
    critical: Fraction = Fraction(0)
    """The part of `hit` that deals maximum damage on top of the roll."""


@dataclass(frozen=True)
class Matchup:
    """The attacks that a character and a kind of opponent could make on each other."""

    ours: list[Strike]
    theirs: list[Strike]


def share_of(throws: Sequence[Any], counts: Callable[[Any], bool]) -> Fraction:
    return Fraction(sum(map(counts, throws)), len(throws))


class Tactics:
    """A `foe` has a `rank` and `armour`. In a matchup it has a list of `attacks` as well."""

    order_ruling: str
    """For the Rules page and the order form: which scores and dice are used."""
    left_out: str
    """What of the game a forecast does not play."""

    def character_speed(self, sheet: Any) -> Speed:
        raise NotImplementedError

    def foe_speed(self, foe: Any) -> Speed:
        raise NotImplementedError

    def matchups(self, campaign: Campaign, party: Sequence[Any], foes: Sequence[Any]) -> list[list[Matchup]]:
        """A row for each of the party's sheets, with one for each foe."""
        raise NotImplementedError
