"""What an entry does to a track. The same code applies a new entry and replays an old one."""

from typing import Literal, NotRequired, TypedDict

from campaign.exceptions import Refused
from characters.tracks.models import Marker, Track


class MarkerName(TypedDict):
    number: int
    name: str
    """Empty to remove the marker."""


class TrackFacts(TypedDict):
    """What was asked, even if less fitted. An edit has only what it changed."""

    action: Literal["put", "edit", "move", "reveal", "remove"]
    name: NotRequired[str]
    steps: NotRequired[int]
    markers: NotRequired[list[MarkerName]]
    is_open: NotRequired[bool]
    marker: NotRequired[int]
    by: NotRequired[int]
    reached_end: NotRequired[bool]


def clear(track: Track) -> None:
    """As it was before its first entry."""
    track.markers = [Marker(number=1, name="", step=0)]
    track.is_open = track.is_on_table = False


def apply(track: Track, facts: TrackFacts) -> None:
    action = facts["action"]
    if action != "put" and not track.is_on_table:
        raise Refused(f"{track} is not on the table.")
    if action == "put":
        track.is_on_table, track.is_open = True, facts.get("is_open", False)
        _shape(track, facts)
    elif action == "edit":
        _shape(track, facts)
    elif action == "move":
        marker = marker_of(track, facts.get("marker", 1))
        marker["step"] = max(0, min(track.steps, marker["step"] + facts.get("by", 0)))
    elif action == "reveal":
        track.is_open = True
    else:
        track.is_on_table = False


def marker_of(track: Track, number: int) -> Marker:
    marker = track.marker(number)
    if marker is None:
        raise Refused(f"That marker is not on {track} any more.")
    return marker


def _shape(track: Track, facts: TrackFacts) -> None:
    track.name, track.steps = facts.get("name", track.name), facts.get("steps", track.steps)
    places = {each["number"]: min(each["step"], track.steps) for each in track.markers}
    names = {each["number"]: each["name"] for each in [*track.markers, *facts.get("markers", [])]}
    named = {number: name for number, name in sorted(names.items()) if name} or {1: ""}
    track.markers = [Marker(number=number, name=name, step=places.get(number, 0)) for number, name in named.items()]
