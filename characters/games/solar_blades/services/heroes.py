"""Making and editing Solar Blades characters."""

from typing import Any

from campaign.acts import Act, service
from campaign.exceptions import Refused
from campaign.feed.models import Entry
from characters.games.solar_blades import rules
from characters.games.solar_blades.models import Hero, rules_of
from characters.games.solar_blades.operations import AtLeast, PayForLevel, SetProgress
from characters.games.solar_blades.rules.advancement import paid_after_move
from characters.games.solar_blades.rules.archetypes import OWN_CODES
from characters.ledger.corrections import LedgerFacts
from characters.ledger.writing import By, Edit, add_to, ask, fresh, record_edits, set_to
from characters.sheets import services as sheets
from rolls.models import Roll


@service
def roll_attributes(act: Act) -> Entry:
    labels = [each.label for each in rules.Attribute]
    return sheets.roll_scores(act, "New Attributes", labels, act.campaign.solar_blades.creation_dice)


def rolled_attributes(scores: Roll) -> dict[str, int]:
    return {each.value: total for each, (_, total, _) in zip(rules.Attribute, scores.detail["scores"], strict=True)}


@service
def create(
    act: Act, *, vitality: int, level: int = 1, progress: int = 0, scores: Roll | None = None, **values: Any
) -> Entry:
    """A character from an earlier campaign comes in with its `level` and `progress` as the opening entry."""
    values |= rolled_attributes(scores) if scores else {}
    house = rules_of(act.campaign)
    _require_offered(house, values["archetype"])
    paid = rules.adventures_in_all(level, house)
    standing = {
        "level": level,
        "adventures": paid + progress,
        "paid_beyond_book": paid - rules.adventures_in_all(level),
    }
    return sheets.open_sheet(act, Hero(), values | standing | {"max_vitality": vitality, "vitality": vitality}, scores)


def _require_offered(house: rules.HouseRules, archetype: str) -> None:
    if house.archetype(archetype) is None:
        raise Refused("That Archetype has been removed. Pick another.")


def paying_for(hero: Hero, level: int) -> list[Edit]:
    """The edits to put before a change of Level. A campaign that never had house rules needs none."""
    if hero.stored_rules is None and not hero.paid_beyond_book:
        return []
    return [ask(hero, PayForLevel(int(level), isinstance(level, By)), "paid_beyond_book")]


def edit(act: Act, hero: Hero, values: dict[str, Any], text: str) -> Entry:
    progress, edits = values.pop("progress", None), []
    if "archetype" in values:
        _require_offered(hero.house, values["archetype"])
        # Another Archetype's own abilities are counted in the same places.
        values |= {f"{code}_used": 0 for code in OWN_CODES if getattr(hero, f"{code}_used")}
    payment = paying_for(hero, values["level"]) if "level" in values else []
    if "level" in values or progress is not None:
        act.require_master()
        level = values.get("level", By(0))
        level += hero.level if isinstance(level, By) else 0
        require_levels_kept(hero, level)
        edits = [_adventures_for(hero, level, progress)]
    return record_edits(act, text, *payment, set_to(hero, **values), *edits)


def _adventures_for(hero: Hero, level: int, progress: int | None) -> Edit:
    """With only the Level typed, the adventures survived stay: they count towards it, and then towards the next."""
    needed = paid_after_move(hero.paid, hero.level, level, hero.house)
    if isinstance(progress, By) and level == hero.level:
        return add_to(hero, adventures=progress)
    if progress is not None:
        return ask(hero, SetProgress(), "adventures", progress + (hero.progress if isinstance(progress, By) else 0))
    if level < hero.level:
        # What only the higher Level accounted for goes with it.
        played = hero.changes.filter(adventure__isnull=False, undone=False).count()
        return set_to(hero, adventures=min(hero.adventures, max(played, needed + max(0, hero.progress))))
    return ask(hero, AtLeast(), "adventures", needed)


@service
def add_credit_points(act: Act, hero: Hero, amount: int, reason: str = "") -> Entry:
    hero = fresh(act, hero)
    if -amount > hero.credit_points:
        raise Refused(f"{hero} has only {hero.credit_points} Credit Points.")
    text = f"{'Gained' if amount > 0 else 'Spent'} {abs(amount)} Credit Points"
    facts = LedgerFacts(loot=amount > 0, gained=sheets.with_reason(f"{amount} Credit Points", reason))
    return record_edits(act, sheets.with_reason(text, reason), add_to(hero, credit_points=amount), data=facts)


def require_levels_kept(hero: Hero, level: int) -> None:
    if taken := hero.level_ups.filter(undone=False, level__gt=level).order_by("level").last():
        raise Refused(f"{hero} has rolled for Level {taken.level}. Undo that level-up first.")
