from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.decorators import action, page
from campaign.seats.models import Seat
from campaign.shortcuts import done, form_view, posted
from characters.games.solar_blades import pages
from characters.games.solar_blades.forms import creation
from characters.games.solar_blades.forms import sheets as forms
from characters.games.solar_blades.models import rules_of
from characters.games.solar_blades.services import heroes, levels
from characters.lookups import sheet_for
from characters.sheets.services import unused_scores
from characters.sheets.wizard import Step, offer_new_scores, run_wizard
from rolls.forms import without_real_dice


@page
def create(request: HttpRequest, seat: Seat) -> HttpResponse:
    rolled, house = unused_scores(seat), rules_of(seat.campaign)
    steps = [
        Step("Attributes", lambda data, _: creation.FirstStepForm(data, rolled, house), "solar_blades/create/attributes.html"),
        Step("Who are you?", lambda data, _: creation.IdentityForm(data, house), "solar_blades/create/identity.html"),
        Step("Last numbers", lambda data, answers: creation.LastStepForm(data, answers, house)),
    ]
    context = {"rolled": rolled, "archetypes": pages.archetype_cards(house)}
    return run_wizard(request, seat, steps, lambda answers: heroes.create(seat, **answers), **context)


@action
def roll_attributes(request: HttpRequest, seat: Seat) -> HttpResponse:
    heroes.roll_attributes(seat)
    offer_new_scores(request, seat)
    return done(request, pages.address(seat, "create"))


@page
def level_up(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    hero = sheet_for(seat, key)
    if request.method != "POST" and not hero.level_is_due:
        return redirect("progress", seat.campaign.key, hero.key)

    def save(form: forms.LevelUpForm) -> HttpResponse:
        entry = levels.level_up(seat, hero, **form.cleaned_data)
        return redirect("entry", seat.campaign.key, entry.key)

    form = forms.LevelUpForm(posted(request), initial={"level": hero.level + 1})
    without_real_dice(form, seat.campaign)
    return form_view(request, form, save, template="solar_blades/level_up.html", sheet=hero, **pages.level_up(hero))


@page
def credit_points(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    hero = sheet_for(seat, key)

    def save(form: forms.CreditPointsForm) -> None:
        data = form.cleaned_data
        heroes.add_credit_points(
            seat, hero, data["amount"] * (1 if data["direction"] == "gain" else -1), data["reason"]
        )

    return form_view(request, forms.CreditPointsForm(posted(request)), save, title=f"{hero} has {hero.credit_points}")
