"""Who sees which tracks."""

from campaign.feed.models import Audience, Entry
from campaign.models import Campaign, GameSession
from campaign.seats.models import Seat
from characters.tracks import changes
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
    endings = in_the_open.filter(data__reached_end=True).select_related("track_change__track").order_by("id")
    return list(dict.fromkeys(each.text for each in endings if _still_reaches_the_end(each)))


def _still_reaches_the_end(move: Entry) -> bool:
    """It falls short if an earlier move has been undone since."""
    track = move.track_change.track
    changes.clear(track)
    so_far = Entry.objects.filter(track_change__track=track, struck=False, id__lte=move.pk).order_by("id")
    for facts in so_far.values_list("data", flat=True):
        changes.apply(track, facts)
    return changes.marker_of(track, move.data["marker"])["step"] == track.steps
