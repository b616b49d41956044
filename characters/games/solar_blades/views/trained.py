from django import forms
from django.http import HttpRequest, HttpResponse

from campaign.decorators import action, master_action
from campaign.seats.models import Seat
from campaign.shortcuts import rolled, valid
from characters.games.solar_blades.forms.rolls import AttackForm, CircumstancesForm, SolarAskForm
from characters.games.solar_blades.services import attribute_tests, trained
from characters.lookups import sheet_for
from characters.table import panels
from rolls.requests.views import request_answered


class RatingForm(AttackForm):
    code = forms.CharField(max_length=16)


class RatingTestForm(CircumstancesForm):
    code = forms.CharField(max_length=16)


class AskAbilityForm(SolarAskForm):
    test = forms.ChoiceField(required=False)
    ability = forms.CharField(max_length=16)


@action
def test(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    hero, form = sheet_for(seat, key), RatingTestForm(request.POST)
    data, how = valid(form), form.circumstances()
    if asked := request_answered(request, hero):
        dice = data["faces"], data["audience"], data["left_out"]
        return rolled(request, seat, attribute_tests.answer_as(seat, asked, hero, how, *dice))
    return rolled(request, seat, trained.test_ability(seat, hero, data["code"], how, form.throw()))


@action
def attack(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    hero, form = sheet_for(seat, key), RatingForm(request.POST, panels.targets_for(seat))
    data = valid(form)
    entry = trained.attack(seat, hero, data["code"], data["target"], form.circumstances(), form.throw())
    return rolled(request, seat, entry)


@master_action
def ask(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = AskAbilityForm(request.POST, seat.campaign)
    code, asked = valid(form)["ability"], form.arguments()
    return rolled(request, seat, trained.ask(seat, asked["figures"], code, asked["how"], asked["audience"]))
