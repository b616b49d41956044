from django.urls import reverse

from campaign.models import Campaign, Figure
from characters.figure_kinds import FigureKind
from characters.gear.models import Stash


class StashKind(FigureKind):
    role = "stash"
    model = Stash
    position = 90
    belongs_to_party = carries = True

    def sheet_model(self, campaign: Campaign) -> None:
        return None

    def gear_address(self, campaign: Campaign, figure: Figure) -> str:
        return reverse("stash", args=[campaign.key])
