"""Making Lightraiders characters, and their WordRunes."""

from collections.abc import Collection, Mapping
from typing import Any

from campaign.acts import Act, service
from campaign.feed.models import Audience, Entry
from characters.games.lightraiders import rules
from characters.games.lightraiders.models import COLUMNS, Raider, WordRune
from characters.gear import services as holdings
from characters.ledger.corrections import LedgerFacts
from characters.ledger.writing import expect, record_edits, set_to
from characters.sheets import services as sheets
from characters.training.ratings import AbilityList
from characters.training.services import skills
from rolls.models import Roll

VITALITY = "PV"


class RecitalFacts(LedgerFacts, total=False):
    effect: str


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


@service
def recite(act: Act, rune: WordRune) -> Entry:
    rune = holdings.still_held(act, rune)
    edits = expect(rune, "used", 0, f"{rune} has been used today."), set_to(rune, used=1)
    text = f"Recited {rune}" + (f" ({rune.reference})" if rune.reference else "")
    return record_edits(act, text, *edits, kind="recital", audience=Audience.EVERYONE, data={"effect": rune.note})
