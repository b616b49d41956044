"""Talking at the table, and undoing entries of any kind."""

from campaign.acts import Act, service
from campaign.errors import NotAllowed, Refused
from campaign.feed.cards import card_of
from campaign.models import Audience, Entry, Seat
from campaign.services.whispers import addressee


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


def take_back(act: Act, message: Entry) -> Entry:
    """The one place where something is erased: words that should not have been said."""
    message.text, message.struck = "", True
    message.save(update_fields=["text", "struck"])
    # A whisper has two readers besides the game masters, and either may be this entry's author.
    readers = {message.author_id, message.recipient_id} - {None, act.seat.id}
    entries = [
        act.signal(about=message, audience=message.audience, recipient_id=reader) for reader in readers or [None]
    ]
    return entries[0]


@service
def undo(act: Act, entry: Entry) -> Entry:
    card = card_of(act.seat, entry)
    if card.entry.struck:
        raise Refused("That has been undone already.")
    if not (card.may_undo and card.kind.undo):
        raise NotAllowed(f"You can undo only your own last change. Ask the {act.game.master}.")
    return card.kind.undo(act, card.entry)
