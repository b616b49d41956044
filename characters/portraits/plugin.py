from django.db.models import QuerySet

from campaign.feed.audiences import entries_for
from campaign.feed.models import Audience
from campaign.models import Campaign
from campaign.pictures.permissions import picture_rule
from campaign.pictures.places import PLACES, Place
from campaign.seats.models import Seat
from campaign.slots import fill_slot
from characters.library.models import LibraryOpponent
from characters.sheets.models import Character


@picture_rule
def is_a_portrait(campaign: Campaign, seat: Seat | None, digest: str) -> bool:
    """A spare character is a secret until the feed has shown it."""
    figures = campaign.figures.filter(picture=digest, hidden=False)
    if figures.exclude(pk__in=Character.objects.filter(spare=True).values("pk")).exists():
        return True
    entries = entries_for(seat) if seat else campaign.entries.filter(audience=Audience.EVERYONE)
    return entries.filter(figure__in=figures, quiet=False).exists()


def library_opponents(seat: Seat) -> QuerySet[LibraryOpponent]:
    opponents = LibraryOpponent.objects.filter(campaign=seat.campaign_id)
    return opponents if seat.is_master else opponents.none()


PLACES.add("library", Place("Portrait", library_opponents, is_small=True))
fill_slot("opponent_actions", "pictures/opponent_action.html", 50)
