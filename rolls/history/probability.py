"""The arithmetic behind luck and the test of the dice."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import NormalDist

# Exact odds take time in the square of the rolls. From here on, the normal curve stands in.
MOST_EXACT = 500


def at_least(successes: int, chances: Mapping[float, int]) -> float:
    """How likely that many successes or more are, from rolls counted by their chance."""
    successes -= chances.get(1, 0)
    uncertain = Counter({chance: count for chance, count in chances.items() if 0 < chance < 1})
    if uncertain.total() > MOST_EXACT:
        mean = sum(chance * count for chance, count in uncertain.items())
        variance = sum(chance * (1 - chance) * count for chance, count in uncertain.items())
        return NormalDist().cdf((mean - successes + 0.5) / math.sqrt(variance))
    odds = [1.0]
    for chance in uncertain.elements():
        odds = [same * (1 - chance) + fewer * chance for same, fewer in zip([*odds, 0], [0, *odds], strict=True)]
    return sum(odds[max(0, successes) :])


def at_most(successes: int, chances: Mapping[float, int]) -> float:
    return max(0, 1 - at_least(successes + 1, chances))


def chi_square_tail(statistic: float, freedom: int) -> float:
    """The upper tail, by the finite series that whole degrees of freedom allow."""
    half = statistic / 2
    if half == 0:
        return 1
    powers = (freedom / 2 - step for step in range(1, freedom // 2 + 1))
    series = sum(math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return series + (math.erfc(math.sqrt(half)) if freedom % 2 else 0)


def evenness(seen: Sequence[int], expected: Sequence[float]) -> float:
    """Pearson's test: how often fair dice stray from the expected counts at least this far."""
    statistic = sum((count - due) ** 2 / due for count, due in zip(seen, expected, strict=True))
    return chi_square_tail(statistic, len(seen) - 1)
