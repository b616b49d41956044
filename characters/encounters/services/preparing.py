"""Changes to what is prepared. None of them changes play, so none has a card."""

from typing import Any, TypeVar

from campaign.acts import Act, master_service
from campaign.exceptions import Refused
from campaign.feed.models import Audience, Entry
from campaign.library_kinds import Values
from campaign.models import Adventure
from characters.adventures.services.sessions import still_there
from characters.encounters.models import (
    MAX_GROUPS,
    MAX_LOOT,
    MAX_OPPONENTS,
    MAX_PER_ADVENTURE,
    Encounter,
    Loot,
    Member,
    Parcel,
)
from characters.library import services as library
from characters.library.kinds import OPPONENTS
from characters.library.models import LibraryOpponent

Row = TypeVar("Row", Encounter, Parcel)


def _changed(act: Act) -> Entry:
    return act.refresh_pages(audience=Audience.MASTERS)


def still_prepared(row: Row) -> Row:
    """As it stands under the lock."""
    row = type(row).objects.select_related("adventure").get(pk=row.pk)
    if row.removed or row.adventure.removed:
        raise Refused(f"{row if row.removed else row.adventure} has been removed. Bring it back first.")
    return row


def _require_room(act: Act, row: Encounter | Parcel, adventure: Adventure) -> None:
    if type(row).objects.filter(adventure=adventure, removed=False).count() >= MAX_PER_ADVENTURE:
        raise Refused(f"One {act.game.adventure} holds up to {MAX_PER_ADVENTURE} {row._meta.verbose_name_plural}.")


@master_service
def create(act: Act, row: Encounter | Parcel) -> Entry:
    _require_room(act, row, still_there(row.adventure))
    row.save()
    return _changed(act)


@master_service
def rename(act: Act, row: Any, name: str) -> Entry:
    type(row).objects.filter(pk=still_prepared(row).pk).update(name=name)
    return _changed(act)


@master_service
def set_removed(act: Act, row: Encounter | Parcel, removed: bool) -> Entry:
    if row.removed and not removed:
        _require_room(act, row, row.adventure)
    type(row).objects.filter(pk=row.pk).update(removed=removed)
    return _changed(act)


def require_size(encounter: Encounter) -> None:
    counts = list(encounter.members.values_list("count", flat=True))
    if sum(counts) > MAX_OPPONENTS or len(counts) > MAX_GROUPS:
        limit = f"up to {MAX_OPPONENTS} opponents, in up to {MAX_GROUPS} groups"
        raise Refused(f"An encounter holds {limit}. Put the rest in another, as reinforcements.")


@master_service
def add_member(act: Act, encounter: Encounter, opponent: LibraryOpponent, count: int, hidden: bool = False) -> Entry:
    members = still_prepared(encounter).members
    member = members.filter(opponent=opponent, hidden=hidden).first()
    member = member or Member(encounter=encounter, opponent=opponent, hidden=hidden, count=0)
    member.count += count
    member.save()
    require_size(encounter)
    return _changed(act)


@master_service
def add_new_opponent(act: Act, encounter: Encounter, values: Values, count: int, hidden: bool) -> Entry:
    """It goes into the library as well."""
    entry = library.add(act, OPPONENTS, values)
    add_member(act, encounter, OPPONENTS.rows(act.campaign).get(name=values["name"]), count, hidden)
    return entry


@master_service
def change_member(act: Act, member: Member, changes: dict[str, Any]) -> Entry:
    if not still_prepared(member.encounter).members.filter(pk=member.pk).exists():
        raise Refused(f"{member.opponent} has been taken out of {member.encounter}.")
    Member.objects.filter(pk=member.pk).update(**changes)
    require_size(member.encounter)
    return _changed(act)


@master_service
def add_loot(act: Act, loot: Loot) -> Entry:
    if still_prepared(loot.parcel).loot.count() >= MAX_LOOT:
        raise Refused(f"A parcel holds up to {MAX_LOOT} things. Put the rest in another.")
    loot.name = loot.gear.name if loot.gear else loot.name
    loot.save()
    return _changed(act)


@master_service
def take_out(act: Act, row: Member | Loot) -> Entry:
    type(row).objects.filter(pk=row.pk).delete()
    return _changed(act)
