from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaign.decorators import master_page
from campaign.feed.models import Entry
from campaign.seats.models import Seat
from campaign.shortcuts import form_view, posted, rolled
from characters.combat.services import opponents
from characters.games.solar_blades.ships import forms
from characters.games.solar_blades.ships.models import EnemyShip
from characters.games.solar_blades.ships.services import enemies

FORM = "combat/opponent_form.html"


def _enemy_for(seat: Seat, key: str) -> EnemyShip:
    return get_object_or_404(EnemyShip, campaign=seat.campaign_id, key=key)


@master_page
def add(request: HttpRequest, seat: Seat, key: str = "") -> HttpResponse:
    """With a key, the form starts as a copy of that ship."""
    like = _enemy_for(seat, key) if key else None

    def save(form: forms.NewEnemyShipForm) -> None:
        values = form.numbers() | {"notes": form.cleaned_data["notes"]}
        enemies.add(seat, values, form.attacks(), form.cleaned_data["count"], like.picture if like else "")

    form = forms.NewEnemyShipForm(posted(request), seat.campaign, like)
    return form_view(request, form, save, template=FORM, title="New enemy ships", button="Add", is_ship=True)


@master_page
def edit(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    ship = _enemy_for(seat, key)
    return form_view(
        request,
        forms.EnemyShipForm(posted(request), seat.campaign, ship, editing=True),
        lambda form: opponents.edit(seat, ship, *form.changes()),
        template=FORM,
        title=ship.name,
        opponent=ship,
    )


def _maneuver(
    request: HttpRequest, seat: Seat, key: str, form_class: Any, service: Callable[..., Entry], chosen: str, verb: str
) -> HttpResponse:
    ship = _enemy_for(seat, key)

    def save(form: forms.ManeuverForm) -> HttpResponse:
        data = form.cleaned_data
        return rolled(request, seat, service(seat, ship, data[chosen], data["mode"], form.throw()))

    return form_view(
        request, form_class(posted(request), ship), save, title=f"{ship} {verb}", button="Roll", rolls=True
    )


@master_page
def evade(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    return _maneuver(request, seat, key, forms.FoeEvadeForm, enemies.evade, "evasion", "evades")


@master_page
def ram(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    return _maneuver(request, seat, key, forms.FoeRamForm, enemies.ram, "target", "rams")


@master_page
def mend(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    return _maneuver(request, seat, key, forms.FoeMendForm, enemies.mend, "fault", "makes a repair")
