"""Attribute Tests, Positive and Negative Dice, and opponents' rolls."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product

from characters.games.solar_blades.rules.archetypes import Attribute

D20 = range(1, 21)
PASSES = ("critical", "success")
_WORST_TO_BEST = ("fumble", "failure", "near_miss", "success", "critical")

THREATS = {
    "poison": Attribute.PHYSIQUE,
    "disease": Attribute.PHYSIQUE,
    "petrification": Attribute.PHYSIQUE,
    "an attack on the body": Attribute.PHYSIQUE,
    "a blast": Attribute.AGILITY,
    "a blade trap": Attribute.AGILITY,
    "something to dodge": Attribute.AGILITY,
    "an illusion": Attribute.INTELLECT,
    "disorientation": Attribute.INTELLECT,
    "a trick of the mind": Attribute.INTELLECT,
    "seduction": Attribute.WILLPOWER,
    "domination": Attribute.WILLPOWER,
    "loss of free will": Attribute.WILLPOWER,
}

Judge = Callable[[int, int, int], str]
"""From a face, a score and a Difficulty or bonus to an outcome."""


def outcome(face: int, score: int, difficulty: int) -> str:
    if face == 20:
        return "fumble"
    plain = unopposed_outcome(face, score, difficulty)
    return "critical" if plain == "success" and face == score else plain


def unopposed_outcome(face: int, score: int, difficulty: int) -> str:
    """An opponent acting on its own: an ordinary test, but with no critical or fumble."""
    if face > score:
        return "failure"
    return "near_miss" if face <= difficulty else "success"


def opposed_outcome(face: int, score: int, bonus: int) -> str:
    """An opponent acting against a character, whose Attribute is the score to beat."""
    if face in (1, 20):
        return "critical" if face == 20 else "fumble"
    return "success" if face + bonus > score else "failure"


def unopposed_score(hit_dice: int) -> int:
    return 10 + hit_dice


def powerful_opponent(hit_dice: int, level: int) -> int:
    return max(0, hit_dice - level)


def _merit(judge: Judge, face: int, score: int, difficulty: int) -> tuple[int, int]:
    result = judge(face, score, difficulty)
    rolls_high = judge is opposed_outcome or result != "failure"
    return _WORST_TO_BEST.index(result), face if rolls_high else -face


def counting_face(judge: Judge, faces: Sequence[int], score: int, difficulty: int, mode: str) -> int:
    """The face that counts unless someone switches: the best with a Positive Die, the worst with a Negative."""
    pick = min if mode == "negative" else max
    return pick(faces, key=lambda face: _merit(judge, face, score, difficulty))


def best_face(faces: Sequence[int], score: int, difficulty: int) -> int:
    return counting_face(outcome, faces, score, difficulty, "positive")


def worst_face(faces: Sequence[int], score: int, difficulty: int) -> int:
    return counting_face(outcome, faces, score, difficulty, "negative")


def net_mode(*modes: str) -> str:
    """A Positive and a Negative Die cancel, and several of one kind count as one."""
    kinds = set(modes) - {"plain"}
    return kinds.pop() if len(kinds) == 1 else "plain"


@lru_cache(maxsize=8192)
def chance(score: int, difficulty: int, mode: str = "plain", judge: Judge = outcome) -> Fraction:
    """Found by judging every possible throw, so that it cannot disagree with the rule."""
    throws = list(product(D20, repeat=1 if mode == "plain" else 2))
    faces = (counting_face(judge, throw, score, difficulty, mode) for throw in throws)
    return Fraction(sum(judge(face, score, difficulty) in PASSES for face in faces), len(throws))
