"""Plays a fight many times over. It is pure, and its seed is fixed, so the same fight gets the same answer.

The work is bounded whatever is asked: by `DICE_BUDGET` before the fights, and by `TURN_BUDGET` in them.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from characters.combat.tactics import Speed, Strike
from rolls import dice

SEED = 1
FIGHTS = 3000
MAX_ROUNDS = 100
TURN_BUDGET = 600_000
DICE_BUDGET = 60_000
# What reading the notation costs, in dice thrown.
READING_COST = 12
# Most dice have a number of outcomes that divides these.
SAMPLE_SIZES = (720, 240, 120, 60, 24, 12, 4, 1)


@dataclass(frozen=True)
class Fighter:
    vitality: str
    """A number, or dice."""
    speed: Speed
    kind: int
    """Which of the other side's `strikes` is aimed at it."""
    strikes: tuple[Strike | None, ...]


@dataclass(frozen=True)
class Forecast:
    fights: int
    wins: float
    falls: float
    """The share of fights in which a character falls."""
    rounds: float
    unfinished: float


def _evenly(part: int, parts: int, random: Random) -> Callable[[int], int]:
    """Draws from one of `parts` equal shares of all throws. Together they give small dice their exact odds."""
    point, width = (part + random.random()) / parts, 1 / parts

    def draw(sides: int) -> int:
        nonlocal point, width
        if width >= 1:
            point = random.random()
        face, point = divmod(point * sides, 1)
        width = min(1, width * sides)
        return min(sides, int(face) + 1)

    return draw


def _totals(text: str, budget: int, random: Random) -> list[int]:
    if text.isdecimal():
        return [int(text)]
    cost = READING_COST + len(dice.roll(text, lambda sides: random.randint(1, sides)).dice)
    size = next((each for each in SAMPLE_SIZES if each * cost <= budget), 1)
    return [dice.roll(text, _evenly(part, size, random)).total for part in range(size)]


def _samples(texts: Collection[str], random: Random) -> dict[str, list[int]]:
    share = DICE_BUDGET // max(1, sum(not text.isdecimal() for text in texts))
    return {text: _totals(text, share, random) for text in sorted(texts)}


Blow = tuple[float, float, list[int], int, int]


def _blows(fighters: Sequence[Fighter], samples: dict[str, list[int]]) -> list[list[Blow]]:
    """Each strike as plain numbers: its chances, its damage rolls, what a critical adds, and the armour."""
    maximum = lru_cache(maxsize=None)(dice.maximum)

    def blow(strike: Strike | None) -> Blow:
        if strike is None:
            return 0, 0, [], 0, 0
        return float(strike.hit), float(strike.critical), samples[strike.damage], maximum(strike.damage), strike.armour

    return [[blow(strike) for strike in each.strikes] for each in fighters]


class _Battle:
    """Fighters are known by their place in one list, which has the party first."""

    def __init__(self, party: Sequence[Fighter], foes: Sequence[Fighter]) -> None:
        fighters, random = [*party, *foes], Random(SEED)
        damage = {strike.damage for each in fighters for strike in each.strikes if strike}
        samples = _samples(damage | {each.vitality for each in fighters}, random)
        self.random, self.party_size, self.blows = random.random, len(party), _blows(fighters, samples)
        self.vitalities = [[max(1, total) for total in samples[each.vitality]] for each in fighters]
        self.kinds = [each.kind for each in fighters]
        self.speeds = [(each.speed.score, each.speed.die) for each in fighters]
        self.turns = 0

    def play(self) -> tuple[bool | None, bool, int]:
        """Whether the party won (None if nobody did), whether a character fell, and the rounds taken."""
        random, size, blows, kinds = self.random, self.party_size, self.blows, self.kinds
        left = [totals[int(random() * len(totals))] for totals in self.vitalities]
        totals = [-score - (int(random() * die) + 1 if die else 0) for score, die in self.speeds]
        order = sorted(range(len(left)), key=totals.__getitem__)
        standing, next_foe = list(range(size)), size
        self.turns += len(order)
        for number in range(1, MAX_ROUNDS + 1):
            order = [each for each in order if left[each] > 0]
            self.turns += len(order) + 1
            for actor in order:
                if left[actor] <= 0:
                    continue
                target = next_foe if actor < size else standing[int(random() * len(standing))]
                hit, critical, rolls, extra, armour = blows[actor][kinds[target]]
                if (throw := random()) >= hit:
                    continue
                damage = rolls[int(random() * len(rolls))] + (extra if throw < critical else 0) - armour
                if damage > 0:
                    left[target] -= damage
                if left[target] > 0:
                    continue
                if actor < size:
                    next_foe += 1
                else:
                    standing.remove(target)
                if next_foe == len(left) or not standing:
                    return bool(standing), len(standing) < size, number
        return None, len(standing) < size, MAX_ROUNDS


@lru_cache(maxsize=64)
def simulate(party: tuple[Fighter, ...], foes: tuple[Fighter, ...]) -> Forecast:
    """The party fells one opponent after another, and each opponent picks its target at random."""
    battle, results = _Battle(party, foes), list[tuple[bool | None, bool, int]]()
    while len(results) < FIGHTS and battle.turns < TURN_BUDGET:
        results.append(battle.play())
    count = len(results)
    verdicts, falls, rounds = zip(*results, strict=True)
    return Forecast(
        count, verdicts.count(True) / count, sum(falls) / count, sum(rounds) / count, verdicts.count(None) / count
    )
