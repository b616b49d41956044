from dataclasses import replace
from typing import Any

from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import urlencode

from campaign.decorators import master_page
from campaign.exceptions import Gone
from campaign.previews import Preview, preview_view
from campaign.seats.models import Seat
from campaign.shortcuts import posted
from characters.games.solar_blades.house_rules import forms, services
from characters.games.solar_blades.house_rules.page import key_of
from characters.games.solar_blades.house_rules.services import Revision
from characters.games.solar_blades.models import Hero, rules_of
from characters.games.solar_blades.rules.archetypes import BOOK_ARCHETYPES, OWN_CODES, AbilityRule, ArchetypeRule
from characters.games.solar_blades.rules.house import ARCHETYPE, BOOK, HouseRules

PART_FORMS: dict[str, tuple[str, type[forms.PartsForm]]] = {
    "levels": ("The Level table", forms.LevelTableForm),
    "rulings": ("Rulings to choose", forms.RulingsForm),
}


def _previewed(
    request: HttpRequest, seat: Seat, form: Form, revision: Revision, section: str, **context: Any
) -> HttpResponse:
    def foresee(form: Form) -> Preview:
        shown = services.foresee(seat.campaign, revision)
        return Preview(shown, (lambda: services.change(seat, revision)) if shown["lines"] else None)

    back = f"{reverse('rules', args=[seat.campaign.key])}#{section}"
    template = "solar_blades/house_rules/change.html"
    return preview_view(request, form, foresee, template=template, then=back, back=back, **context)


def _variant(request: HttpRequest, label: str, **query: str) -> dict[str, str]:
    return {"label": label, "address": f"{request.path}?{urlencode(request.GET.dict() | query)}"}


@master_page
def parts(request: HttpRequest, seat: Seat, place: str) -> HttpResponse:
    if place not in PART_FORMS:
        raise Http404
    (title, form_class), house = PART_FORMS[place], rules_of(seat.campaign)
    usual = BOOK.parts(form_class.base_fields)
    if "reset" in request.GET:
        return _previewed(request, seat, Form({}), lambda house: usual, place, title=f"{title}: back to the usual")
    form = form_class(posted(request), house)
    other = house.parts(usual) != usual and _variant(request, "Back to the usual", reset="1")
    return _previewed(request, seat, form, form.revise, place, title=title, other=other)


def _archetype(key: str, house: HouseRules) -> tuple[str, ArchetypeRule]:
    for code, rule in house.archetypes.items():
        if key_of(code) == key:
            return code, rule
    raise Gone("That Archetype has been removed.")


@master_page
def new_archetype(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = forms.ArchetypeForm(posted(request), rules_of(seat.campaign))
    intro = "Add its Special Abilities once it is saved."
    return _previewed(request, seat, form, form.revise, "archetypes", title="New Archetype", intro=intro)


@master_page
def archetype(request: HttpRequest, seat: Seat, code: str) -> HttpResponse:
    house = rules_of(seat.campaign)
    code, rule = _archetype(code, house)
    label = "Back to the book's" if code in BOOK_ARCHETYPES else "Remove"
    if "reset" in request.GET:
        title = f"{label}: {rule.name}"
        return _previewed(request, seat, Form({}), lambda house: {ARCHETYPE + code: None}, "archetypes", title=title)
    form = forms.ArchetypeForm(posted(request), house, code)
    other = code in house.own_archetypes and _variant(request, label, reset="1")
    return _previewed(request, seat, form, form.revise, "archetypes", title=rule.name, other=other)


def _without(code: str, ability: AbilityRule) -> Revision:
    def revise(house: HouseRules) -> dict[str, Any]:
        rule = forms.present(house, code)
        kept = tuple(each for each in rule.abilities if each.code != ability.code)
        return {ARCHETYPE + code: replace(rule, abilities=kept)}

    return revise


@master_page
def ability(request: HttpRequest, seat: Seat, code: str) -> HttpResponse:
    code, rule = _archetype(code, rules_of(seat.campaign))
    form: forms.KnownAbilityForm | forms.AbilityForm
    title, other = f"A Special Ability for {rule.name}", None
    if "known" in request.GET:
        form = forms.KnownAbilityForm(posted(request), code, rule)
    elif "ability" not in request.GET:
        heroes = Hero.objects.filter(campaign=seat.campaign, archetype=code)
        spent = {each for hero in heroes for each in OWN_CODES if getattr(hero, f"{each}_used")}
        form = forms.AbilityForm(posted(request), code, spent=spent)
        other = _variant(request, "Borrow one from another Archetype", known="1")
    elif found := next((each for each in rule.abilities if each.code == request.GET["ability"]), None):
        if "reset" in request.GET:
            return _previewed(
                request, seat, Form({}), _without(code, found), "archetypes", title=f"Remove {found.name}"
            )
        form, title = forms.AbilityForm(posted(request), code, found), f"{rule.name}: {found.name}"
        other = _variant(request, "Remove", reset="1")
    else:
        raise Gone("That Special Ability has been removed.")
    return _previewed(request, seat, form, form.revise, "archetypes", title=title, other=other)
