from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response

from campaign.models import Campaign
from campaign.pictures.encoding import SIZES
from campaign.pictures.permissions import may_see
from campaign.seats.models import Seat


def picture_url(campaign: Campaign, digest: str, size: str = "page", base: str = "") -> str:
    """`base` is for a page without a seat, which serves pictures at `BASE/DIGEST/SIZE/`."""
    return f"{base or campaign.get_absolute_url() + 'pictures/'}{digest}/{size}/"


def picture_response(
    request: HttpRequest, campaign: Campaign, seat: Seat | None, digest: str, size: str
) -> HttpResponse:
    """With no seat, only what everyone may see. No shared cache keeps it, and a browser asks before each use."""
    if size not in SIZES or not may_see(campaign, seat, digest):
        raise Http404
    headers = {"ETag": f'"{digest}-{size}"', "Cache-Control": "private, no-cache"}
    if unchanged := get_conditional_response(request, headers["ETag"]):
        for name, value in headers.items():
            unchanged[name] = value
        return unchanged
    content = campaign.pictures.filter(digest=digest).values_list(size, flat=True).first()
    if content is None:
        raise Http404
    return HttpResponse(bytes(content), content_type="image/webp", headers=headers)
