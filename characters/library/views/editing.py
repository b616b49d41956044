"""The library's page, and typing into it."""

from typing import Any, cast

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaign.decorators import live, long_job, master_action, master_page
from campaign.exceptions import Gone, Refused
from campaign.library_kinds import LibraryKind, Values, library_kind_of
from campaign.seats.models import Seat
from campaign.shortcuts import done, form_view, is_htmx, live_page, posted
from campaign.text import without_number
from characters.combat.figure_kind import OpponentKind
from characters.combat.traits import traits_of
from characters.library import services
from characters.library.editors import FORMS, SPREADSHEETS
from characters.library.models import LibraryOpponent
from characters.library.selection import Selection
from characters.lookups import opponent_for
from characters.rulebook import rulebook


def library_url(seat: Seat, kind: LibraryKind | None = None) -> str:
    return reverse("library", args=[seat.campaign.key]) + (f"?kind={kind.slug}" if kind else "")


@long_job
@master_page
@live
def library(request: HttpRequest, seat: Seat) -> HttpResponse:
    selection = Selection(seat.campaign, request.GET)
    context = selection.page_context(request) | {
        "sheet_kinds": [kind for kind in selection.kinds if kind.slug in SPREADSHEETS],
        "can_open": any(kind.can_be_opened for kind in selection.kinds),
    }
    return live_page(request, seat, "library/library.html", context)


def _form_page(
    request: HttpRequest, seat: Seat, kind: LibraryKind, form: Any, save: Any, **context: Any
) -> HttpResponse:
    then = "" if is_htmx(request) else library_url(seat, kind)
    return form_view(request, form, save, template="library/item.html", then=then, kind=kind, **context)


def _add(
    request: HttpRequest, seat: Seat, kind: LibraryKind, title: str, like: Values | None = None, **unasked: Any
) -> HttpResponse:
    form = FORMS[kind.slug](posted(request), rulebook(seat.campaign), like)
    return _form_page(
        request, seat, kind, form, lambda form: services.add(seat, kind, form.values() | unasked), title=title
    )


@master_page
def new(request: HttpRequest, seat: Seat, kind: LibraryKind) -> HttpResponse:
    return _add(request, seat, kind, f"New {kind.noun}")


@master_page
def save_opponent(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    opponent = opponent_for(seat, key)
    kind = library_kind_of(LibraryOpponent(role=cast(OpponentKind, opponent.kind).library_role))
    like = {name: getattr(opponent, name) for name in opponent.stats} | {
        "name": without_number(opponent.name),
        "vitality": str(opponent.max_vitality),
        "attacks": list(opponent.attacks.values("name", "damage", "against")),
    }
    traits = {"traits": found} if (found := traits_of(seat.campaign, opponent)) else {}
    return _add(request, seat, kind, "Save to the library", like, picture=opponent.picture, **traits)


@master_page
def edit(request: HttpRequest, seat: Seat, key: str, kind: LibraryKind) -> HttpResponse:
    row = get_object_or_404(kind.model.all_objects, campaign=seat.campaign, key=key)
    kind = library_kind_of(row)
    if row.removed and request.method != "POST":
        raise Gone(f"{row} has been removed from the library. You can bring it back under Removed.")
    present = kind.values_of(row) | ({"is_open": row.is_open} if kind.can_be_opened else {})
    form = FORMS[kind.slug](posted(request), rulebook(seat.campaign), present, editing=True)
    return _form_page(
        request, seat, kind, form, lambda form: services.edit(seat, kind, row, form.changes()), title=row.name, row=row
    )


@master_action
def change(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Does one thing to all that were ticked."""
    selection = Selection(seat.campaign, request.POST)
    if not (selection.keys or selection.everything):
        raise Refused("Tick some first.")
    chosen = selection.chosen()
    match request.POST.get("do"):
        case "remove":
            services.remove(seat, chosen)
        case "bring_back":
            services.bring_back(seat, chosen)
        case "open" | "close" as how:
            services.set_open(seat, chosen, how == "open")
        case _:
            raise Refused("Choose what to do with them.")
    return done(request, library_url(seat, selection.kind) if "leave" in request.POST else "")
