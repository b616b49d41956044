from dataclasses import dataclass
from enum import StrEnum


class Attribute(StrEnum):
    """In sheet order."""

    PHYSIQUE = "physique"
    AGILITY = "agility"
    INTELLECT = "intellect"
    WILLPOWER = "willpower"

    @property
    def label(self) -> str:
        return self.capitalize()


class Archetype(StrEnum):
    TOUGH = "tough"
    NIMBLE = "nimble"
    SMART = "smart"
    GIFTED = "gifted"

    @property
    def label(self) -> str:
        return f"The {self.capitalize()}"


PRIMES = {
    Archetype.TOUGH: (Attribute.PHYSIQUE, Attribute.AGILITY),
    Archetype.NIMBLE: (Attribute.AGILITY, Attribute.INTELLECT),
    Archetype.SMART: (Attribute.AGILITY, Attribute.INTELLECT),
    Archetype.GIFTED: (Attribute.INTELLECT, Attribute.WILLPOWER),
}
RECOVERY = {
    Archetype.TOUGH: "1d6+2",
    Archetype.NIMBLE: "1d6+1",
    Archetype.SMART: "1d6",
    Archetype.GIFTED: "1d6",
}


@dataclass(frozen=True)
class SpecialAbility:
    code: str
    name: str
    figure: str
    uses: int = 0
    per: str = ""


def special_abilities(archetype: str, level: int) -> list[SpecialAbility]:
    """The ones that we know of. Each Archetype has four in the book."""
    professions = (level + 1) // 2
    return {
        Archetype.TOUGH: [
            SpecialAbility("too_tough", "Too Tough to Die", f"At 0 Vitality, regain 1d6+{level}.", 1, "adventure"),
            SpecialAbility("pain", "Feel the Pain", "+1 melee damage, added for you."),
        ],
        Archetype.NIMBLE: [
            SpecialAbility("dodge", "You Can't Hit Me", "A Negative Die on an attack against you.", level, "fight"),
            SpecialAbility("aim", "That's an Easy Target", "Aim by giving up only your Movement."),
            SpecialAbility("lucky", "Luck is on My Side", "Repeat a Luck Roll.", level, "adventure"),
            SpecialAbility(
                "trades",
                "I Know How to Do This",
                f"{professions} further profession{'s' * (professions > 1)}.",
            ),
        ],
        Archetype.SMART: [
            SpecialAbility(
                "repair",
                "I Can Fix This",
                f"Half Difficulty on repairs. Emergency repairs restore {level} more.",
            ),
            SpecialAbility(
                "devices",
                "I Made Some Improvements",
                f"Up to {level} improved device{'s' * (level > 1)} at once.",
            ),
        ],
        Archetype.GIFTED: [
            SpecialAbility("sense", "I Sense a Disturbance", "Test Intellect, at the HD or Power Level as Difficulty."),
            SpecialAbility("powers", "I Make My Own Reality", f"You know {level + 2} powers."),
        ],
    }[Archetype(archetype)]
