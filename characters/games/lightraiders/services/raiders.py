"""Making Lightraiders characters, and their WordRunes."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from campaign.acts import Act, service
from campaign.errors import Refused
from campaign.models import Audience, Campaign, Entry
from characters.games.lightraiders import rules
from characters.games.lightraiders.models import COLUMNS, Raider, WordRune
from characters.ledger.writing import record, set_to
from characters.services import holdings, sheets
from characters.training.ratings import AbilityList, skills_of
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
    entry = record(act, text, set_to(raider, **values))
    skills.scores_changed(act, raider, entry)
    return entry


def vitality_for(raider: Raider, ratings: Mapping[str, int]) -> dict[str, int]:
    """Wounds stay as they are when the maximum moves, and a move neither fells nor revives anyone."""
    maximum = max_vitality(ratings)
    vitality = raider.vitality and max(1, raider.vitality + maximum - raider.max_vitality)
    return {"max_vitality": maximum, "vitality": vitality}


def audit(campaign: Campaign) -> Iterator[str]:
    abilities, raiders = AbilityList(campaign), list(Raider.objects.filter(campaign=campaign))
    known = skills_of(raiders)
    for raider in raiders:
        if raider.max_vitality != (derived := max_vitality(abilities.values(raider.scores, known[raider.pk]))):
            yield f"{raider}: Physical Vitality is {raider.max_vitality} on the sheet and {derived} by its formula"


@service
def recite(act: Act, rune: WordRune) -> Entry:
    rune = holdings.still_held(act, rune)
    if rune.used:
        raise Refused(f"{rune} has been used today.")
    text = f"Recited {rune}" + (f" ({rune.reference})" if rune.reference else "")
    return record(
        act, text, set_to(rune, used=1), kind="recital", audience=Audience.EVERYONE, data={"effect": rune.note}
    )


def ready_runes(act: Act, about: Entry) -> None:
    for rune in WordRune.objects.filter(figure__campaign=act.campaign, held=1, used=1):
        fields = {"about": about, "quiet": True, "audience": Audience.SHEET, "data": {"summary_only": True}}
        record(act, f"{rune} is ready again", set_to(rune, used=0), kind="reset", **fields)
