"""Changing the rules, and taking a change back."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from django.db.models import Q, QuerySet

from campaign.acts import Act, master_service
from campaign.exceptions import Refused
from campaign.feed.models import Entry
from campaign.feed.undo import InTheWay
from campaign.models import Campaign
from campaign.text import listed
from characters.games.solar_blades.house_rules import wording
from characters.games.solar_blades.house_rules.history import KIND, changes_of, standing_rules
from characters.games.solar_blades.house_rules.storing import as_json
from characters.games.solar_blades.models import Hero, TableRules, rules_of
from characters.games.solar_blades.rules.house import ARCHETYPE, BOOK, LEVEL_TABLE, HouseRules
from characters.games.solar_blades.services.small_rolls import DurabilityRoll, LuckRoll, RecoveryRoll
from characters.ledger.corrections import replay_figures
from characters.ledger.models import Change

Revision = Callable[[HouseRules], Mapping[str, Any]]
"""Gives new values for some parts, from the rules as they stand. It may raise ValueError."""
ROLLS_THAT_DROP = {"luck_drops": LuckRoll.name, "durability_drops": DurabilityRoll.name}


def _require_archetypes_kept(campaign: Campaign, old: HouseRules, new: HouseRules) -> None:
    for code in sorted(old.archetypes.keys() - new.archetypes.keys()):
        if heroes := list(Hero.objects.filter(campaign=campaign, archetype=code)):
            name = old.archetypes[code].name
            raise Refused(f"{name} is in use by {listed(heroes)}. Edit each sheet and pick another Archetype first.")


def _revised(campaign: Campaign, revision: Revision) -> tuple[HouseRules, HouseRules]:
    old = rules_of(campaign)
    try:
        new = old.with_parts(revision(old))
    except ValueError as error:
        raise Refused(str(error)) from None
    _require_archetypes_kept(campaign, old, new)
    return old, new


def foresee(campaign: Campaign, revision: Revision) -> dict[str, Any]:
    old, new = _revised(campaign, revision)
    heroes = Hero.objects.filter(campaign=campaign, status=Hero.Status.ACTIVE).order_by("name", "pk")
    return {"lines": wording.differences(old, new), "affected": wording.consequences(heroes, old, new)}


def _store(campaign: Campaign, house: HouseRules) -> None:
    TableRules.objects.update_or_create(campaign=campaign, defaults={"changes": as_json(house)})


@master_service
def change(act: Act, revision: Revision) -> Entry:
    old, new = _revised(act.campaign, revision)
    if not (parts := old.parts_unlike(new)):
        raise Refused("The rules say that already.")
    _store(act.campaign, new)
    subjects = dict.fromkeys(_subject(part, old, new) for part in parts)
    # Only the changed parts, unless they alone would clash with a name in the book.
    try:
        to = BOOK.with_parts(new.parts(parts))
    except ValueError:
        to = new
    facts = {"parts": parts, "to": as_json(to), "lines": wording.differences(old, new)}
    return act.post(KIND, f"Changed the rules: {listed(subjects)}", data=facts)


def _subject(part: str, old: HouseRules, new: HouseRules) -> str:
    if part.startswith(ARCHETYPE):
        return (new.part(part) or old.part(part)).name
    return "the Level table" if part in LEVEL_TABLE else "rulings"


def _codes(change: Entry) -> list[str]:
    return [part.removeprefix(ARCHETYPE) for part in change.data["parts"] if part.startswith(ARCHETYPE)]


def _heroes_ever(campaign: Campaign, codes: list[str]) -> QuerySet[Any]:
    """The ids of those that have or once had one of these Archetypes."""
    former = Change.objects.filter(figure__campaign=campaign, stat="archetype", before_text__in=codes)
    having = Q(archetype__in=codes) | Q(pk__in=former.values("figure"))
    return Hero.objects.filter(having, campaign=campaign).values_list("pk", flat=True)


def _relying_on(campaign: Campaign, change: Entry) -> QuerySet[Entry]:
    """Later standing entries that might have come out otherwise. A replay checks the spent uses."""
    parts = set(change.data["parts"])
    sharing = [each.pk for each in changes_of(campaign).filter(pk__gt=change.pk) if parts & set(each.data["parts"])]
    relies = Q(pk__in=sharing)
    lines = Change.objects.filter(figure__campaign=campaign, entry__gt=change.pk).exclude(
        operation__in=["", Change.KEPT]
    )
    if parts & set(LEVEL_TABLE):
        moves = lines.filter(stat="level").exclude(entry__kind="opening", asked=1)
        relies |= Q(pk__in=moves.values("entry"))
    if parts & {"prime_rolls_again", "highest_score"}:
        relies |= Q(kind="level_up")
    relies |= Q(roll__kind__in=[kind for part, kind in ROLLS_THAT_DROP.items() if part in parts])
    if codes := _codes(change):
        heroes = _heroes_ever(campaign, codes)
        recovered = Q(roll__kind=RecoveryRoll.name)
        relies |= Q(figure__in=heroes) & (Q(kind__in=["level_up", "opening"]) | recovered)
        relies |= Q(pk__in=lines.filter(stat="archetype", after_text__in=codes).values("entry"))
    return Entry.objects.filter(relies, campaign=campaign, pk__gt=change.pk, struck=False)


def change_corrected(act: Act, entry: Entry, correction: Entry) -> None:
    if later := _relying_on(act.campaign, entry).order_by("pk").last():
        advice = "It went by the rules as they are. Take it back first, or change the rules again."
        raise InTheWay(act.seat, later, advice)
    try:
        house = standing_rules(act.campaign)
    except ValueError as error:
        raise Refused(str(error)) from None
    if not entry.struck:
        _require_archetypes_kept(act.campaign, rules_of(act.campaign), house)
    _store(act.campaign, house)
    replay_figures(act, sorted(_heroes_ever(act.campaign, _codes(entry))), correction)


def require_same_rules(act: Act, entries: list[Entry], **signal: Any) -> None:
    """An entry cannot come back if a change that it went by has been undone, or one that it did not has been redone."""
    restored = [each.pk for each in entries if not each.struck]
    if not restored or act.game.sheet_model is not Hero:  # type: ignore[attr-defined]
        return
    for earlier in changes_of(act.campaign).filter(pk__lt=max(restored), has_follow_ups=True):
        for entry in _relying_on(act.campaign, earlier).filter(pk__in=restored):
            if earlier.follow_ups.filter(kind__in=["undo", "redo"], pk__gt=entry.pk).count() % 2:
                advice = "Redo that change first." if earlier.struck else "Undo that change first."
                raise InTheWay(act.seat, earlier, f"The rules were different then. {advice}")


def audit(campaign: Campaign) -> Iterator[str]:
    try:
        agrees = standing_rules(campaign) == rules_of(campaign)
    except ValueError:
        agrees = False
    if not agrees:
        yield "The house rules disagree with their changes in the feed"
