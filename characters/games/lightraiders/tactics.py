from collections.abc import Sequence
from functools import cache
from typing import Any

from campaign.models import Campaign
from characters.combat.tactics import Matchup, Speed, Strike, Tactics
from characters.games.lightraiders import rules
from characters.games.lightraiders.models import Raider
from characters.games.lightraiders.services.combat import SHIELD
from characters.training.ratings import Ratings, ratings_of


class RaiderTactics(Tactics):
    order_ruling = (
        "A character's score is Agility, and an enemy's is Battle Ability. "
        "A roll adds a d10 for a character and a d8 for an enemy, as in an attack."
    )
    left_out = "WordRunes, weapons of unknown damage"

    def character_speed(self, sheet: Raider) -> Speed:
        return Speed(sheet.agility, rules.CHARACTER_DIE)

    def foe_speed(self, foe: Any) -> Speed:
        return Speed(foe.rank, rules.ENEMY_DIE)

    def matchups(self, campaign: Campaign, party: Sequence[Raider], foes: Sequence[Any]) -> list[list[Matchup]]:
        hits, holds = cache(rules.attack_chance), cache(rules.defence_chance)

        def matchup(own: Ratings, foe: Any) -> Matchup:
            weapons = [each for each in own.values() if each.can_attack]
            return Matchup(
                [Strike(hits(each.value, foe.rank), each.damage, foe.armour) for each in weapons],
                [Strike(1 - holds(own[SHIELD].value, foe.rank), each["damage"]) for each in foe.attacks],
            )

        ratings = ratings_of(campaign, party)
        return [[matchup(ratings[raider.pk], foe) for foe in foes] for raider in party]
