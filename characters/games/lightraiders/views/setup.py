from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaign.decorators import master_page
from campaign.forms import changes_in
from campaign.seats.models import Seat
from campaign.shortcuts import form_view, is_htmx, posted
from characters.games.lightraiders import shortlists
from characters.games.lightraiders.forms.setup import ShortlistForm, WeaponsForm
from characters.games.lightraiders.services import combat
from characters.training.ratings import AbilityList


def _back(request: HttpRequest, seat: Seat, name: str) -> str:
    """A dialog leaves its page where it is."""
    return "" if is_htmx(request) else reverse(name, args=[seat.campaign.key])


def _shortlist(request: HttpRequest, seat: Seat, column: str, title: str, intro: str) -> HttpResponse:
    return form_view(
        request,
        ShortlistForm(posted(request), AbilityList(seat.campaign), getattr(seat.campaign.lightraiders, column)),
        lambda form: shortlists.change(seat, column, changes_in(form)),
        template="lightraiders/shortlist.html",
        then=_back(request, seat, "table"),
        title=title,
        intro=intro,
    )


@master_page
def pin_checks(request: HttpRequest, seat: Seat) -> HttpResponse:
    intro = "Each gets a button on the table, before the three others that were last asked for."
    return _shortlist(request, seat, "pinned_checks", "Pinned checks", intro)


@master_page
def card_ratings(request: HttpRequest, seat: Seat) -> HttpResponse:
    intro = "Up to twelve in all, for game masters. Players see the core scores, whatever you choose."
    return _shortlist(request, seat, "card_ratings", "Ratings on the party's cards", intro)


@master_page
def weapon_damage(request: HttpRequest, seat: Seat) -> HttpResponse:
    return form_view(
        request,
        WeaponsForm(posted(request), AbilityList(seat.campaign)),
        lambda form: combat.set_damage(seat, changes_in(form)),
        template="lightraiders/weapon_damage.html",
        then=_back(request, seat, "ability_list"),
        title="Weapons' damage",
        intro="Dice from your book, such as 1d8. One that is left empty is asked for on its first hit.",
    )
