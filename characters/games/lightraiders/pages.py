"""What the Lightraiders pages show beyond the sheet's own columns."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

from campaign.seats.models import Seat
from campaign.templatetags.starledger import as_json, percent, whole_percent
from characters.effects.names import sharing_names
from characters.games.lightraiders import rules
from characters.games.lightraiders.effect_odds import FIRST_DL, EffectOdds
from characters.games.lightraiders.grid import SuccessGrid
from characters.games.lightraiders.models import Raider, Settings, WordRune, unit_of
from characters.games.lightraiders.rules.effects import in_attack, in_check, in_defence
from characters.games.lightraiders.services.combat import BATTLE_ABILITY, SHIELD, sized_up
from characters.table import panels
from characters.training import pages as training
from rolls.forms import MAX_DIFFICULTY

# Stands in the page for a Battle Ability that the viewer does not know, and has no odds.
UNKNOWN_RANK = -1


def odds(grid: SuccessGrid, rating: int) -> dict[str, str]:
    """For a button that checks `rating`: its chance at the first DL, and a table of the known ones for the page."""
    # The house grid is flat from 5 above the rating, so its table can stop there.
    levels = range(min(MAX_DIFFICULTY + 1, rating + 5)) if grid.is_house else grid.rows.get(rating, {})
    chances = {dl: whole_percent(chance) for dl in levels if (chance := grid.chance(rating, dl)) is not None}
    beyond = rules.house_target(0, MAX_DIFFICULTY).number if grid.is_house else None
    table = as_json({"plain": chances, "beyond": beyond})
    return {"plain": percent(grid.chance(rating, FIRST_DL)), "table": table}


@lru_cache(maxsize=256)
def battle_odds(chance: Callable[[int, int], Fraction], rating: int) -> dict[str, str]:
    """The same for an attack or a defence, by Battle Ability. The table stops where the d10 cannot reach."""
    ranks = range(min(MAX_DIFFICULTY + 1, rating + rules.CHARACTER_DIE))
    chances = {UNKNOWN_RANK: None} | {rank: whole_percent(float(chance(rating, rank))) for rank in ranks}
    return {"plain": "", "table": as_json({"plain": chances})}


def scores(raider: Raider, settings: Settings) -> list[dict[str, Any]]:
    return [
        {"code": code, "name": name, "value": raider.scores[code]}
        | {"units": raider.units_of(code), "unit": unit_of(code), "rate": settings.rate_for(code)}
        for code, name in rules.CORE_SCORES.items()
    ]


def sheet(seat: Seat, raider: Raider) -> dict[str, Any]:
    grid = SuccessGrid(seat.campaign, with_secrets=seat.is_master, settings=raider.campaign.lightraiders)
    odds_of = cache(lambda rating: odds(grid, rating))
    groups = training.sheet(seat, raider, odds_of)
    assert groups
    shield, enemies = groups["ratings"][SHIELD], panels.targets_for(seat) if raider.has_targets else []
    known = sized_up(seat, enemies)
    effects, in_battle = EffectOdds(raider, enemies, grid), [*in_defence(SHIELD), BATTLE_ABILITY]

    def check(code: str, value: int, *, is_weapon: bool = False) -> dict[str, str]:
        return effects.button(odds_of(value), "check", value, in_check(code, is_weapon=is_weapon))

    for rating in groups["common"] + groups["optional"] + groups["armor"]:
        rating.odds = check(rating.code, rating.value)
    for weapon in groups["at_hand"]:
        tested = in_attack(weapon.code)
        weapon.odds = effects.button(battle_odds(rules.attack_chance, weapon.value), "attack", weapon.value, tested)
        in_battle += tested
    defence = battle_odds(rules.defence_chance, shield.value)
    return {
        "training": groups,
        "weapon_checks": [(each, check(each.code, each.value, is_weapon=True)) for each in groups["at_hand"]],
        "scores": [each | {"odds": check(each["code"], each["value"])} for each in scores(raider, grid.settings)],
        "shield": shield,
        "defence_odds": effects.button(defence, "defence", shield.value, in_defence(SHIELD)),
        "effects": effects,
        "battle_chips": effects.for_battle(in_battle),
        "runes": sharing_names(raider.held[WordRune]),
        "targets": [(each, each.rank if each in known else UNKNOWN_RANK) for each in enemies],
        "grid": grid,
        "first_dl": FIRST_DL,
    }


def progress(seat: Seat, raider: Raider) -> dict[str, Any]:
    groups = training.sheet(seat, raider, lambda _: {})
    assert groups
    learned = [each for each in groups["optional"] + groups["weapons"] if each.is_learned]
    return {
        "training": groups,
        "in_training": [each for each in learned if each.xp or each.value > each.skill.start],
        "scores": scores(raider, raider.campaign.lightraiders),
    }


def grid_table(rows: Mapping[int, Mapping[int, int]]) -> dict[str, Any]:
    levels = sorted({dl for row in rows.values() for dl in row})
    return {"levels": levels, "rows": [(rating, [rows[rating].get(dl) for dl in levels]) for rating in sorted(rows)]}
