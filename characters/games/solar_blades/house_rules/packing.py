from typing import Any

from campaign.acts import Act
from campaign.models import Campaign
from characters.games.solar_blades.house_rules import services
from characters.games.solar_blades.house_rules.storing import from_json, validate_rules
from characters.games.solar_blades.models import TableRules
from characters.games.solar_blades.rules.house import BOOK, LEVEL_TABLE


def _taking(rules: dict[str, Any]) -> services.Revision:
    """Takes only the parts in which the pack differs from the book. The Level table's two parts come together."""
    packed = from_json(rules)
    parts = packed.parts_unlike(BOOK)
    if set(parts) & set(LEVEL_TABLE):
        parts += LEVEL_TABLE
    return lambda house: packed.parts(parts)


class SolarRules:
    def of(self, campaign: Campaign) -> dict[str, Any]:
        return TableRules.stored_for(campaign.pk) or {}

    def check(self, rules: Any) -> None:
        validate_rules(rules)

    def foresee(self, campaign: Campaign, rules: dict[str, Any]) -> dict[str, Any]:
        return services.foresee(campaign, _taking(rules))

    def adopt(self, act: Act, rules: dict[str, Any]) -> None:
        services.change(act, _taking(rules))
