from campaign.menus import Link, menu_item
from campaign.seats.models import Seat
from campaign.slots import fill_slot
from characters.sheet_annotations import read_with_sheet
from starledger.take_home import offer

read_with_sheet("last_ended_session", offer.last_ended_session(), in_session=False)
fill_slot("sheet_prompts", "take_home/offer.html")


@menu_item(660)
def take_home(seat: Seat) -> list[Link]:
    return [Link("Take it home", "take_home_choice" if seat.is_master else "take_home", "one file to read offline")]
