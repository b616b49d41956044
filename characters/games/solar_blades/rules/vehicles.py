"""Vehicles and starships."""

from characters.effects.rules import Side

SCALES = ("Personal", "Vehicle", "Starship", "Space Station")
PERSONAL, STARSHIP = 0, 2
# An armour's index is what it takes off damage.
ARMOURS = ("none", "light", "medium", "heavy")
MANEUVERABILITY_CAPS = {"light": 16, "medium": 13, "heavy": 10}
TORPEDO_DAMAGE = "5d6"
# By the d6 of a critical hit. What 5 and 6 do is not known.
FAULTS = {1: "comms_out", 2: "discharge", 3: "fire", 4: "leak"}
REPAIRABLE = (FAULTS[1], FAULTS[2])


def capped_maneuverability(maneuverability: int, armour: str) -> int:
    if armour not in ARMOURS:
        raise ValueError(f"A ship's armour is one of {', '.join(ARMOURS)}, not {armour!r}.")
    return min(maneuverability, MANEUVERABILITY_CAPS.get(armour, maneuverability))


def piloting_score(agility: int, maneuverability: int, armour: str) -> int:
    return min(agility, capped_maneuverability(maneuverability, armour))


def reduction(armour: int, shields: int, electromagnetic: bool = False) -> int:
    return shields if electromagnetic else armour + shields


def scale_factor(scales_larger: int) -> int:
    return 2 ** max(0, scales_larger)


def vehicle_damage(damage: int, reduction: int, scales_larger: int) -> int:
    """The Hull lost. `scales_larger` is the target's Scale less the attacker's."""
    return max(0, damage - reduction * scale_factor(scales_larger))


def is_easy_to_hit(scales_larger: int) -> bool:
    """Whether attacking it gives a Positive Die."""
    return scales_larger >= 2


def hindered_by_evading(outcome: str) -> Side:
    """Whose attacks are harder: those against the ship, its own, or both."""
    if outcome in ("critical", "success"):
        return Side.AGAINST
    return Side.BOTH if outcome == "near_miss" else Side.OWN


def ramming_damage(hull: int) -> int:
    return hull // 2


def hull_restored(amount: int, level: int, is_smart: bool) -> int:
    return amount + level if is_smart else amount
