from campaign.models.accounts import OneUseLink, User, WrongGuess
from campaign.models.base import Keyed
from campaign.models.campaigns import Campaign, Connection, Figure, Seat, SeatClaim
from campaign.models.entries import Audience, Entry
from campaign.models.play import Adventure, GameSession

__all__ = [
    "Adventure",
    "Audience",
    "Campaign",
    "Connection",
    "Entry",
    "Figure",
    "GameSession",
    "Keyed",
    "OneUseLink",
    "Seat",
    "SeatClaim",
    "User",
    "WrongGuess",
]
