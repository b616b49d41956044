"""Puts into play the opponents and gear that a random table's result names."""

from campaign.acts import Act, master_service
from campaign.feed.models import Entry
from campaign.models import Figure
from characters.library import bringing
from rolls.tables.uses import use

OPPONENT, GEAR = "opponent", "gear"


@master_service
def bring_out(act: Act, roll: Entry, name: str) -> Entry:
    return use(act, roll, OPPONENT, name, lambda found, count: bringing.bring_out(act, [bringing.Group(found, count)]))


@master_service
def give(act: Act, roll: Entry, name: str, figure: Figure) -> Entry:
    return use(act, roll, GEAR, name, lambda found, count: bringing.give(act, found, figure, count))
