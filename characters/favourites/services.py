from collections.abc import Mapping

from campaign.acts import Act, service
from campaign.exceptions import Refused
from campaign.feed.models import Audience, Entry
from characters.favourites.models import MAX_NAMES, PinnedHolding, PinnedNames
from characters.favourites.offers import read_offers
from characters.sheets.models import Character

# Two rows on a phone.
MAX_PINS = 6


@service
def pin(act: Act, character: Character, ticks: Mapping[str, bool]) -> Entry:
    """Pin or unpin by each favourite's `name`. The others stay as they are."""
    act.require_control(character)
    sheet, offers = read_offers(act.seat, character.key)
    count = sum(ticks.get(each.name, is_pinned) for each, is_pinned in offers)
    if count > MAX_PINS and any(ticks.values()):
        raise Refused(f"That makes {count} favourites, and there is room for {MAX_PINS}. Unpin some.")
    kept, _ = PinnedNames.objects.get_or_create(character_id=sheet.pk)
    for each, is_pinned in offers:
        if ticks.get(each.name, is_pinned) == is_pinned:
            continue
        if isinstance(each.subject, str):
            kept.names = [name for name in kept.names if name != each.name] if is_pinned else [*kept.names, each.name]
        elif is_pinned:
            PinnedHolding.objects.filter(holding=each.subject.pk).delete()
        else:
            PinnedHolding.objects.create(holding_id=each.subject.pk)
    kept.names = kept.names[-MAX_NAMES:]
    kept.save()
    return act.refresh_pages(figure=sheet, audience=Audience.SHEET)
