from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaign.decorators import action, master_action
from campaign.seats.models import Seat
from campaign.shortcuts import done, rolled
from characters.games.lightraiders.models import Enchantment
from characters.games.lightraiders.services import enchantments, runes
from characters.lookups import holding_for, sheet_for
from rolls.requests.models import Request


@master_action
def ask(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    return rolled(request, seat, enchantments.ask(seat, holding_for(seat, key, Enchantment)))


@action
def recite(request: HttpRequest, seat: Seat, key: str, figure_key: str) -> HttpResponse:
    raider = sheet_for(seat, figure_key)
    runes.recite_against(seat, get_object_or_404(Request, entry__key=key, answers__figure=raider), raider)
    return done(request)
