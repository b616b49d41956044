from typing import Any

from django import template
from django.template import Context

from campaign.seats.models import Seat
from campaign.templatetags.starledger import here
from characters.favourites import offers
from characters.figure_kinds import kind_of
from characters.gear.models import Holding
from characters.rulebook import Favourite

register = template.Library()


@register.simple_tag(takes_context=True)
def pinned_favourites(context: Context) -> list[Favourite]:
    """Those of the sheet whose page this is."""
    sheet = context["sheet"]
    if context["campaign"].archived_at or not offers.has_pins(sheet):
        return []
    shown: Any = context.flatten()
    return [each for each, is_pinned in offers.offers(sheet, shown) if is_pinned]


@register.simple_tag(takes_context=True)
def favourite_address(context: Context, favourite: Favourite) -> str:
    return here(context, favourite.view, *favourite.args)


@register.simple_tag
def pinned_state(seat: Seat, holding: Holding) -> bool | None:
    """None for what cannot be pinned."""
    if not kind_of(holding.figure).has_favourites or seat.campaign.archived_at:
        return None
    _, found = offers.read_offers(seat, holding.figure.key)
    return next((is_pinned for each, is_pinned in found if each.name == holding.key), None)
