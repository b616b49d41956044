from itertools import groupby
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from campaign.decorators import action, live, master_page, page
from campaign.feed.models import Entry
from campaign.seats.models import Seat
from campaign.shortcuts import done, form_view, live_page, page_number, posted
from characters.games.lightraiders import pages, rules
from characters.games.lightraiders.forms import creation
from characters.games.lightraiders.forms import sheets as forms
from characters.games.lightraiders.models import COLUMNS, Settings, WordRune, unit_of
from characters.games.lightraiders.services import maturity, raiders, runes
from characters.ledger.history import explain
from characters.lookups import holding_for, sheet_for
from characters.sheets.services import unused_scores
from characters.sheets.wizard import Step, offer_new_scores, run_wizard
from characters.training.forms.skills import OriginalsForm
from characters.training.ratings import AbilityList


@page
def create(request: HttpRequest, seat: Seat) -> HttpResponse:
    rolled, abilities = unused_scores(seat), AbilityList(seat.campaign)

    def originals(data: Any, answers: dict[str, Any]) -> OriginalsForm:
        return OriginalsForm(data, abilities, abilities.values(answers["scores"], {}), limited=True)

    def make(answers: dict[str, Any]) -> Entry:
        chosen = answers["abilities"] + answers["weapons"]
        return raiders.create(seat, answers["name"], answers["scores"], chosen, answers["rolled"])

    steps = [
        Step("Strengths", lambda data, _: creation.ScoresForm(data, rolled), "lightraiders/create/scores.html"),
        Step("Originals", originals, "lightraiders/create/originals.html"),
        Step("Your Lightraider", lambda data, _: creation.NameForm(data), "lightraiders/create/name.html"),
    ]
    return run_wizard(request, seat, steps, make, rolled=rolled, ability_list=abilities)


@action
def roll_scores(request: HttpRequest, seat: Seat) -> HttpResponse:
    raiders.roll_scores(seat)
    offer_new_scores(request, seat)
    return done(request, reverse("lightraiders:create", args=[seat.campaign.key]))


def _require_score(code: str) -> None:
    if code not in rules.CORE_SCORES:
        raise Http404


@page
@live
def score(request: HttpRequest, seat: Seat, key: str, code: str) -> HttpResponse:
    """The ledger of one core score and its units."""
    raider, number = sheet_for(seat, key), page_number(request)
    _require_score(code)
    lines, has_more = explain(seat, raider, [COLUMNS[code], f"{COLUMNS[code]}_units"], number)
    shown = next(
        each for each in pages.scores(raider, Settings.objects.get(pk=seat.campaign_id)) if each["code"] == code
    )
    by_entry = [list(group) for _, group in groupby(lines, lambda line: line.change.entry_id)]
    context = {
        "sheet": raider,
        "score": shown,
        "title": f"{shown['name']}: {shown['value']}",
        "entries": [(group[0].card, [line.change for line in reversed(group)]) for group in by_entry],
        "next_page": has_more and number + 1,
    }
    return live_page(request, seat, "lightraiders/score.html", context)


@master_page
def award_units(request: HttpRequest, seat: Seat) -> HttpResponse:
    def save(form: forms.UnitsForm) -> None:
        data = form.cleaned_data
        maturity.award(seat, data["who"], data["code"], data["units"], data["reason"])

    form = forms.UnitsForm(posted(request), seat.campaign, request.GET.get("who", ""), request.GET.get("code", ""))
    intro = "Strength and Agility collect XP in the same way."
    return form_view(request, form, save, title="Award Maturity Units", intro=intro, button="Award")


@master_page
def raise_score(request: HttpRequest, seat: Seat, key: str, code: str) -> HttpResponse:
    raider = sheet_for(seat, key)
    _require_score(code)
    units = raider.units_of(code)
    return form_view(
        request,
        forms.RaiseForm(posted(request), initial={"cost": max(0, units)}),
        lambda form: maturity.raise_by_hand(seat, raider, code, **form.cleaned_data),
        title=f"Raise {rules.CORE_SCORES[code]} to {raider.scores[code] + 1}",
        intro=f"{unit_of(code)} collected: {units}. Whatever the point does not cost is kept.",
        button="Raise it",
    )


@master_page
def take_units(request: HttpRequest, seat: Seat) -> HttpResponse:
    def save(form: forms.LossForm) -> None:
        data = form.cleaned_data
        maturity.take(seat, data["who"], data["code"], data["units"], data["reason"])

    form = forms.LossForm(posted(request), seat.campaign, request.GET.get("who", ""), request.GET.get("code", ""))
    intro = "No rate is set, so a loss of more than has been collected is owed, and the score stays."
    if rate := seat.campaign.lightraiders.units_per_point:
        intro = f"A loss of more than has been collected costs a point for each {rate}, or part of {rate}."
    return form_view(request, form, save, title="Take Maturity Units", intro=intro, button="Take")


@master_page
def lower_score(request: HttpRequest, seat: Seat, key: str, code: str) -> HttpResponse:
    raider = sheet_for(seat, key)
    _require_score(code)
    owed = max(0, -raider.units_of(code))
    return form_view(
        request,
        forms.LowerForm(posted(request), initial={"worth": owed}),
        lambda form: maturity.lower_by_hand(seat, raider, code, **form.cleaned_data),
        title=f"Lower {rules.CORE_SCORES[code]} by 1",
        intro=f"{unit_of(code)} owed: {owed}. The point pays for them, and whatever is left over is kept.",
        button="Lower it",
    )


@action
def recite(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    runes.recite(seat, holding_for(seat, key, WordRune))
    return done(request)
