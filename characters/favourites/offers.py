"""What a sheet offers to pin in any game, and which of it is pinned."""

from collections.abc import Iterable, Mapping
from typing import Any

from campaign.seats.models import Seat
from characters.gear.models import Counter, SavedRoll
from characters.lookups import sheet_for
from characters.rulebook import Favourite, rulebook
from characters.training.ratings import Rating


def rating_favourites(sheet: Any, group: str, ratings: Iterable[Rating], view: str) -> list[Favourite]:
    return [
        Favourite(
            f"rating-{each.code}",
            group,
            each.name,
            str(each.value),
            view,
            (sheet,),
            {"code": each.code},
            odds=each.odds,
            is_attack=each.is_weapon,
            is_check=not each.is_weapon,
        )
        for each in ratings
    ]


def _gear(sheet: Any) -> list[Favourite]:
    rolls = [
        Favourite(each, "Saved rolls", each.name, each.notation, "roll_saved", (each,))
        for each in sheet.held[SavedRoll]
    ]
    one_less = {"stat": "value", "by": -1}
    return rolls + [
        Favourite(
            each,
            "Counters",
            each.name,
            f"Use 1 of {each.value}",
            "step_holding",
            (each,),
            one_less,
            spent=not each.value,
        )
        for each in sheet.held[Counter]
    ]


def _pinned_names(sheet: Any) -> list[str]:
    return sheet.pinned.names if hasattr(sheet, "pinned") else []


def has_pins(sheet: Any) -> bool:
    return bool(_pinned_names(sheet)) or any(row.is_pinned for rows in sheet.held.values() for row in rows)


def offers(sheet: Any, shown: Mapping[str, Any]) -> list[tuple[Favourite, bool]]:
    """Each with whether it is pinned."""
    names = _pinned_names(sheet)
    return [
        (each, each.subject in names if isinstance(each.subject, str) else getattr(each.subject, "is_pinned", False))
        for each in rulebook(sheet.campaign).favourites(sheet, shown) + _gear(sheet)
    ]


def read_offers(seat: Seat, key: str) -> tuple[Any, list[tuple[Favourite, bool]]]:
    """A sheet as it stands now, and its offers."""
    game = rulebook(seat.campaign)
    sheet = sheet_for(seat, key, game.page_sheets)
    return sheet, offers(sheet, game.page_context("sheet", seat, sheet))
