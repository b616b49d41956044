"""The viewer for whatever the whole table gets, such as the table screen or a recap that is passed on."""

from campaign.models import Campaign
from campaign.seats.models import Seat

# No stored seat has this id. With None, the viewer would own every figure and entry that belongs to nobody.
NOBODY = 0


def everyone(campaign: Campaign) -> Seat:
    """A player with no part in any secret, to pass wherever a rule asks for a seat. It is never saved."""
    return Seat(id=NOBODY, campaign=campaign, name="Everyone")
