"""The demo: a lived-in campaign for each game, made through the real services."""

from django.db import transaction
from django.urls import reverse

from campaign.accounts.links import Purpose, make_link
from campaign.accounts.models import User
from campaign.accounts.services import create_user
from campaign.games import GAMES
from campaign.models import Campaign
from starledger.demo import lightraiders, solar_blades
from starledger.screen import pairing

DEMOS = {"solar_blades": solar_blades.fill, "lightraiders": lightraiders.fill}


@transaction.atomic
def fill() -> None:
    for game in (GAMES[slug] for slug in DEMOS):
        username = game.master.lower().replace(" ", "-")
        if not User.objects.filter(username=username).exists():
            master = create_user(game.master, username=username)
            master.is_owner = not User.objects.filter(is_owner=True).exists()
            master.may_create_campaigns = True
            master.save()
            DEMOS[game.slug](master)


def fresh_links() -> list[tuple[str, str]]:
    """A label and a path for everyone in each game's demo campaign."""
    links = []
    for game in (GAMES[slug] for slug in DEMOS):
        campaign = Campaign.objects.filter(game_slug=game.slug, deleted_at=None).order_by("id").first()
        for seat in campaign.seats.exclude(user=None) if campaign else []:
            figure = seat.figures.first()
            who = game.master if seat.is_master else str(figure or seat)
            destination = reverse("enter", args=[seat.campaign.key])
            path = make_link(Purpose.RECOVERY, user=seat.user, destination=destination)
            links.append((f"{game.short_title}, {who}", path))
        if campaign:
            links.append((f"{game.short_title}, Table screen", pairing.make_link(campaign)))
    return links
