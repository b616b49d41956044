"""How a game lets a companion roll. Neither book says, so each game lists its rulings on the Rules page."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from campaign.acts import Act
from campaign.feed.models import Entry
from characters.combat.models import Attack, Opponent
from characters.companions.models import Companion, CompanionAttack
from rolls.dice_source import Throw
from rolls.models import Mode


@dataclass(frozen=True)
class Terms:
    difficulty: int = 0
    mode: str = Mode.PLAIN


class CompanionRulings:
    """The services have checked that whoever acts may, and that the companion and its target are in play."""

    roller: str
    """The template of its buttons. It gets the companion as `who`, and what `odds` gives as `odds`."""

    def odds(self, companion: Companion, shown: Mapping[str, Any]) -> dict[str, Any]:
        """`shown` has the `page_context` of its owner's sheet, so this needs no query."""
        raise NotImplementedError

    def test(self, act: Act, companion: Companion, terms: Terms, throw: Throw) -> Entry:
        raise NotImplementedError

    def attack(
        self, act: Act, companion: Companion, attack: CompanionAttack, foe: Opponent | None, terms: Terms, throw: Throw
    ) -> Entry:
        raise NotImplementedError

    def attacked(self, act: Act, attack: Attack, companion: Companion, mode: str, throw: Throw) -> Entry:
        raise NotImplementedError
