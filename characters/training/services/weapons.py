"""Which weapons a character has along."""

from collections.abc import Collection
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from campaign.acts import Act, service
from campaign.exceptions import Refused
from campaign.feed.models import Audience, Entry
from campaign.models import Adventure, Campaign
from campaign.seats.models import Seat
from characters.ledger import writing
from characters.ledger.corrections import LedgerFacts
from characters.ledger.models import Change
from characters.ledger.writing import ask, fresh, record_edits
from characters.sheets.models import Character
from characters.sheets.services import require_in_play
from characters.training.models import Packing
from characters.training.operations import Find, Pack, Place, Wield, place_of
from characters.training.ratings import AbilityList, Rating, Ratings, portable
from characters.training.rules import BARE_HANDS


class PackingFacts(LedgerFacts, total=False):
    exception: bool
    """The game master let the character carry more than the limit."""


def running_adventure(campaign: Campaign) -> Adventure | None:
    if campaign.running_session_id:
        return campaign.adventures.filter(state=Adventure.State.RUNNING, sessions=campaign.running_session_id).first()
    return Adventure.objects.running().filter(campaign=campaign).first()


def _packings(sheet: Any, adventure: Any) -> QuerySet[Packing]:
    return Packing.objects.filter(character=sheet, adventure=adventure).exclude(entry__struck=True)


def with_packing(sheets: QuerySet[Any]) -> QuerySet[Any]:
    """Spares `mission_of` its queries while a game session runs."""
    packings = _packings(OuterRef("pk"), OuterRef("campaign__running_session__adventure"))
    return sheets.annotate(has_packed_for_session=Exists(packings))


def mission_of(sheet: Any) -> tuple[Adventure | None, bool]:
    """The running adventure, and whether the weapons are settled for it. The sheet comes from `with_packing`."""
    if session := sheet.campaign.running_session:
        return session.adventure, sheet.has_packed_for_session
    running = Adventure.objects.running().filter(campaign=sheet.campaign_id)
    mission = running.annotate(is_packed=Exists(_packings(sheet, OuterRef("pk")))).first()
    return mission, bool(mission and mission.is_packed)


def has_packed(sheet: Character, adventure: Adventure) -> bool:
    return _packings(sheet, adventure).exists()


def _settle_packing(act: Act, sheet: Character, entry: Entry) -> None:
    if adventure := running_adventure(act.campaign):
        Packing.objects.create(character=sheet, adventure=adventure, entry=entry)


def _has_exception(sheet: Character) -> bool:
    last_pick = sheet.entries.filter(kind="packing", struck=False).order_by("id").last()
    return bool(last_pick and last_pick.data.get("exception"))


@service
def pack(act: Act, sheet: Character, codes: Collection[str]) -> Entry:
    """A player picks once for each adventure, within the limit. The game master is bound by neither."""
    sheet, abilities = fresh(act, sheet), AbilityList(act.campaign)
    chosen, limit = (
        [each for each in portable(abilities.ratings(sheet)) if each.code in codes],
        abilities.settings.weapons_carried,
    )
    adventure = running_adventure(act.campaign)
    if not act.seat.is_master and adventure and has_packed(sheet, adventure):
        raise Refused(f"Your weapons for {adventure} are settled. Ask the {act.game.master} for an exception.")
    is_exception = sum(place_of(each) != Place.FOUND for each in chosen) > limit
    # An exception that the game master made before the start can be confirmed.
    is_confirmed = is_exception and all(each.can_attack for each in chosen) and _has_exception(sheet)
    edit = ask(sheet, Pack([each.code for each in chosen], None if act.seat.is_master or is_confirmed else limit))
    text = f"Carries {', '.join(map(str, chosen)) or 'no weapons'}{', as an exception' if is_exception else ''}"
    entry = record_edits(act, text, edit, kind="packing", data=PackingFacts(summary_only=True, exception=is_exception))
    _settle_packing(act, sheet, entry)
    return entry


def findable(seat: Seat, sheet: Character, ratings: Ratings) -> list[Rating]:
    """A player adds one find at a time, and none that is their own in the barracks. The game master adds any."""
    lacking = [each for each in portable(ratings) if not each.can_attack]
    if seat.is_master:
        return lacking
    if any(place_of(each) == Place.FOUND for each in portable(ratings)):
        return []
    carried = Change.objects.counting().filter(figure=sheet, stat="place", after=Place.CARRIED, undone=False)
    once_carried = set(carried.values_list("holding", flat=True))
    return [each for each in lacking if each.skill and not _is_own(each) and each.skill.pk not in once_carried]


def _is_own(weapon: Rating) -> bool:
    return bool(weapon.is_original or weapon.xp or (weapon.skill and weapon.skill.rating > weapon.skill.start))


@service
def find(act: Act, sheet: Character, code: str) -> Entry:
    sheet, abilities = fresh(act, sheet), AbilityList(act.campaign)
    weapon = abilities.rating(sheet, code)
    if not weapon.is_weapon or weapon.can_attack or weapon.skill is None:
        raise Refused(f"{weapon} is not a weapon that {sheet} is without.")
    if not running_adventure(act.campaign):
        raise Refused(f"No {act.game.adventure} is under way. Pick the weapons for the next one instead.")
    if code not in [each.code for each in findable(act.seat, sheet, abilities.ratings(sheet))]:
        raise Refused(f"Ask the {act.game.master} to add that: a second find, or one like your own in the barracks.")
    audience = Audience.SHEET if sheet.spare else Audience.EVERYONE
    facts = LedgerFacts(summary_only=True, loot=True, gained=weapon.name)
    edit = ask(weapon.skill, Find(), "place", Place.FOUND)
    return record_edits(act, f"Found a weapon: {weapon}", edit, kind="training", audience=audience, data=facts)


def at_hand(act: Act, sheet: Character, code: str) -> Rating:
    """The weapon for an attack."""
    abilities = AbilityList(act.campaign)
    weapon, limit = abilities.rating(sheet, code), abilities.settings.weapons_carried
    if not weapon.is_weapon:
        raise Refused(f"{weapon} is not a weapon.")
    if not weapon.can_attack:
        raise Refused(f"{sheet}'s {weapon} was left in the barracks.")
    if (
        code != BARE_HANDS
        and sum(place_of(each) == Place.CARRIED for each in portable(abilities.ratings(sheet))) > limit
    ):
        adventure = running_adventure(act.campaign)
        if adventure and not (has_packed(sheet, adventure) or _has_exception(sheet)):
            raise Refused(f"{sheet} may carry {limit} now. Pick the weapons for {adventure} first.")
    return weapon


def wielded(act: Act, sheet: Character, weapon: Rating, attack: Entry) -> Entry:
    """An attack relies on its attacker and their weapon, and settles what was taken along."""
    needs = require_in_play(act, sheet)
    if weapon.code != BARE_HANDS and weapon.skill:
        needs += writing.apply(act, [ask(weapon.skill, Wield(), "place")])
        _settle_packing(act, sheet, attack)
    return writing.attach(act, attack, needs)
