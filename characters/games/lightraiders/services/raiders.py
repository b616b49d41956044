"""Making Lightraiders characters."""

from collections.abc import Collection, Mapping
from typing import Any

from campaign.acts import Act, service
from campaign.feed.models import Entry
from characters.games.lightraiders import rules
from characters.games.lightraiders.models import COLUMNS, Raider
from characters.ledger.writing import record_edits, set_to
from characters.sheets import services as sheets
from characters.training.ratings import AbilityList
from characters.training.services import skills
from rolls.models import Roll

VITALITY = "PV"


@service
def roll_scores(act: Act) -> Entry:
    return sheets.roll_scores(act, "New strengths", list(rules.ROLLED_SCORES.values()), f"d{rules.SCORE_DIE}")


def rolled_scores(roll: Roll) -> dict[str, int]:
    return {code: total for code, (_, total, _) in zip(rules.ROLLED_SCORES, roll.detail["scores"], strict=True)}


def max_vitality(ratings: Mapping[str, int]) -> int:
    return max(1, ratings[VITALITY])


@service
def create(
    act: Act, name: str, scores: Mapping[str, int], originals: Collection[str] = (), rolled: Roll | None = None
) -> Entry:
    scores = {"SS": 1, **scores, **(rolled_scores(rolled) if rolled else {})}
    vitality = max_vitality(AbilityList(act.campaign).values(scores, {}))
    values = {column: scores[code] for code, column in COLUMNS.items()}
    raider = Raider()
    entry = sheets.open_sheet(
        act, raider, values | {"name": name, "max_vitality": vitality, "vitality": vitality}, rolled
    )
    skills.choose_originals(act, raider, originals, quiet=True)
    return entry


def edit(act: Act, raider: Raider, values: dict[str, Any], text: str) -> Entry:
    entry = record_edits(act, text, set_to(raider, **values))
    skills.scores_changed(act, raider, entry)
    return entry
