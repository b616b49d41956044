"""House rules in a pack. A game that has any says here how they travel."""

from typing import Any, Protocol

from campaign.acts import Act
from campaign.models import Campaign
from campaign.registry import Registry


class PackedRules(Protocol):
    def of(self, campaign: Campaign) -> dict[str, Any]:
        """As JSON. Empty if the campaign plays by the book."""

    def check(self, rules: Any) -> None:
        """Raises ValidationError."""

    def foresee(self, campaign: Campaign, rules: dict[str, Any]) -> dict[str, Any]:
        """The `lines` that say what would change, and a name and a sentence for each character `affected`."""

    def adopt(self, act: Act, rules: dict[str, Any]) -> None: ...


PACKED_RULES = Registry[PackedRules]("game with house rules")


def rules_to_pack(campaign: Campaign) -> dict[str, Any]:
    slug = campaign.game_slug
    return PACKED_RULES[slug].of(campaign) if slug in PACKED_RULES else {}
