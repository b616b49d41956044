"""Tells someone who had a seat why a campaign no longer opens. Anyone else learns nothing, not even that it exists.

A seat forgets its former holders, so the browser remembers. It does so in a signed cookie, as reading a page must
need no write to the database.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.template.defaultfilters import date as format_date
from django.utils import timezone

from campaign.accounts.models import User
from campaign.models import Campaign
from campaign.seats.models import Seat


def _remembered(request: HttpRequest, user: User, campaign_key: str) -> str:
    """Salted with the user, so that the next person to sign in on this browser is a stranger."""
    return request.get_signed_cookie(f"seat_{campaign_key}", default="", salt=user.key) or ""


def remember(request: HttpRequest, response: HttpResponseBase, user: User, seat: Seat) -> None:
    campaign = seat.campaign
    if _remembered(request, user, campaign.key) != seat.key:
        response.set_signed_cookie(
            f"seat_{campaign.key}",
            seat.key,
            salt=user.key,
            max_age=settings.SESSION_COOKIE_AGE,
            path=campaign.get_absolute_url(),
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )


def cause(request: HttpRequest, user: User, campaign_key: str) -> str:
    """For a user with no seat in a campaign of that key. Empty unless they had one."""
    seats = Seat.objects.filter(campaign__key=campaign_key).select_related("campaign")
    if kept := seats.filter(user=user, campaign__deleted_at__isnull=False).first():
        return _deleted(kept.campaign, may_bring_back=kept.is_master)
    seat_key = _remembered(request, user, campaign_key)
    if not seat_key:
        return ""
    seat = seats.filter(key=seat_key).first()
    if seat is None:
        return "" if seats.exists() else "This campaign has been deleted for good."
    master = seat.campaign.game.master
    if seat.removed_at:
        return f"The {master} has removed you from this campaign. To play again, ask for a new invite."
    if seat.campaign.deleted_at:
        return _deleted(seat.campaign, may_bring_back=False)
    return f"Your seat has moved to another device. To play on this one, ask the {master} for a link to your seat."


def _deleted(campaign: Campaign, *, may_bring_back: bool) -> str:
    if campaign.erased_at <= timezone.now():
        return f"{campaign} has been deleted for good."
    until = format_date(campaign.erased_at.astimezone(campaign.zone), "j F Y")
    if may_bring_back:
        return f"{campaign} has been deleted. Until {until} you can bring it back, under Your campaigns."
    return f"{campaign} has been deleted. Until {until} the {campaign.game.master} can bring it back."
