"""Which weapons a character has along."""

from collections.abc import Collection, Iterator

from django.db.models import Count

from campaign.acts import Act, service
from campaign.errors import Refused
from campaign.models import Adventure, Audience, Campaign, Entry
from characters.ledger.undoing import reverse
from characters.ledger.writing import fresh, record, set_to
from characters.models import Character
from characters.training.models import Packing, Skill
from characters.training.ratings import AbilityList, Rating, Ratings, skills_of
from characters.training.rules import BARE_HANDS
from characters.training.services.skills import edit

Place = Skill.Place
SUMMARY = {"summary_only": True}


def running_adventure(campaign: Campaign) -> Adventure | None:
    running = campaign.adventures.filter(state=Adventure.State.RUNNING)
    if campaign.running_session_id:
        return running.filter(sessions=campaign.running_session_id).first()
    return running.order_by("-sessions__date", "-sessions__id").first()


def portable(ratings: Ratings) -> list[Rating]:
    return sorted((each for each in ratings.values() if each.is_weapon and each.code != BARE_HANDS), key=str)


def place_of(weapon: Rating) -> int:
    return weapon.skill.place if weapon.skill else Place.BARRACKS


def has_packed(sheet: Character, adventure: Adventure) -> bool:
    return Packing.objects.filter(character=sheet, adventure=adventure).exists()


def _settle_packing(act: Act, sheet: Character) -> bool:
    """Whether this was the moment that settled it."""
    adventure = running_adventure(act.campaign)
    return bool(adventure) and Packing.objects.get_or_create(character=sheet, adventure=adventure)[1]


@service
def pack(act: Act, sheet: Character, codes: Collection[str]) -> Entry:
    """A player picks once for each adventure, within the limit. The game master is bound by neither."""
    sheet, abilities = fresh(act, sheet), AbilityList(act.campaign)
    weapons = portable(abilities.ratings(sheet))
    chosen = [each for each in weapons if each.code in codes]
    over_limit = sum(place_of(each) != Place.FOUND for each in chosen) > abilities.settings.weapons_carried
    if not act.seat.is_master:
        adventure = running_adventure(act.campaign)
        if adventure and has_packed(sheet, adventure):
            raise Refused(f"Your weapons for {adventure} are settled. Ask the {act.game.master} for an exception.")
        # An exception that the game master made before the start can be confirmed.
        if over_limit and not all(each.can_attack for each in chosen):
            raise Refused(f"Carry at most {abilities.settings.weapons_carried} weapons.")
    facts = SUMMARY | {"settled": _settle_packing(act, sheet)}
    edits = [edit(each, place=(place_of(each) or Place.CARRIED) * (each in chosen)) for each in weapons]
    text = f"Carries {', '.join(map(str, chosen)) or 'no weapons'}{', as an exception' * over_limit}"
    return record(act, text, *edits, kind="packing", figure=sheet, data=facts)


def undo_pack(act: Act, entry: Entry) -> Entry:
    """Undoing the pick that settled a character's weapons lets the player pick again."""
    if entry.data["settled"]:
        Packing.objects.filter(character=entry.figure_id, adventure=running_adventure(act.campaign)).delete()
    return reverse(act, entry, kind="training")


@service
def find(act: Act, sheet: Character, code: str) -> Entry:
    sheet = fresh(act, sheet)
    weapon = AbilityList(act.campaign).rating(sheet, code)
    if not weapon.is_weapon or weapon.can_attack:
        raise Refused(f"{weapon} is not a weapon that {sheet} is without.")
    if not running_adventure(act.campaign):
        raise Refused(f"No {act.game.adventure} is under way. Pick the weapons for the next one instead.")
    found = edit(weapon, place=Place.FOUND)
    audience = Audience.SHEET if sheet.spare else Audience.EVERYONE
    return record(
        act, f"Found a weapon: {weapon}", found, kind="training", audience=audience, data=SUMMARY | {"loot": True}
    )


def wield(act: Act, sheet: Character, code: str) -> Rating:
    """The weapon for an attack. The first attack of an adventure settles what was taken along."""
    weapon = AbilityList(act.campaign).rating(sheet, code)
    if not weapon.is_weapon:
        raise Refused(f"{weapon} is not a weapon.")
    if not weapon.can_attack:
        raise Refused(f"{sheet}'s {weapon} was left in the barracks.")
    if weapon.code != BARE_HANDS:
        _settle_packing(act, sheet)
    return weapon


def _beyond_the_limit(act: Act) -> Iterator[Skill]:
    """The weakest weapons of those who carry too many."""
    abilities = AbilityList(act.campaign)
    limit = abilities.settings.weapons_carried
    laden = Skill.objects.filter(ability__campaign=act.campaign, place=Place.CARRIED)
    laden_ids = laden.values("figure").annotate(count=Count("pk")).filter(count__gt=limit).values("figure")
    sheets = list(abilities.game.sheets(act.campaign).filter(pk__in=laden_ids))
    known = skills_of(sheets)
    for sheet in sheets:
        weapons = portable(abilities.rate(abilities.scores_of(sheet), known[sheet.pk]))
        carried = sorted((each for each in weapons if place_of(each) == Place.CARRIED), key=lambda each: -each.value)
        yield from (known[sheet.pk][each.code] for each in carried[limit:])


def stow_extras(act: Act, about: Entry) -> None:
    """A find or an exception lasts for one adventure, or the next one's first attack would settle it again."""
    for skill in (*Skill.objects.filter(ability__campaign=act.campaign, place=Place.FOUND), *_beyond_the_limit(act)):
        text, change = f"{skill} goes to the barracks", set_to(skill, place=Place.BARRACKS)
        record(act, text, change, kind="reset", about=about, quiet=True, data=SUMMARY)
