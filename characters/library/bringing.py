"""From the library into play."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.acts import Act, master_service
from campaign.feed.models import Entry
from characters.combat.services import opponents
from characters.library.models import LibraryOpponent
from rolls import dice, dice_source


@dataclass(frozen=True)
class Group:
    opponent: LibraryOpponent
    count: int = 1
    hidden: bool = True


@master_service
def bring_out(act: Act, groups: Sequence[Group]) -> Entry:
    entries = []
    for group in groups:
        source = group.opponent
        for _ in range(group.count):
            vitality = max(1, dice.roll(source.vitality, dice_source.random_face).total)
            values = {"name": source.name, "rank": source.rank, "max_vitality": vitality, "armour": source.armour}
            entries.append(opponents.add(act, values, source.attacks, source.notes))
            if not group.hidden and entries[-1].figure:
                opponents.reveal(act, [entries[-1].figure])
    return entries[0]
