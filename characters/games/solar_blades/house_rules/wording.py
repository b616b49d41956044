"""House rules in words: what each says, what a change does, and to whom."""

import copy
from collections.abc import Iterable, Iterator
from typing import Any

from campaign.text import listed
from characters.games.solar_blades.models import Hero
from characters.games.solar_blades.rules.archetypes import ArchetypeRule
from characters.games.solar_blades.rules.house import ARCHETYPE, HouseRules

LABELS = {
    "level_steps": "Adventures for Levels 2, 3, 4 and so on",
    "later_step": "Step for later Levels",
    "luck_drops": "Luck drops by 1",
    "durability_drops": "Durability drops by 1",
    "vitality_from_level": "Starting Vitality",
    "extra_vitality": "Extra starting Vitality",
    "starting_luck": "Starting Luck",
    "prime_rolls_again": "A chosen Prime that failed",
    "highest_score": "Cap on Improvement Rolls",
}
_DROPS = {
    "by_hand": "Only by hand",
    "always": "After every roll",
    "on_success": "After a success",
    "on_failure": "After a failure",
}
CHOICES: dict[str, dict[Any, str]] = {
    "luck_drops": _DROPS,
    "durability_drops": _DROPS,
    "vitality_from_level": {1: "Physique + each Level's gain", 2: "Physique + gains from Level 2"},
    "prime_rolls_again": {True: "Rolls again as a Prime", False: "Does not roll again"},
}


def shown(house: HouseRules, part: str) -> str:
    value = house.part(part)
    if part in CHOICES:
        return CHOICES[part][value]
    return ", ".join(map(str, value)) if part == "level_steps" else str(value)


def differences(old: HouseRules, new: HouseRules) -> list[str]:
    lines: list[str] = []
    for part in old.parts_unlike(new):
        if part.startswith(ARCHETYPE):
            lines += _archetype_differences(old.part(part), new.part(part))
        else:
            lines.append(f"{LABELS[part]}: {shown(new, part)} (was: {shown(old, part)}).")
    return lines


def _numbers(archetype: ArchetypeRule) -> dict[str, Any]:
    return {
        "Primes": archetype.primes_text,
        "Vitality per Level": archetype.vitality,
        "Recovery Roll": archetype.recovery,
    }


def _archetype_differences(old: ArchetypeRule | None, new: ArchetypeRule | None) -> Iterator[str]:
    if new is None:
        yield f"{old.name if old else 'An Archetype'} is removed."
        return
    if old is None:
        numbers = "; ".join(f"{label} {value}" for label, value in _numbers(new).items())
        yield f"{new.name} is a new Archetype: {numbers}."
    else:
        if old.name != new.name:
            yield f"{old.name} is now called {new.name}."
        for (label, value), former in zip(_numbers(new).items(), _numbers(old).values(), strict=True):
            if value != former:
                yield f"{new.name}, {label}: {value} (was: {former})."
    before = {each.code: each for each in old.abilities} if old else {}
    for each in new.abilities:
        if (was := before.pop(each.code, None)) != each:
            yield f"{new.name} {'now has' if was else 'gains'} {each.name}. {each.summary}".strip()
    yield from (f"{new.name} loses {each.name}." for each in before.values())


def _under(hero: Hero, house: HouseRules) -> Hero:
    other = copy.copy(hero)
    other.house = house
    return other


def consequences(heroes: Iterable[Hero], old: HouseRules, new: HouseRules) -> list[tuple[str, str]]:
    """A name and some sentences for each character that a change affects."""
    found = ((hero.name, " ".join(_effects(_under(hero, old), _under(hero, new)))) for hero in heroes)
    return [(name, effects) for name, effects in found if effects]


def _effects(before: Hero, after: Hero) -> Iterator[str]:
    if before.needed != after.needed:
        yield f"Has {after.progress_text} (was: {before.progress_text})."
    if before.level_is_due != after.level_is_due:
        yield "Can level up now." if after.level_is_due else "Can no longer level up yet."
    was, cap = before.house.highest_score, after.house.highest_score
    for name, score in after.scores.items():
        if cap < was and score >= cap:
            yield f"Keeps {name.capitalize()} {score}, which cannot rise."
        elif was <= score < cap:
            yield f"{name.capitalize()} {score} can rise again."
    old, new = before.archetype_rule, after.archetype_rule
    if new and old != new:
        for label, value in _numbers(new).items():
            if old is None or _numbers(old)[label] != value:
                yield f"{label}: {value} from now on."
        if old and old.name != new.name:
            yield f"Is now {new.name}."
        had = {each.code: each for each in before.special_abilities()}
        for each in after.special_abilities():
            if (former := had.pop(each.code, None)) != each:
                uses = f" ({each.uses} per {each.per})" if each.uses else ""
                yield f"{'Has a changed' if former else 'Gains'} {each.name}{uses}."
        if had:
            yield f"Loses {listed(each.name for each in had.values())}."
