"""Making and editing Solar Blades characters."""

from typing import Any

from campaign.acts import Act, service
from campaign.errors import Refused
from campaign.models import Entry
from characters.games.solar_blades import rules
from characters.games.solar_blades.models import Hero
from characters.ledger.writing import add_to, fresh, record, set_to
from characters.services import sheets
from rolls.models import Roll


@service
def roll_attributes(act: Act) -> Entry:
    labels = [each.label for each in rules.Attribute]
    return sheets.roll_scores(act, "New Attributes", labels, act.campaign.solar_blades.creation_dice)


def rolled_attributes(scores: Roll) -> dict[str, int]:
    return {label.lower(): total for label, total, _ in scores.detail["scores"]}


@service
def create(
    act: Act, *, vitality: int, level: int = 1, progress: int = 0, scores: Roll | None = None, **values: Any
) -> Entry:
    """A character from an earlier campaign comes in with its `level` and `progress` as the opening entry."""
    values |= rolled_attributes(scores) if scores else {}
    standing = {"level": level, "adventures": rules.adventures_in_all(level) + progress}
    return sheets.open_sheet(act, Hero(), values | standing | {"max_vitality": vitality, "vitality": vitality}, scores)


def edit(act: Act, hero: Hero, values: dict[str, Any], text: str) -> Entry:
    if values.keys() & {"level", "progress"}:
        act.require_master()
        level = values.get("level", hero.level)
        require_levels_kept(hero, level)
        values["adventures"] = rules.adventures_in_all(level) + values.pop("progress", hero.progress)
    return record(act, text, set_to(hero, **values))


@service
def add_credit_points(act: Act, hero: Hero, amount: int, reason: str = "") -> Entry:
    hero = fresh(act, hero)
    if -amount > hero.credit_points:
        raise Refused(f"{hero} has only {hero.credit_points} Credit Points.")
    text = f"{'Gained' if amount > 0 else 'Spent'} {abs(amount)} Credit Points"
    return record(act, sheets.with_reason(text, reason), add_to(hero, credit_points=amount), data={"loot": amount > 0})


def require_levels_kept(hero: Hero, level: int) -> None:
    if taken := hero.level_ups.filter(undone=False, level__gt=level).order_by("level").last():
        raise Refused(f"{hero} has rolled for Level {taken.level}. Undo that level-up first.")
