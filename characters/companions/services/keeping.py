"""Taking a companion on, editing it, dismissing it, and whose it is."""

from collections.abc import Mapping, Sequence
from typing import Any

from campaign.acts import Act, master_service, service
from campaign.exceptions import Refused
from campaign.feed.models import Audience, Entry
from characters.combat.services.entrances import roll_vitality
from characters.companions.models import Companion, CompanionAttack
from characters.ledger.writing import fresh, opened, real_changes, record_edits, set_to, set_with_maximum
from characters.library.models import LibraryOpponent
from characters.sheets.models import Character

MOST_SERVING = 6
MOST_EVER = 100


def _serving(owner: Character) -> int:
    return Companion.objects.filter(owner=owner.pk, serving=1).count()


def _require_room(owner: Character) -> None:
    if _serving(owner) >= MOST_SERVING:
        raise Refused(f"{owner} has {MOST_SERVING} companions, the limit. Dismiss one first.")


@service
def add(
    act: Act, owner: Character, values: dict[str, Any], attacks: Sequence[Mapping[str, str]] = (), picture: str = ""
) -> Entry:
    owner = fresh(act, owner)
    _require_room(owner)
    if Companion.objects.filter(owner=owner.pk).count() >= MOST_EVER:
        raise Refused(f"{owner} has had {MOST_EVER} companions, the limit. Bring one back and edit it.")
    companion = Companion(campaign=act.campaign, owner=owner, player=owner.player, hidden=owner.spare, picture=picture)
    opening = opened(companion, **{"vitality": values["max_vitality"]} | values | {"serving": 0})
    record_edits(act, "Created", opening, kind="opening", quiet=True)
    for each in attacks:
        attack = opened(CompanionAttack(figure=companion), name=each["name"], damage=each.get("damage", ""))
        record_edits(act, f"Added {each['name']}", attack, quiet=True, data={"summary_only": True})
    # An opening cannot be undone, so joining is an entry of its own.
    joining = set_to(fresh(act, companion), serving=1)
    return record_edits(act, f"Joined {owner}", joining, kind="dismissal", audience=Audience.EVERYONE)


@master_service
def add_from_library(act: Act, owner: Character, source: LibraryOpponent, name: str = "") -> Entry:
    """Its notes stay behind: they are the game master's."""
    found = LibraryOpponent.objects.filter(pk=source.pk, campaign=act.campaign).first()
    if found is None:
        raise Refused("That opponent is no longer in the library.")
    values = {"name": name or found.name, "rank": found.rank, "armour": found.armour}
    return add(
        act, owner, values | {"max_vitality": roll_vitality(found, found.vitality)}, found.attacks, found.picture
    )


@service
def edit(act: Act, companion: Companion, values: dict[str, Any]) -> Entry | None:
    companion = fresh(act, companion)
    if not (values := real_changes(companion, values)):
        return None
    edits = set_with_maximum(companion, values)
    return record_edits(act, "Edited", *edits)


@service
def set_serving(act: Act, companion: Companion, serving: bool) -> Entry:
    """It keeps its wounds and what it carries while it is away."""
    companion = fresh(act, companion)
    if bool(companion.serving) == serving:
        raise Refused(f"{companion} {'is back' if serving else 'has been dismissed'} already.")
    if serving:
        _require_room(companion.owner)
    text = f"Back with {companion.owner}" if serving else "Dismissed"
    change = set_to(companion, serving=int(serving))
    return record_edits(act, text, change, kind="dismissal", audience=Audience.EVERYONE)


def require_within_limit(act: Act, entries: list[Entry], **signal: Any) -> None:
    """Undoing a dismissal must not get round the limit, which a character's file relies on."""
    if returned := [each.figure_id for each in entries if each.kind == "dismissal"]:
        for companion in Companion.objects.filter(pk__in=returned, serving=1):
            if _serving(companion.owner) > MOST_SERVING:
                raise Refused(f"{companion.owner} has {MOST_SERVING} other companions now. Dismiss one first.")


def follow_owner(act: Act, character: Character, **signal: Any) -> None:
    Companion.objects.filter(owner=character.pk).update(player=character.player, hidden=character.spare)


@master_service
def pass_on(act: Act, companion: Companion, owner: Character) -> Entry:
    companion, owner = fresh(act, companion), fresh(act, owner)
    if companion.owner_id == owner.pk:
        raise Refused(f"{companion} is {owner}'s already.")
    if companion.serving:
        _require_room(owner)
    companion.owner, companion.player, companion.hidden = owner, owner.player, owner.spare
    companion.save(update_fields=["owner", "player", "hidden"])
    return act.notice(f"Now goes with {owner}.", figure=companion)
