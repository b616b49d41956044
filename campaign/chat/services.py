"""Talking at the table."""

from campaign.acts import Act, service
from campaign.chat.whispers import addressee
from campaign.exceptions import Refused
from campaign.feed.models import Audience, Entry
from campaign.seats.models import Seat


@service
def say(act: Act, text: str, audience: str = Audience.EVERYONE) -> Entry:
    """A message to anyone but everyone goes to the game masters."""
    is_open = audience == Audience.EVERYONE
    return act.post("message", text, audience=Audience.EVERYONE if is_open else Audience.PRIVATE)


@service
def whisper(act: Act, line: str) -> Entry:
    """`line` starts with the name of a person or of their character, which may have several words."""
    recipient, text = addressee(act.campaign, line)
    if not text:
        raise Refused("Type the message after the name.")
    return act.post("message", text, audience=Audience.PRIVATE, recipient=recipient)


def may_take_back(seat: Seat, message: Entry) -> bool:
    return seat.is_master or message.author_id == seat.id


def erase(act: Act, message: Entry, correction: Entry) -> None:
    """A message that is taken back is erased from the database, not only hidden."""
    message.text = ""
    message.save(update_fields=["text"])
    # A whisper has two readers besides the game masters, and the correction reaches only one of them.
    if message.audience == Audience.PRIVATE and message.recipient_id:
        act.refresh_pages(about=message, audience=Audience.PRIVATE, recipient_id=message.author_id)
