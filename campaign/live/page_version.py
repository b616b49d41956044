"""A page that stays open across an upgrade has the old scripts and forms, so it must load itself again."""

from django.contrib.staticfiles.storage import staticfiles_storage
from django.http import HttpRequest

from campaign.seats.models import Seat


def page_version(seat: Seat) -> str:
    """Differs for a new role too. Static files have no hash under `serve --dev`."""
    return f"{'master' if seat.is_master else 'player'}-{getattr(staticfiles_storage, 'manifest_hash', '')}"


def is_from_outdated_page(request: HttpRequest, seat: Seat) -> bool:
    """Only a page sends a Referer. Other clients of the stream need name no version."""
    return "Referer" in request.headers and request.GET.get("version") != page_version(seat)
