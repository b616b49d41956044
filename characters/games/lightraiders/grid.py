"""A campaign's Success Grid: the house one, or whatever is known of the book's."""

from functools import cached_property

from campaign.models import Campaign
from characters.games.lightraiders import rules
from characters.games.lightraiders.models import GridCell, Settings

Place = tuple[int, int]
"""A rating and a DL."""


class SuccessGrid:
    def __init__(self, campaign: Campaign, *, with_secrets: bool, settings: Settings | None = None) -> None:
        self.campaign, self.with_secrets = campaign, with_secrets
        self.settings = settings or Settings.objects.get(campaign=campaign)
        self.is_house = self.settings.house_grid
        self.sides = rules.CHECK_DIE if self.is_house else self.settings.check_die

    @cached_property
    def rows(self) -> dict[int, dict[int, int]]:
        """The book's numbers, by rating and then DL."""
        cells = GridCell.objects.filter(campaign=self.campaign, sides=self.settings.check_die)
        known = cells if self.with_secrets else cells.filter(secret=False)
        rows: dict[int, dict[int, int]] = {}
        for rating, dl, number in known.values_list("rating", "dl", "number"):
            rows.setdefault(rating, {})[dl] = number
        return rows

    def target(self, rating: int, dl: int) -> rules.Target | None:
        if self.is_house:
            return rules.house_target(rating, dl)
        number = self.rows.get(rating, {}).get(dl)
        if number is None or not self.settings.direction:
            return None
        return rules.Target(number, rules.Direction(self.settings.direction), self.sides)

    def chance(self, rating: int, dl: int) -> float | None:
        target = self.target(rating, dl)
        return float(target.chance) if target else None
