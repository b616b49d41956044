"""What the game masters keep at hand on the table: the checks to ask for, and the ratings on the party's cards."""

from collections.abc import Mapping, Sequence

from campaign.acts import Act, master_service
from campaign.exceptions import Refused
from campaign.feed.models import Audience, Entry
from campaign.text import fold
from characters.games.lightraiders import rules
from characters.games.lightraiders.models import MAX_SHORTLIST, Raider, Settings
from characters.games.lightraiders.services import checks
from characters.training.ratings import AbilityList, skills_of
from characters.training.rules import Kind
from rolls.requests.models import Request

RECENT_CHECKS = 3
REQUESTS_READ = 30
# About what two lines of a card hold, and what a number and its gap take of that.
LETTERS_ON_A_CARD = 80
LETTERS_FOR_A_NUMBER = 5

Named = tuple[str, str]
"""A code and its name."""
Shown = tuple[str, str, int]
"""A label, the name that it stands for, and a value."""


def groups(abilities: AbilityList) -> list[tuple[str, list[Named]]]:
    def group(*kinds: Kind) -> list[Named]:
        return [(each.code, each.name) for each in abilities.of_kind(*kinds)]

    return [
        ("Everyone has", group(Kind.COMMON, Kind.VITALITY)),
        ("Optional abilities", group(Kind.OPTIONAL)),
        ("Strengths", list(rules.CORE_SCORES.items())),
        ("Armor", group(Kind.ARMOR)),
        ("Weapons", group(Kind.WEAPON)),
    ]


def quick_checks(abilities: AbilityList) -> list[Named]:
    """The pinned, and then the recent. Those go by name, so that asking for one again moves no button."""
    names, campaign = checks.checkable(abilities), abilities.campaign
    pinned = [code for code in campaign.lightraiders.pinned_checks if code in names]
    requests = Request.objects.filter(entry__campaign=campaign, kind=checks.Check.name).order_by("-entry_id")
    asked = dict.fromkeys(detail["code"] for detail in requests.values_list("detail", flat=True)[:REQUESTS_READ])
    recent = [code for code in asked if code in names and code not in pinned][:RECENT_CHECKS]
    return [(code, names[code]) for code in pinned + sorted(recent, key=lambda code: fold(names[code]))]


def card_ratings(abilities: AbilityList, party: Sequence[Raider]) -> dict[int, list[Shown]]:
    """By character. Codes stand in for the names where those would not fit."""
    names = checks.checkable(abilities)
    codes = [code for code in abilities.campaign.lightraiders.card_ratings if code in names]
    names_fit = sum(len(names[code]) + LETTERS_FOR_A_NUMBER for code in codes) <= LETTERS_ON_A_CARD
    skills = skills_of(party) if set(codes) - rules.CORE_SCORES.keys() else None
    cards = {}
    for raider in party:
        values = raider.scores
        if skills is not None:
            values |= {code: each.value for code, each in abilities.rate(raider.scores, skills[raider.pk]).items()}
        cards[raider.pk] = [(names[code] if names_fit else code, names[code], values[code]) for code in codes]
    return cards


@master_service
def change(act: Act, shortlist: str, ticks: Mapping[str, bool]) -> Entry:
    """`shortlist` is a column of the settings. Codes that `ticks` does not name stay as they are."""
    settings, names = Settings.objects.get(campaign=act.campaign), checks.checkable(AbilityList(act.campaign))
    wanted = dict.fromkeys(getattr(settings, shortlist), True) | dict(ticks)
    codes = [code for code, ticked in wanted.items() if ticked and code in names]
    if len(codes) > MAX_SHORTLIST:
        raise Refused(f"That makes {len(codes)}, and there is room for {MAX_SHORTLIST}. Untick some.")
    setattr(settings, shortlist, codes)
    settings.save(update_fields=[shortlist])
    return act.refresh_pages(audience=Audience.MASTERS)
