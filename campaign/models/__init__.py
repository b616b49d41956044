"""What every feature builds on. A feature's own models are in its folder."""

from campaign.models.adventures import Adventure, GameSession
from campaign.models.base import Keyed
from campaign.models.campaigns import Campaign, Figure

__all__ = ["Adventure", "Campaign", "Figure", "GameSession", "Keyed"]
