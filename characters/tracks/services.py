from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from django.core.exceptions import ValidationError

from campaign.acts import Act, master_service
from campaign.exceptions import Refused
from campaign.feed.models import Audience, Entry
from campaign.feed.undo import InTheWay
from campaign.text import listed
from characters.tracks import changes
from characters.tracks.changes import MarkerName, TrackFacts
from characters.tracks.models import MOST_TRACKS, Board, Marker, Track, TrackChange

KIND = "track"
MOVES_PER_CARD = 5


@master_service
def put(act: Act, name: str, steps: int, markers: Mapping[int, str] | None = None, *, is_open: bool = False) -> Entry:
    track = Track(campaign=act.campaign)
    facts = TrackFacts(action="put", name=name, steps=steps, markers=_names(markers or {}), is_open=is_open)
    changes.apply(track, facts)
    names = listed(each["name"] for each in track.markers)
    text = f"Put {track} on the table: {steps} steps"
    return _post(act, track, f"{text}, for {names}." if names else f"{text}.", facts)


@master_service
def edit(act: Act, track: Track, name: str = "", steps: int = 0, markers: Mapping[int, str] | None = None) -> Entry:
    """Changes only what is given. An empty name removes its marker."""
    track, facts = _fresh(act, track), TrackFacts(action="edit")
    if name:
        facts["name"] = name
    if steps:
        facts["steps"] = steps
    if markers:
        facts["markers"] = _names(markers)
    before = deepcopy(track)
    changes.apply(track, facts)
    if (before.name, before.steps, before.markers) == (track.name, track.steps, track.markers):
        raise Refused(f"{track} is like that already.")
    renamed = f" to {track}" if track.name != before.name else ""
    return _post(act, track, f"Changed {before}{renamed}: {_standing(track)}.", facts)


@master_service
def move(act: Act, track: Track, number: int, by: int) -> Entry:
    track, facts = _fresh(act, track), TrackFacts(action="move", marker=number, by=by)
    marker = changes.marker_of(track, number)
    before = marker["step"]
    changes.apply(track, facts)
    who = f"{track}: {marker['name']}" if marker["name"] else track.name
    if marker["step"] == before:
        raise Refused(f"{who} is at the {'end' if by > 0 else 'start'} already.")
    if marker["step"] == track.steps:
        facts["reached_end"] = True
        return _post(act, track, f"{who} reached the end.", facts)
    text = f"{who} moved {'on' if by > 0 else 'back'} to {marker['step']} of {track.steps}."
    card = _card_with_room(act, track)
    return _post(act, track, text, facts, about=card, quiet=card is not None)


@master_service
def reveal(act: Act, track: Track) -> Entry:
    """Shows how it stands. Its earlier entries stay secret."""
    track, facts = _fresh(act, track), TrackFacts(action="reveal")
    if track.is_shown:
        raise Refused(f"Everyone can see {track} already.")
    changes.apply(track, facts)
    return _post(act, track, f"Revealed {track}: {_standing(track)}.", facts)


@master_service
def remove(act: Act, track: Track) -> Entry:
    track, facts = _fresh(act, track), TrackFacts(action="remove")
    changes.apply(track, facts)
    return _post(act, track, f"Took {track} off the table.", facts)


def follow_correction(act: Act, entry: Entry, correction: Entry) -> None:
    track = act.campaign.tracks.get(changes__entry=entry)
    was_shown = track.is_shown
    changes.clear(track)
    for each in act.campaign.entries.filter(track_change__track=track, struck=False).order_by("id"):
        try:
            changes.apply(track, each.data)
        except Refused:
            if each == entry:
                raise
            raise InTheWay(act.seat, each, "Undo the later changes to this track first.") from None
    _store(act, track)
    if correction.audience != Audience.EVERYONE and (was_shown or track.is_shown):
        # The corrected entry was made while the track was secret, but players see the result.
        act.refresh_pages()


def _fresh(act: Act, track: Track) -> Track:
    return act.campaign.tracks.get(pk=track.pk)


def _names(markers: Mapping[int, str]) -> list[MarkerName]:
    return [MarkerName(number=number, name=name) for number, name in markers.items()]


def _standing(track: Track) -> str:
    def place(marker: Marker) -> str:
        return f"{marker['name']} at {marker['step']}".strip()

    return f"{listed(map(place, track.markers))} of {track.steps}"


def _audience(track: Track) -> Audience:
    return Audience.EVERYONE if track.is_open else Audience.MASTERS


def _card_with_room(act: Act, track: Track) -> Entry | None:
    """A run of moves shares the card of its first, so that a chase does not flood the feed."""
    latest = act.campaign.entries.filter(track_change__track=track).order_by("-id")[: MOVES_PER_CARD - 1]
    card = next((each for each in latest if not each.quiet), None)
    if card is None or card.struck or card.data["action"] != "move" or card.data.get("reached_end"):
        return None
    return card if (card.audience, card.session_id) == (_audience(track), act.campaign.running_session_id) else None


def _post(act: Act, track: Track, text: str, facts: TrackFacts, **fields: Any) -> Entry:
    _store(act, track)
    entry = act.post(KIND, text, data=facts, audience=_audience(track), **fields)
    TrackChange.objects.create(entry=entry, track=track)
    return entry


def _store(act: Act, track: Track) -> None:
    try:
        track.clean_fields(exclude=["campaign"])
    except ValidationError as error:
        raise Refused(error.messages[0]) from None
    track.save()
    are_open = list(act.campaign.tracks.filter(is_on_table=True).values_list("is_open", flat=True))
    if len(are_open) > MOST_TRACKS:
        raise Refused(f"The table has room for {MOST_TRACKS} tracks. Take one off first.")
    values = {"has_any": bool(are_open), "has_open": any(are_open)}
    Board.objects.update_or_create(campaign=act.campaign, defaults=values)
