from dataclasses import astuple
from typing import Any

from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaign.decorators import long_job, master_page, page
from campaign.downloads import csv_response
from campaign.previews import Preview, preview_view
from campaign.seats.models import Seat
from campaign.shortcuts import posted
from characters.training.forms.lists import DefinitionForm, ListFileForm
from characters.training.list_file import COLUMNS
from characters.training.ratings import AbilityList
from characters.training.rules import Definition
from characters.training.services import lists
from characters.training.services.lists import Plan, Revision


def list_in_use(seat: Seat) -> AbilityList:
    abilities = AbilityList(seat.campaign)
    if not abilities.in_use:
        raise Http404
    return abilities


def listed(abilities: AbilityList, code: str) -> Definition:
    if code not in abilities.definitions:
        raise Http404
    return abilities.definitions[code]


@page
def overview(request: HttpRequest, seat: Seat) -> HttpResponse:
    abilities = list_in_use(seat)
    groups = [(kind, abilities.of_kind(kind)) for kind in abilities.game.ability_kinds]
    return render(request, "training/list.html", {"groups": groups, "is_empty": not abilities.definitions})


@page
def download(request: HttpRequest, seat: Seat) -> HttpResponse:
    return csv_response("abilities", list(COLUMNS), map(astuple, list_in_use(seat).definitions.values()))


def _revise(request: HttpRequest, seat: Seat, form: Any, revision_in: Any, **context: Any) -> HttpResponse:
    def foresee(form: Form) -> Preview:
        revision = revision_in(form)
        plan = Plan(seat.campaign, revision)
        shown = {"changes": plan.changes, "effects": plan.effects, "revision": revision}
        return Preview(shown, (lambda: lists.revise(seat, revision)) if plan.changes else None)

    then = reverse("ability_list", args=[seat.campaign.key])
    return preview_view(request, form, foresee, template="training/revise.html", then=then, back=then, **context)


@master_page
def edit(request: HttpRequest, seat: Seat, code: str = "") -> HttpResponse:
    """Without a code, a new one."""
    abilities = list_in_use(seat)
    editing = listed(abilities, code) if code else None
    return _revise(
        request,
        seat,
        DefinitionForm(posted(request), abilities, editing, request.GET.get("kind", "")),
        lambda form: Revision([form.definition()]),
        title=f"{editing.name} ({code})" if editing else "New ability or weapon",
        removable=code if code not in abilities.game.needed_abilities else "",
    )


@master_page
def remove(request: HttpRequest, seat: Seat, code: str) -> HttpResponse:
    name = listed(list_in_use(seat), code).name
    intro = "What characters have learned of it is kept, and comes back if you add its code again."
    # Bound from the start: there is nothing to fill in, so the page opens on its preview.
    return _revise(request, seat, Form({}), lambda _: Revision(drop=[code]), title=f"Remove {name}", intro=intro)


@long_job
@master_page
def upload(request: HttpRequest, seat: Seat) -> HttpResponse:
    abilities = list_in_use(seat)
    intro = (
        "The table replaces the whole list, matched by code. Its columns are code, name, kind, formula and, if you "
        f"like, damage. A kind is one of: {', '.join(abilities.game.ability_kinds)}. Up to {lists.MAX_ABILITIES} rows."
    )
    return _revise(
        request,
        seat,
        ListFileForm(posted(request), request.FILES or None, abilities),
        lambda form: Revision(form.cleaned_data["table"].definitions, whole=True),
        title="Upload the list",
        intro=intro,
    )
