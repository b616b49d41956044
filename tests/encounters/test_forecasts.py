"""The duels are solved from the rules as the books give them, with none of the forecast's code."""

from collections import Counter
from functools import cache
from itertools import product

import pytest

from characters.encounters import simulation
from characters.encounters.forecasts import forecast
from characters.initiative import ordering
from characters.training.ratings import AbilityList
from tests.encounters.support import encounter_of, in_library
from tests.support.raiders import RaiderTable


def odds(damages):
    return {damage: count / len(damages) for damage, count in Counter(damages).items()}


def solve(ours, theirs, vitality, foe_vitality):
    """The chance to win when striking first, and the mean number of rounds."""

    @cache
    def duel(left, foe_left):
        wins, rounds = 0, 1
        for (dealt, p), (taken, q) in product(ours.items(), theirs.items()):
            if dealt >= foe_left:
                wins += p * q
            elif taken < left and (dealt or taken):
                later = duel(left - taken, foe_left - dealt)
                wins, rounds = wins + p * q * later[0], rounds + p * q * later[1]
        moves_on = 1 - ours[0] * theirs[0]
        return wins / moves_on, rounds / moves_on

    return duel(vitality, foe_vitality)


def assert_agrees(result, wins, rounds):
    assert 0.2 < wins < 0.8
    assert result.fights == 3000
    # Three standard errors.
    assert result.wins == pytest.approx(wins, abs=0.028)
    assert result.falls == pytest.approx(1 - wins, abs=0.028)
    assert result.rounds == pytest.approx(rounds, rel=0.03)


def test_a_solar_blades_duel(table):
    table.give(table.kaylia, "Wrench", "Medium melee weapon")
    table.give(table.kaylia, "Jacket", "Light armour", worn=1)
    encounter = encounter_of(table, (in_library(table, "Bot", rank=3, armour=1, vitality="2d4+8"), 1, False))
    # Physique 13 and Agility 8 at Level 1, against 3 HD: Difficulty 2, and +2 to its attacks. Armour takes 1 off.
    ours = [(2 < d20 <= 13) * (d6 - 1 + 6 * (d20 == 13)) for d20, d6 in product(range(1, 21), range(1, 7))]
    theirs = [(d20 + 2 > 8) * (d4 - 1 + 4 * (d20 == 20)) for d20, d4 in product(range(1, 21), range(1, 5))]
    duels = [solve(odds(ours), odds(theirs), 14, a + b + 8) for a, b in product(range(1, 5), repeat=2)]
    wins, rounds = (sum(each) / len(duels) for each in zip(*duels, strict=True))
    result = forecast(table.campaign, encounter, [table.kaylia]).forecast
    assert_agrees(result, wins, rounds)


def test_a_lightraiders_duel(db):
    table = RaiderTable()
    ratings = AbilityList(table.campaign).ratings(table.tamsin)
    # Both deal 1d5, and no other weapon's damage is known.
    weapon = max(ratings[code].value for code in ("HTH", "SLING") if ratings[code].can_attack)
    shield = ratings["SF"].value
    encounter = encounter_of(table, (in_library(table, "Orc", rank=8, vitality="20", damage="1d6"), 1, False))
    throws = list(product(range(1, 11), range(1, 9)))
    ours = [(d10 + weapon > d8 + 8) * d5 for d10, d8 in throws for d5 in range(1, 6)]
    theirs = [(d8 + 8 > d10 + shield) * d6 for d10, d8 in throws for d6 in range(1, 7)]
    result = forecast(table.campaign, encounter, [table.tamsin]).forecast
    assert_agrees(result, *solve(odds(ours), odds(theirs), table.tamsin.vitality, 20))


def test_it_is_repeatable_and_follows_the_party_and_the_order(table):
    encounter = encounter_of(table, (in_library(table, "Rat", vitality="3"), 3, False))
    alone = forecast(table.campaign, encounter, [table.kaylia]).forecast
    simulation.simulate.cache_clear()
    assert forecast(table.campaign, encounter, [table.kaylia]).forecast == alone
    assert forecast(table.campaign, encounter, [table.kaylia, table.brakka]).forecast.wins > alone.wins
    ordering.choose(table.master, "opponents_first")
    assert forecast(table.campaign, encounter, [table.kaylia]).forecast.wins < alone.wins


def test_a_fight_that_nobody_can_win_is_cut_short_and_says_so(table):
    wall = in_library(table, "Wall", armour=99, damage="")
    outlook = forecast(table.campaign, encounter_of(table, (wall, 30, False)), [table.kaylia])
    assert outlook.forecast.fights * 31 * simulation.MAX_ROUNDS <= simulation.TURN_BUDGET
    assert str(outlook) == "Party wins under 1% · someone falls under 1% · no end in 100 rounds over 99%"
    assert outlook.assumptions.endswith("No damage dice: Wall.")


def test_it_says_what_it_leaves_out(table):
    encounter = encounter_of(table, (in_library(table, "Rat", vitality="3"), 1, False))
    assert (
        "no companions, conditions, shields, powers" in forecast(table.campaign, encounter, [table.kaylia]).assumptions
    )
