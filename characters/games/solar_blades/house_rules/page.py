"""What the Rules page shows of a table's rules."""

from typing import Any

from characters.games.solar_blades import rules
from characters.games.solar_blades.house_rules.wording import LABELS, shown
from characters.games.solar_blades.rules.archetypes import BOOK_ARCHETYPES, IN_THE_BOOK, KNOWN_ABILITIES
from characters.games.solar_blades.rules.house import BOOK, LEVEL_TABLE, PLAIN_PARTS, HouseRules

USUALLY = {"highest_score": "book"}


def described(house: HouseRules) -> dict[str, Any]:
    changed, last = house.parts_unlike(BOOK), max(10, len(house.level_steps) + 1)
    return {
        "is_changed": bool(changed),
        "levels_changed": any(part in changed for part in LEVEL_TABLE),
        "levels": [(level, rules.adventures_to_reach(level, house)) for level in range(2, last + 1)],
        "later_step": house.later_step,
        "rulings": [
            (LABELS[part], shown(house, part), "table" if part in changed else USUALLY.get(part, "ruling")) for part in PLAIN_PARTS if part not in LEVEL_TABLE
        ],
        "archetypes": [
            {
                "code": code,
                "rule": each,
                "changed": code in house.own_archetypes,
                "abilities": [(own, own != KNOWN_ABILITIES.get(own.code)) for own in each.abilities],
                "missing": max(0, IN_THE_BOOK - len(each.abilities)) if code in BOOK_ARCHETYPES else 0,
            }
            for code, each in house.archetypes.items()
        ],
    }
