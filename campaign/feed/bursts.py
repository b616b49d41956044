"""The shots of a burst are shown together. Each has its number as `shot`, and so have the rolls that it leads to."""

from django.db.models import QuerySet

from campaign.feed.cards import Card, cards
from campaign.feed.models import Entry


def with_burst(card: Card) -> list[Card]:
    """Each shot of its burst, followed by what that led to. Any other card stands alone, and takes no query."""
    if "shot" not in card.entry.data:
        return [card]
    ids = level = list(_shots_beside(card.entry).values_list("pk", flat=True))
    while level := list(_numbered(card.entry).filter(about__in=level).values_list("pk", flat=True)):
        ids = ids + level
    found = cards(card.seat, Entry.objects.filter(pk__in=[card.entry.pk, *ids]))
    return sorted(found, key=lambda each: (each.entry.data["shot"], each.entry.pk))


def _numbered(entry: Entry) -> QuerySet[Entry]:
    return Entry.objects.filter(figure=entry.figure_id, quiet=False, data__has_key="shot").order_by("pk")


def _shots_beside(entry: Entry) -> QuerySet[Entry]:
    """One act made them, so they run from a first shot up to the figure's next first shot."""
    while entry.about and "shot" in entry.about.data:
        entry = entry.about
    shots = _numbered(entry).exclude(about__kind="roll")
    firsts = shots.filter(data__shot=1).values_list("pk", flat=True)
    start, end = firsts.filter(pk__lte=entry.pk).last(), firsts.filter(pk__gt=entry.pk).first()
    shots = shots.filter(pk__gte=start or entry.pk)
    return shots.filter(pk__lt=end) if end else shots
