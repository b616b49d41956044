"""Brings conditions into a roll, and keeps on it what they did."""

from collections.abc import Sequence
from typing import TypedDict

from campaign.models import Figure
from characters.effects.lookup import EffectFact, bearing_on, facts_of, kept
from characters.effects.rules import Effect
from characters.games.lightraiders.rules.effects import changed_terms
from rolls.dice_source import Throw
from rolls.models import Roll, Terms


class Affected(TypedDict):
    effects: list[EffectFact]
    score: int
    """Without them."""
    added: int
    """To the DL or the Battle Ability, which made it `difficulty`."""
    difficulty: int


class AffectedFacts(TypedDict, total=False):
    affected: Affected


def affect(roll: Roll, throw: Throw, ours: Sequence[Effect], theirs: Sequence[Effect] = ()) -> None:
    """`roll` comes with its terms as they are without conditions. `theirs` change the enemy's side of it."""
    if not (ours or theirs):
        return
    score, unaided = roll.score or 0, roll.difficulty or 0
    roll.score, difficulty = changed_terms(score, unaided, kept(ours, throw.left_out), kept(theirs, throw.left_out))
    roll.difficulty = difficulty
    effects = facts_of([*ours, *theirs], throw.left_out)
    roll.detail["affected"] = Affected(effects=effects, score=score, added=difficulty - unaided, difficulty=difficulty)


def on_each_side(
    attacker: Figure | None, attack: Sequence[str], defender: Figure | None, defence: Sequence[str]
) -> tuple[list[Effect], list[Effect]]:
    """What changes the attack, and what the defence. One that could be either counts once, for the attack."""
    attacking = bearing_on([attacker], [defender], attack)
    return attacking, [each for each in bearing_on([defender], [], defence) if each not in attacking]


def unaffected(terms: Terms) -> int:
    """The DL or Battle Ability without the conditions of its time, which a repeat must not count twice."""
    return max(0, (terms.difficulty or 0) - terms.detail.get("affected", {}).get("added", 0))
