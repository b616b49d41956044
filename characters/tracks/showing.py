"""Who sees which tracks."""

from campaign.feed.models import Audience
from campaign.models import Campaign, GameSession
from campaign.seats.models import Seat
from characters.tracks.models import Board, Track
from characters.tracks.services import KIND


def _board(campaign: Campaign) -> Board:
    return getattr(campaign, "track_board", None) or Board()


def open_tracks(campaign: Campaign) -> list[Track]:
    return list(campaign.tracks.filter(is_on_table=True, is_open=True)) if _board(campaign).has_open else []


def tracks_for(seat: Seat) -> list[Track]:
    if not seat.is_master:
        return open_tracks(seat.campaign)
    return list(seat.campaign.tracks.filter(is_on_table=True)) if _board(seat.campaign).has_any else []


def ends_reached(session: GameSession) -> list[str]:
    """Sentences for a recap. Even a game master's leaves out what happened in secret, as it may be read aloud."""
    in_the_open = session.entries.filter(kind=KIND, audience=Audience.EVERYONE, struck=False)
    return list(dict.fromkeys(in_the_open.filter(data__reached_end=True).order_by("id").values_list("text", flat=True)))
