"""Archetypes and their Special Abilities. Each checks itself, as it may come from a form, a pack or an import."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from rolls import dice

LONGEST_NAME = 60
LONGEST_WORDS = 300
IN_THE_BOOK = 4
"""Special Abilities for each Archetype."""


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


def require(condition: object, fault: str) -> None:
    if not condition:
        raise ValueError(fault)


def _require_name(name: str) -> None:
    is_plain = name == " ".join(name.split())
    require(is_plain and 0 < len(name) <= LONGEST_NAME, f"A name is one line of 1 to {LONGEST_NAME} characters.")


def code_for(name: str) -> str:
    """An added Archetype is known by its first name, so a sheet can say what it is in any campaign."""
    return name[0].upper() + name[1:] if "a" <= name[0] <= "z" else name


def is_code(text: str) -> bool:
    return text in list(Archetype) or bool(text.strip() and text == code_for(text) and len(text) <= LONGEST_NAME)


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def _ended(words: str) -> str:
    """Ready for another sentence to follow."""
    return f"{words}." if words[-1:].isalnum() or words.endswith("]") else words


def _usual_words(level: int) -> dict[str, str]:
    return {
        "too_tough": f"At 0 Vitality, regain 1d6+{level}.",
        "pain": "+1 melee damage, added for you.",
        "dodge": "A Negative Die on an attack against you.",
        "aim": "Aim by giving up only your Movement.",
        "lucky": "Repeat a Luck Roll.",
        "trades": f"{_counted((level + 1) // 2, 'further profession')}.",
        "repair": f"Half Difficulty on repairs. Emergency repairs restore {level} more.",
        "devices": f"Up to {_counted(level, 'improved device')} at once.",
        "sense": "Test Intellect, at the HD or Power Level as Difficulty.",
        "powers": f"You know {level + 2} powers.",
    }


KNOWN_CODES = tuple(_usual_words(1))
OWN_CODES = ("own1", "own2", "own3", "own4", "own5", "own6")
"""For the abilities that a table types in."""
COUNTED_CODES = ("too_tough", "dodge", "lucky", *OWN_CODES)
"""A sheet has a count of spent uses for each of these."""
_LEVEL = re.compile(r"\[ *level *(?:([+-]) *([0-9]{1,2}) *)?\]", re.IGNORECASE)
_ABOUT_LEVEL = re.compile(r"\[[^][]*\blevel\b[^][]*\]", re.IGNORECASE)


def unread_numbers(words: str) -> list[str]:
    """What looks meant to follow the Level, but would stay as it is typed."""
    return [each for each in _ABOUT_LEVEL.findall(words) if not _LEVEL.fullmatch(each)]


@dataclass(frozen=True)
class SpecialAbility:
    """As it is at one Level."""

    code: str
    name: str
    figure: str
    uses: int = 0
    per: str = ""


@dataclass(frozen=True)
class AbilityRule:
    code: str
    name: str
    words: str = ""
    """A known ability with none has its usual words. “[Level]” and “[Level+2]” stand for numbers."""
    uses: int = 0
    every: int = 0
    """One more use at Level 1, and again after every so many Levels. 0 for never."""
    per: Literal["fight", "day", "adventure"] = "day"

    def __post_init__(self) -> None:
        _require_name(self.name)
        require(self.code in KNOWN_CODES + OWN_CODES, "That Special Ability has an unknown code.")
        require(len(self.words) <= LONGEST_WORDS, f"An ability can have up to {LONGEST_WORDS} characters of words.")
        require(0 <= self.uses <= 99 and 0 <= self.every <= 3, f"{self.name} has uses out of range.")
        if self.code in KNOWN_CODES and self.code in COUNTED_CODES:
            require(self.uses or self.every, f"{self.name} needs at least one use.")
        elif self.code in KNOWN_CODES:
            require(not (self.uses or self.every), f"{self.name} has no uses to count.")

    def at(self, level: int) -> SpecialAbility:
        words = _LEVEL.sub(lambda found: str(max(0, level + int("".join(found.groups("0"))))), self.words)
        uses = self.uses + ((level - 1) // self.every + 1 if self.every else 0)
        figure = words or _usual_words(level).get(self.code, "")
        return SpecialAbility(self.code, self.name, figure, uses, self.per if uses else "")

    @property
    def summary(self) -> str:
        words = self.words or _usual_words(1).get(self.code, "")
        if not self.words and words != _usual_words(3).get(self.code, ""):
            words = f"At Level 1: {words}"
        parts = [str(self.uses)] if self.uses else []
        if self.every:
            steps = f"1 at Levels 1, {1 + self.every}, {1 + 2 * self.every} and so on"
            parts.append("Level" if self.every == 1 else steps)
        if not parts:
            return words
        return f"{_ended(words)} Uses per {self.per}: {' + '.join(parts)}.".strip()


@dataclass(frozen=True)
class ArchetypeRule:
    name: str
    primes: tuple[Attribute, Attribute]
    """In sheet order, as they are rolled."""
    vitality: int
    recovery: str
    abilities: tuple[AbilityRule, ...] = ()

    def __post_init__(self) -> None:
        _require_name(self.name)
        first, second = map(list(Attribute).index, self.primes)
        require(first < second, "The Primes must be two different Attributes, in sheet order.")
        require(0 <= self.vitality <= 20, "Vitality per Level must be from 0 to 20.")
        require(0 < len(self.recovery) <= LONGEST_NAME, f"A Recovery Roll has 1 to {LONGEST_NAME} characters.")
        try:
            dice.to_keep(self.recovery)
        except dice.DiceError as error:
            raise ValueError(f"The Recovery Roll cannot be rolled. {error}") from None
        for part in ("code", "name"):
            distinct = {getattr(each, part).casefold() for each in self.abilities}
            require(len(distinct) == len(self.abilities), f"{self.name} would have the same Special Ability twice.")

    @property
    def primes_text(self) -> str:
        return " and ".join(each.label for each in self.primes)

    def abilities_at(self, level: int) -> list[SpecialAbility]:
        return [each.at(level) for each in self.abilities]

    def gains_at(self, level: int) -> list[str]:
        """What reaching this Level does to its Special Abilities."""
        gains = []
        for before, after in zip(self.abilities_at(level - 1), self.abilities_at(level), strict=True):
            parts = [_ended(after.figure)] if after.figure != before.figure else []
            if after.uses != before.uses:
                parts.append(f"{before.uses} → {after.uses} uses per {after.per}.")
            if parts:
                gains.append(f"{after.name}: {' '.join(parts)}")
        return gains


# With the Special Abilities that we know of.
BOOK_ARCHETYPES: dict[str, ArchetypeRule] = {
    Archetype.TOUGH.value: ArchetypeRule(
        Archetype.TOUGH.label,
        (Attribute.PHYSIQUE, Attribute.AGILITY),
        2,
        "1d6+2",
        (AbilityRule("too_tough", "Too Tough to Die", uses=1, per="adventure"), AbilityRule("pain", "Feel the Pain")),
    ),
    Archetype.NIMBLE.value: ArchetypeRule(
        Archetype.NIMBLE.label,
        (Attribute.AGILITY, Attribute.INTELLECT),
        1,
        "1d6+1",
        (
            AbilityRule("dodge", "You Can't Hit Me", every=1, per="fight"),
            AbilityRule("aim", "That's an Easy Target"),
            AbilityRule("lucky", "Luck is on My Side", every=1, per="adventure"),
            AbilityRule("trades", "I Know How to Do This"),
        ),
    ),
    Archetype.SMART.value: ArchetypeRule(
        Archetype.SMART.label,
        (Attribute.AGILITY, Attribute.INTELLECT),
        1,
        "1d6",
        (AbilityRule("repair", "I Can Fix This"), AbilityRule("devices", "I Made Some Improvements")),
    ),
    Archetype.GIFTED.value: ArchetypeRule(
        Archetype.GIFTED.label,
        (Attribute.INTELLECT, Attribute.WILLPOWER),
        1,
        "1d6",
        (AbilityRule("sense", "I Sense a Disturbance"), AbilityRule("powers", "I Make My Own Reality")),
    ),
}
KNOWN_ABILITIES = {each.code: each for archetype in BOOK_ARCHETYPES.values() for each in archetype.abilities}
