"""What a note's `[[Name]]` can lead to in this layer."""

from django.db.models import QuerySet

from campaign.models import Adventure
from campaign.notes.targets import TargetKind
from campaign.seats.models import Seat
from characters.combat.models import Opponent
from characters.combat.services.opponents import known_to
from characters.library.models import LibraryOpponent
from characters.lookups import characters_known_to
from characters.sheets.models import Character


def _library(seat: Seat) -> QuerySet[LibraryOpponent]:
    opponents = LibraryOpponent.objects.filter(campaign=seat.campaign_id)
    return opponents if seat.is_master else opponents.none()


LINK_TARGETS = (
    TargetKind(
        "character",
        "Character",
        20,
        Character,
        characters_known_to,
        "sheet",
        redirect_field="target_figure",
        may_open=Seat.runs,
        named_by="player",
    ),
    TargetKind(
        "adventure",
        "Adventure",
        30,
        Adventure,
        Adventure.objects.visible_to,
        "adventure",
        name_field="title",
        redirect_field="target_adventure",
    ),
    TargetKind("library_opponent", "Opponent in the library", 40, LibraryOpponent, _library, "library_opponent"),
    TargetKind(
        "opponent",
        "Opponent",
        50,
        Opponent,
        known_to,
        "opponent",
        redirect_field="target_figure",
        may_open=lambda seat, _: seat.is_master,
    ),
)
