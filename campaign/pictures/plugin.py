from django.db.models import QuerySet

from campaign.menus import Link, menu_item
from campaign.models import Adventure, Campaign, Figure
from campaign.notes.targets import EMBEDDERS
from campaign.pictures.in_notes import embedded_pictures
from campaign.pictures.models import Attachment, Picture, Showing
from campaign.pictures.places import PLACES, Place
from campaign.seats.models import Seat
from campaign.slots import fill_slot
from campaign.stylesheets import add_stylesheet
from campaign.tables import export_tables

add_stylesheet("pictures", 45)
export_tables(Picture, Attachment, Showing)
fill_slot("above_page", "pictures/on_show.html", 50)
fill_slot("note_portrait", "pictures/note_portrait.html")
fill_slot("note_face", "pictures/note_face.html")
fill_slot("note_actions", "pictures/note_actions.html")
fill_slot("note_editor", "pictures/note_editor.html")
EMBEDDERS.add("pictures", embedded_pictures)
fill_slot("settings", "pictures/settings.html", -10)


def own_campaign(seat: Seat) -> QuerySet[Campaign]:
    return Campaign.objects.filter(pk=seat.campaign_id) if seat.is_master else Campaign.objects.none()


def adventures(seat: Seat) -> QuerySet[Adventure]:
    return Adventure.objects.filter(campaign__in=own_campaign(seat))


def figures(seat: Seat) -> QuerySet[Figure]:
    return seat.figures_run()


def attachments(seat: Seat) -> QuerySet[Attachment]:
    found = Attachment.objects.filter(note__campaign=seat.campaign_id)
    return found if seat.is_master else found.filter(note__author=seat)


PLACES.add("campaign", Place("Cover", own_campaign))
PLACES.add("adventure", Place("Cover", adventures))
PLACES.add("figure", Place("Portrait", figures))
PLACES.add("attachment", Place("Picture", attachments))


@menu_item(300)
def show(seat: Seat) -> list[Link]:
    return [Link("Show", "showings", "a picture on every screen")] if seat.is_master else []
