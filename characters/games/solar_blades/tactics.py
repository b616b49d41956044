from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from campaign.models import Campaign
from characters.combat.tactics import Matchup, Speed, Strike, Tactics, share_of
from characters.games.solar_blades.models import Hero
from characters.games.solar_blades.rules import d20
from characters.games.solar_blades.rules.sheet import UNARMED, WEAPON_ATTRIBUTES, agility_in_armour
from characters.games.solar_blades.services.attribute_tests import damage_of
from characters.gear.models import Item
from characters.training.ratings import ratings_of


@lru_cache(maxsize=4096)
def _chances(judge: d20.Judge, score: int, modifier: int) -> tuple[Fraction, Fraction]:
    critical = share_of(d20.D20, lambda face: judge(face, score, modifier) == "critical")
    return d20.chance(score, modifier, "plain", judge), critical


def _strike(judge: d20.Judge, score: int, modifier: int, damage: str, armour: int) -> Strike:
    hit, critical = _chances(judge, score, modifier)
    return Strike(hit, damage, armour, critical)


def _row(hero: Hero, items: list[Item], trained: list[tuple[int, str]], foes: Sequence[Any]) -> list[Matchup]:
    armour = hero.armour_among(items)
    scores = hero.scores | {"agility": agility_in_armour(hero.agility, armour)}
    arms = [*((item.wielded, item.damage) for item in items if item.wielded in WEAPON_ATTRIBUTES), ("melee", UNARMED)]
    weapons = [(scores[WEAPON_ATTRIBUTES[how]], damage_of(hero, how, damage)) for how, damage in dict.fromkeys(arms)]
    row = []
    for foe in foes:
        edge = d20.powerful_opponent(foe.rank, hero.level)
        ours = [_strike(d20.outcome, score, edge, damage, foe.armour) for score, damage in weapons + trained]
        theirs = [
            _strike(d20.opposed_outcome, scores[each.get("against") or "agility"], edge, each["damage"], armour)
            for each in foe.attacks
        ]
        row.append(Matchup(ours, theirs))
    return row


class SolarTactics(Tactics):
    order_ruling = "A character's score is Agility, and an opponent's is 10 + HD. A roll adds a d20."
    left_out = "shields, powers, limited abilities"

    def character_speed(self, sheet: Hero) -> Speed:
        return Speed(sheet.agility, 20)

    def foe_speed(self, foe: Any) -> Speed:
        return Speed(d20.unopposed_score(foe.rank), 20)

    def matchups(self, campaign: Campaign, party: Sequence[Hero], foes: Sequence[Any]) -> list[list[Matchup]]:
        items = defaultdict(list)
        for item in Item.objects.filter(figure__in=[hero.pk for hero in party], held=1):
            items[item.figure_id].append(item)
        ratings = ratings_of(campaign, party)
        trained = {
            pk: [(each.value, each.damage) for each in own.values() if each.can_attack] for pk, own in ratings.items()
        }
        return [_row(hero, items[hero.pk], trained.get(hero.pk, []), foes) for hero in party]
