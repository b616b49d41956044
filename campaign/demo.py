"""The demo: a lived-in campaign for each game, made through the real services."""

from datetime import datetime, time, timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from campaign.games import GAMES
from campaign.models import Campaign, Entry, GameSession, User
from campaign.services.accounts import create_user
from campaign.services.links import Purpose, make_link


@transaction.atomic
def fill() -> None:
    for game in GAMES.values():
        username = game.master.lower().replace(" ", "-")
        if not User.objects.filter(username=username).exists():
            master = create_user(game.master, username=username)
            master.is_owner = not User.objects.filter(is_owner=True).exists()
            master.may_create_campaigns = True
            master.save()
            game.fill_demo(master)


def backdate(session: GameSession, days_ago: int) -> None:
    """Spread a session that was played in a moment, and whatever came before it, over a past evening."""
    zone = session.campaign.zone
    day = timezone.now().astimezone(zone).date() - timedelta(days=days_ago)
    start, length = datetime.combine(day, time(19), zone), timedelta(hours=3)
    entries = list(session.entries.order_by("id"))
    for number, entry in enumerate(entries):
        entry.at = start + length * number / len(entries)
    Entry.objects.bulk_update(entries, ["at"])
    session.campaign.entries.filter(session=None, at__gt=start).update(at=start - timedelta(minutes=10))
    GameSession.objects.filter(pk=session.pk).update(date=day, started_at=start, ended_at=start + length)


def fresh_links() -> list[tuple[str, str]]:
    """A label and a path for everyone in each game's demo campaign."""
    links = []
    for game in GAMES.values():
        campaign = Campaign.objects.filter(game_slug=game.slug, deleted_at=None).order_by("id").first()
        for seat in campaign.seats.exclude(user=None) if campaign else []:
            figure = seat.figures.first()
            who = game.master if seat.is_master else str(figure or seat)
            destination = reverse("enter", args=[seat.campaign.key])
            path = make_link(Purpose.RECOVERY, user=seat.user, destination=destination)
            links.append((f"{game.short_title}, {who}", path))
    return links
