"""Whom a whisper is for. A wrong guess gives a secret away, so anything doubtful is refused."""

from collections.abc import Iterable

from campaign.exceptions import Refused
from campaign.models import Campaign
from campaign.seats.models import Seat
from campaign.text import fold

LONGEST_NAME = 12
# Typed around a name, these leave no doubt that it is one.
MARKS = '"“”@:'
# Words that begin both names and sentences.
_COMMON = """
    a an the this that these those my our your his her their its i me we you he she it they one two no not all any some
    and but or if so of to in on at for by is are was be do can may will just who what when where why how
    old young big little small great good bad mad dark black white red green blue grey gray first last new
    mr mrs ms miss dr doc doctor professor sir dame lord lady king queen prince princess duke duchess count baron
    captain commander general major sergeant agent chief master saint st father mother brother sister uncle aunt
    el la le les der die das de
"""
COMMON_WORDS = frozenset(_COMMON.split())

Names = list[tuple[str, Seat]]


def addressee(campaign: Campaign, line: str) -> tuple[Seat, str]:
    """The seat that the start of `line` names, and the rest of the line."""
    seats = list(campaign.seats.current())
    master = next(seat for seat in seats if seat.is_master)
    played = campaign.figures.filter(player__in=seats).select_related("player")
    people = [(seat.name, seat) for seat in seats]
    characters = [(figure.name, figure.player) for figure in played if figure.player]
    names = [*people, *characters, ("gm", master), (campaign.game.master, master)]
    words = line.split()
    # The longest name wins, so "Sam Lee" is not mistaken for Sam.
    for length in range(min(len(words), LONGEST_NAME), 0, -1):
        typed = " ".join(words[:length])
        if seat := _named(typed, people, names):
            return seat, "".join(line.split(maxsplit=length)[length:])
    raise Refused(f"Type /w, a name and the message. At the table: {_listed(map(str, seats), ', ')}.")


def _named(typed: str, people: Names, names: Names) -> Seat | None:
    bare = typed.strip(MARKS + ",")
    if typed.startswith("@") and (person := _called(bare, people)):
        # Version 1.0.0 let both a Zoe and a Zoë join.
        names = [(name, seat) for name, seat in person if name == bare] or person
    whole = _called(bare, names)
    found = whole or [(name, seat) for name, seat in names if fold(name.split()[0]) == fold(bare)]
    if not found:
        return None
    if len({seat for _, seat in found}) > 1:
        choices = _listed((name if name == seat.name else f"{seat}'s {name}" for name, seat in found), " or ")
        raise Refused(f'Not sent: "{bare}" could be {choices}. Type @ and the whole name of the player.')
    name, seat = found[0]
    if typed.strip(MARKS) == typed and _may_be_a_sentence(bare, name, is_whole=bool(whole)):
        raise Refused(f'Not sent: "{bare}" may not be meant as a name. If it is for {name}, start with "/w {name}:".')
    return seat


def _may_be_a_sentence(typed: str, name: str, *, is_whole: bool) -> bool:
    is_common = fold(typed.split()[0]).rstrip(".") in COMMON_WORDS
    if is_whole:
        return is_common and (typed != name or typed.islower())
    return is_common or typed.islower()


def _called(typed: str, names: Names) -> Names:
    return [(name, seat) for name, seat in names if fold(name) == fold(typed)]


def _listed(names: Iterable[str], separator: str) -> str:
    return separator.join(sorted(set(names), key=fold))
