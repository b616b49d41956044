"""Talking at the table."""

from campaign.acts import Act, service
from campaign.errors import Refused
from campaign.models import Audience, Entry, Seat


@service
def say(act: Act, text: str, audience: str = Audience.EVERYONE) -> Entry:
    """A message to anyone but everyone goes to the game masters."""
    is_open = audience == Audience.EVERYONE
    return act.post("message", text, audience=Audience.EVERYONE if is_open else Audience.PRIVATE)


@service
def whisper(act: Act, line: str) -> Entry:
    """`line` starts with the name of a person or of their character, which may have several words."""
    recipient, text = _addressee(act, line)
    if not text:
        raise Refused("Type the message after the name.")
    return act.post("message", text, audience=Audience.PRIVATE, recipient=recipient)


def _addressee(act: Act, line: str) -> tuple[Seat, str]:
    seats = list(act.campaign.seats.current())
    played = act.campaign.figures.filter(player__in=seats).select_related("player")
    people = [(seat.name, seat) for seat in seats]
    characters = [(figure.name, figure.player) for figure in played if figure.player]
    master = next(seat for seat in seats if seat.is_master)
    first_names = [(name.split()[0], seat) for name, seat in people + characters]
    words = line.split()
    # The longest name wins, so "Sam Lee" is not mistaken for Sam.
    for length in range(min(len(words), 12), 0, -1):
        typed = " ".join(words[:length]).strip('"“”@,:').casefold()
        for names in (people, characters, [("gm", master), (act.game.master, master)], first_names):
            matches = {seat for name, seat in names if " ".join(name.split()).casefold() == typed}
            if len(matches) > 1:
                raise Refused(f'"{typed}" could be {" or ".join(sorted(map(str, matches)))}. Type the whole name.')
            if matches:
                return matches.pop(), "".join(line.split(maxsplit=length)[length:])
    raise Refused(f"Type /w, a name and the message. At the table: {', '.join(map(str, seats))}.")


def may_take_back(seat: Seat, message: Entry) -> bool:
    return seat.is_master or message.author_id == seat.id


def erase(act: Act, message: Entry, correction: Entry) -> None:
    """Words that should not have been said do not stay in the database."""
    message.text = ""
    message.save(update_fields=["text"])
    # A whisper has two readers besides the game masters, and the correction reaches only one of them.
    if message.audience == Audience.PRIVATE and message.recipient_id:
        act.signal(about=message, audience=Audience.PRIVATE, recipient_id=message.author_id)
