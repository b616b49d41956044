"""What a result names is put into play once. Undoing that frees it again."""

from collections.abc import Callable
from typing import Any

from campaign.acts import Act
from campaign.exceptions import Refused
from campaign.feed.models import Audience, Entry
from rolls.models import Roll
from rolls.services.rolling import reload_roll
from rolls.tables.lookup import NAMEABLE, named
from rolls.tables.models import ResultUse
from rolls.tables.results import Mention


def mentions_in(roll: Roll) -> list[Mention]:
    return roll.detail.get("result", {}).get("mentions", [])


def unused(roll: Roll, kind: str) -> list[Mention]:
    mentions = [each for each in mentions_in(roll) if each["kind"] == kind]
    # Each use follows the roll up, so most cards need no query.
    if not mentions or not roll.entry.has_follow_ups:
        return mentions
    used = set(ResultUse.objects.filter(roll=roll, kind=kind, entry__struck=False).values_list("name", flat=True))
    return [each for each in mentions if each["name"] not in used]


def use(act: Act, entry: Entry, kind: str, name: str, put_into_play: Callable[[Any, int], Entry]) -> Entry:
    """`put_into_play` gets the library's item and the count."""
    roll = reload_roll(act, entry).roll
    if roll.entry.struck:
        raise Refused("This roll is void. Restore it first.")
    mention = next((each for each in unused(roll, kind) if each["name"] == name), None)
    if mention is None:
        raise Refused("That is in play already, or is no longer part of this result.")
    item = named(NAMEABLE[kind].objects.filter(campaign=act.campaign), name)
    if item is None:
        raise Refused(f"{name} has been renamed or removed from the library.")
    made = put_into_play(item, mention["count"])
    ResultUse.objects.create(entry=made, roll=roll, kind=kind, name=name)
    act.refresh_pages(about=roll.entry, audience=Audience.MASTERS)
    return made


def uses_corrected(act: Act, entries: list[Entry], **kwargs: Any) -> None:
    for each in ResultUse.objects.filter(entry__in=entries).select_related("roll__entry"):
        if ResultUse.objects.filter(roll=each.roll, kind=each.kind, name=each.name, entry__struck=False).count() > 1:
            raise Refused("That result has been put into play again since. Undo that first.")
        act.refresh_pages(about=each.roll.entry, audience=Audience.MASTERS)
