"""The core scores, from which every other rating is derived."""

from rolls.dice import Draw

SCORE_DIE = 10

STRENGTHS = {
    "LO": "Love",
    "JO": "Joy",
    "PE": "Peace",
    "PA": "Patience",
    "KI": "Kindness",
    "GO": "Goodness",
    "FA": "Faithfulness",
    "GE": "Gentleness",
    "SC": "Self-Control",
}
PHYSICAL_SCORES = {"ST": "Strength", "AG": "Agility"}
ROLLED_SCORES = STRENGTHS | PHYSICAL_SCORES
CORE_SCORES = ROLLED_SCORES | {"SS": "Sword of the Spirit"}


def starting_scores(draw: Draw) -> dict[str, int]:
    return {code: draw(SCORE_DIE) for code in ROLLED_SCORES} | {"SS": 1}


def grow(score: int, units: int, earned: int, units_per_point: int | None) -> tuple[int, int]:
    """A score and its unspent Maturity Units (or XP) after earning more.

    We do not know the book's rate, so units only add up until the Adventure Master enters it.
    A loss is earned below zero. It is owed until there is a rate, and then costs points, down to a score of 1.
    """
    if units_per_point is None:
        return score, units + earned
    points, left_over = divmod(units + earned, units_per_point)
    return (score + points, left_over) if score + points >= 1 else (1, 0)
