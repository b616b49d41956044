from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaign.decorators import action, page
from campaign.seats.models import Seat
from campaign.shortcuts import done, form_view, posted, rolled, valid
from characters.games.solar_blades.ships import forms
from characters.games.solar_blades.ships.models import ShipWeapon
from characters.games.solar_blades.ships.services import criticals, engineering, gunnery, piloting
from characters.games.solar_blades.ships.views.sheets import ship_for
from characters.lookups import sheet_for
from rolls.forms import ThrowForm
from rolls.views import roll_entry


def _aboard(seat: Seat, key: str, hero_key: str, form: forms.StationForm) -> tuple[Any, Any, dict[str, Any]]:
    return ship_for(seat, key), sheet_for(seat, hero_key), valid(form)


@action
def pilot(request: HttpRequest, seat: Seat, key: str, hero_key: str) -> HttpResponse:
    ship, hero, _ = _aboard(seat, key, hero_key, form := forms.AimedForm(request.POST, seat.campaign))
    return rolled(request, seat, piloting.pilot(seat, ship, hero, form.how(), form.throw()))


@action
def evade(request: HttpRequest, seat: Seat, key: str, hero_key: str) -> HttpResponse:
    ship, hero, data = _aboard(seat, key, hero_key, form := forms.EvadeForm(request.POST))
    return rolled(request, seat, piloting.evade(seat, ship, hero, data["evasion"], form.how(), form.throw()))


@action
def ram(request: HttpRequest, seat: Seat, key: str, hero_key: str) -> HttpResponse:
    ship, hero, _ = _aboard(seat, key, hero_key, form := forms.AimedForm(request.POST, seat.campaign))
    return rolled(request, seat, piloting.ram(seat, ship, hero, form.how(), form.throw()))


@action
def fire(request: HttpRequest, seat: Seat, key: str, hero_key: str) -> HttpResponse:
    ship, hero, data = _aboard(seat, key, hero_key, form := forms.FireForm(request.POST, seat.campaign))
    weapon = get_object_or_404(ShipWeapon, figure=ship, key=data["weapon"])
    return rolled(request, seat, gunnery.fire(seat, weapon, hero, form.how(), form.throw()))


@action
def boost(request: HttpRequest, seat: Seat, key: str, hero_key: str) -> HttpResponse:
    ship, hero, data = _aboard(seat, key, hero_key, form := forms.BoostForm(request.POST))
    entry = engineering.boost(seat, ship, hero, data["system"], form.how(), form.throw(), data["d6"])
    return rolled(request, seat, entry)


@action
def patch(request: HttpRequest, seat: Seat, key: str, hero_key: str) -> HttpResponse:
    ship, hero, _ = _aboard(seat, key, hero_key, form := forms.StationForm(request.POST))
    return rolled(request, seat, engineering.patch(seat, ship, hero, form.how(), form.throw()))


@action
def mend(request: HttpRequest, seat: Seat, key: str, hero_key: str) -> HttpResponse:
    ship, hero, data = _aboard(seat, key, hero_key, form := forms.FaultForm(request.POST))
    return rolled(request, seat, engineering.mend(seat, ship, hero, data["fault"], form.how(), form.throw()))


@action
def durability(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    ship, form = ship_for(seat, key), ThrowForm(request.POST)
    valid(form)
    return rolled(request, seat, engineering.roll_durability(seat, ship, form.throw()))


@action
def collide(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    piloting.collide(seat, roll_entry(seat, key))
    return done(request)


@action
def lose_durability(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    engineering.lose_durability(seat, roll_entry(seat, key))
    return done(request)


@page
def restore_hull(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    entry = roll_entry(seat, key)
    if entry.roll.kind != engineering.Patching.name:
        raise Http404
    facts = entry.roll.detail
    return form_view(
        request,
        forms.HullForm(posted(request)),
        lambda form: engineering.restore_hull(seat, entry, form.cleaned_data["amount"]),
        title="Emergency repair",
        intro=f"{entry.figure}'s Level of {facts['level']} will be added." if facts["smart"] else "",
        button="Restore Hull",
    )


@page
def real_critical_die(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    entry = roll_entry(seat, key)
    return form_view(
        request,
        forms.RealDieForm(posted(request)),
        lambda form: criticals.use_real_die(seat, entry, [form.cleaned_data["face"]]),
        title="Critical hit on a ship",
        intro="The server's d6 becomes void, and yours counts.",
        button="Use it",
    )
