"""What a table may play differently. With nothing given, it is the book and our rulings."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal

from characters.games.solar_blades.rules.archetypes import BOOK_ARCHETYPES, ArchetypeRule, is_code, require

MOST_ARCHETYPES = 16
MOST_STEPS = 30
LONGEST_STEP = 99
HIGHEST_SCORE = 18
HIGHEST_CAP = 20
"""No d20 is above it."""
ARCHETYPE = "archetype:"

Drop = Literal["by_hand", "always", "on_success", "on_failure"]


def drops(when: str, succeeded: bool) -> bool:
    return when in ("always", "on_success" if succeeded else "on_failure")


@dataclass(frozen=True)
class HouseRules:
    """It changes in parts: each field is one, and so is each Archetype, as `ARCHETYPE` and its code."""

    level_steps: tuple[int, ...] = (2, 3, 4, 5, 6, 8, 10, 12, 14)
    """Further adventures for Level 2, Level 3 and so on."""
    later_step: int = 2
    luck_drops: Drop = "by_hand"
    durability_drops: Drop = "by_hand"
    vitality_from_level: Literal[1, 2] = 1
    """The first Level that adds to a new character's Vitality."""
    extra_vitality: int = 0
    starting_luck: int = 3
    prime_rolls_again: bool = True
    highest_score: int = HIGHEST_SCORE
    own_archetypes: dict[str, ArchetypeRule] = field(default_factory=dict)
    """Those that were added or changed, by their codes."""

    def __post_init__(self) -> None:
        steps = self.level_steps
        require(0 < len(steps) <= MOST_STEPS, f"The Level table has 1 to {MOST_STEPS} numbers.")
        require(all(0 < each <= LONGEST_STEP for each in steps), f"A Level takes 1 to {LONGEST_STEP} adventures.")
        require(0 <= self.later_step <= 10, "The step for later Levels must be from 0 to 10.")
        require(0 <= self.extra_vitality <= 99, "Extra Vitality must be from 0 to 99.")
        require(0 <= self.starting_luck <= 99, "Starting Luck must be from 0 to 99.")
        require(10 <= self.highest_score <= HIGHEST_CAP, f"The cap on Attributes must be from 10 to {HIGHEST_CAP}.")
        require(all(map(is_code, self.own_archetypes)), "An Archetype has a code that cannot be used.")
        names = [each.name.casefold() for each in self.archetypes.values()]
        require(len(names) <= MOST_ARCHETYPES, f"A campaign can have up to {MOST_ARCHETYPES} Archetypes.")
        require(len(set(names)) == len(names), "Two Archetypes would have the same name.")

    @property
    def archetypes(self) -> dict[str, ArchetypeRule]:
        """The book's four, and then the others by name."""
        return BOOK_ARCHETYPES | dict(sorted(self.own_archetypes.items(), key=lambda pair: pair[1].name.casefold()))

    def archetype(self, code: str) -> ArchetypeRule | None:
        return self.own_archetypes.get(code) or BOOK_ARCHETYPES.get(code)

    def part(self, name: str) -> Any:
        return self.archetype(name.removeprefix(ARCHETYPE)) if name.startswith(ARCHETYPE) else getattr(self, name)

    def parts_unlike(self, other: "HouseRules") -> list[str]:
        names = [*PLAIN_PARTS, *(ARCHETYPE + code for code in self.archetypes | other.archetypes)]
        return [name for name in names if self.part(name) != other.part(name)]

    def parts(self, names: Iterable[str]) -> dict[str, Any]:
        return {name: self.part(name) for name in names}

    def with_parts(self, parts: Mapping[str, Any]) -> "HouseRules":
        """An Archetype of None is removed, or is the book's again."""
        given = {name.removeprefix(ARCHETYPE): each for name, each in parts.items() if name.startswith(ARCHETYPE)}
        merged = self.own_archetypes | given
        own = {code: each for code, each in merged.items() if each and each != BOOK_ARCHETYPES.get(code)}
        return replace(self, own_archetypes=own, **{name: parts[name] for name in PLAIN_PARTS if name in parts})


PLAIN_PARTS = tuple(each.name for each in fields(HouseRules) if each.name != "own_archetypes")
LEVEL_TABLE = ("level_steps", "later_step")
BOOK = HouseRules()
