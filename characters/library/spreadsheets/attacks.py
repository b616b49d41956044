"""Attacks as bestiaries write them, such as "Claw 1d6; Bite (1d8+1) against Physique"."""

import re

from django.core.exceptions import ValidationError

from campaign.text import fold
from characters.library.validators import kept_dice
from characters.rulebook import Rulebook

MAX_CELL = 400
DICE = re.compile(r"(?<!\w)\d*d\d+(?:k[hl]?\d+|!)?(?: ?[-+–−] ?\d+(?:d\d+)?| ?[-+–−] ?d\d+)*(?!\w)", re.IGNORECASE)
FLAT_DAMAGE = re.compile(r"\((\d+)\)$|(?<=: )(\d+)$|(\d+) (?:damage|dmg)\b")
AGAINST = re.compile(r",? ?\b(?:vs\.?|versus|against) (\w+)", re.IGNORECASE)
OUTSIDE_BRACKETS = r"(?![^()]*\))"
BETWEEN = re.compile(rf"(?:[;,/](?! ?(?:vs|versus|against)\b)| or ){OUTSIDE_BRACKETS}")
BETWEEN_DICE = re.compile(rf" (?:and|&) {OUTSIDE_BRACKETS}|(?<=[\d)]) (?=[A-Z][a-z])(?!Vs|Against){OUTSIDE_BRACKETS}")


def _target(word: str, game: Rulebook) -> str:
    """A score by its name, or by its first three letters."""
    if not word:
        return ""
    for value, label in game.attack_targets:
        if fold(word) in (value, fold(label), fold(label)[:3]):
            return value
    labels = ", ".join(label for _, label in game.attack_targets)
    raise ValidationError(f"An attack cannot be against “{word[:60]}”. Use one of {labels}.")


def one_attack(name: str, damage: str, against: str, game: Rulebook) -> dict[str, str]:
    return {"name": name or "Attack", "damage": kept_dice(damage), "against": _target(against, game)}


def _parts(cell: str) -> list[str]:
    if len(cell) > MAX_CELL:
        raise ValidationError(f"A cell of attacks can have up to {MAX_CELL} characters.")
    parts = []
    for part in BETWEEN.split(cell):
        parts += BETWEEN_DICE.split(part) if len(DICE.findall(part)) > 1 else [part]
    return [part.strip() for part in parts if part.strip()]


def _from_words(text: str, against: str, game: Rulebook) -> dict[str, str]:
    if game.attack_targets and (found := AGAINST.search(text)):
        against, text = found[1], AGAINST.sub("", text, count=1)
    if len(DICE.findall(text)) > 1:
        raise ValidationError(f"“{text}” has more than one set of dice. Put a semicolon between attacks.")
    damage = ""
    if found := DICE.search(text) or FLAT_DAMAGE.search(text):
        damage, text = found[found.lastindex or 0], text[: found.start()] + text[found.end() :]
    name = re.sub(r"\( ?(?:damage|dmg)? ?\)|\[ ?\]| (?:damage|dmg)$|(?<=\()[ ,]+|[ ,]+(?=\))", "", text)
    return one_attack(" ".join(name.split()).strip(" :,-–—"), damage, against, game)


def attacks_in(names: str, damages: str, against: str, game: Rulebook) -> list[dict[str, str]]:
    """Any number of attacks, with their damage in the same cell or in the next."""
    named, rolled = _parts(names), _parts(damages)
    if not rolled:
        return [_from_words(part, against, game) for part in named]
    if names.isdecimal():
        named = [f"Attack ×{names}" if len(rolled) == 1 and names != "1" else ""]
    if len(rolled) == 1:
        rolled *= len(named) or 1
    if len(named) <= 1:
        named = (named or [""]) * len(rolled)
    if len(named) != len(rolled):
        raise ValidationError(f"There are {len(named)} attacks, but damage for {len(rolled)}.")
    return [one_attack(name, damage, against, game) for name, damage in zip(named, rolled, strict=True)]
