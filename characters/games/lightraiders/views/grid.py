from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaign.decorators import live, long_job, master_action, master_page, page
from campaign.downloads import csv_response
from campaign.previews import Preview, preview_view
from campaign.seats.models import Seat
from campaign.shortcuts import done, form_view, live_page, posted
from characters.games.lightraiders import pages
from characters.games.lightraiders.forms.rolls import CellForm, GridForm
from characters.games.lightraiders.forms.setup import WholeGridForm
from characters.games.lightraiders.grid import SuccessGrid
from characters.games.lightraiders.services import grid as services


@page
@live
def show(request: HttpRequest, seat: Seat) -> HttpResponse:
    grid = SuccessGrid(seat.campaign, with_secrets=seat.is_master)
    return live_page(request, seat, "lightraiders/grid.html", {"grid": grid, "table": pages.grid_table(grid.rows)})


@page
def download(request: HttpRequest, seat: Seat) -> HttpResponse:
    table = pages.grid_table(SuccessGrid(seat.campaign, with_secrets=seat.is_master).rows)
    header = ["Rating", *(f"DL {dl}" for dl in table["levels"])]
    return csv_response("success-grid", header, ([rating, *numbers] for rating, numbers in table["rows"]))


@master_page
def set_cell(request: HttpRequest, seat: Seat) -> HttpResponse:
    def save(form: CellForm) -> None:
        data = form.cleaned_data
        services.fill(seat, {(data["rating"], data["dl"]): data["number"]}, data.get("direction", ""))

    form = CellForm(posted(request), seat.campaign.lightraiders)
    return form_view(request, form, save, title="One cell of the Success Grid", compact=True)


@master_page
def type_in(request: HttpRequest, seat: Seat) -> HttpResponse:
    grid = SuccessGrid(seat.campaign, with_secrets=True)
    # A new campaign goes on to invite its players.
    then = reverse("people" if "new" in request.GET else "lightraiders:grid", args=[seat.campaign.key])
    return form_view(
        request,
        WholeGridForm(posted(request), grid),
        lambda form: services.type_in(seat, *form.changes()),
        template="lightraiders/type_grid.html",
        then=then,
        later=then,
        grid=grid,
    )


@master_page
def use_house(request: HttpRequest, seat: Seat) -> HttpResponse:
    return form_view(
        request,
        Form(posted(request)),
        lambda _: services.use_house_grid(seat),
        title="Play on the house grid",
        intro="It is ours, not the book's: 50% + 10% × (rating − DL), kept within 5% and 95%. It judges every d100 "
        "check that waits, and those verdicts stay. Settings takes you back to the book's numbers, which are kept.",
        button="Use the house grid",
    )


@long_job
@master_page
def upload(request: HttpRequest, seat: Seat) -> HttpResponse:
    grid = SuccessGrid(seat.campaign, with_secrets=True)

    def foresee(form: GridForm) -> Preview:
        data = form.cleaned_data
        numbers = data["table"].targets
        rows: dict[int, dict[int, int]] = {}
        for (rating, dl), number in numbers.items():
            rows.setdefault(rating, {})[dl] = number
        replaced = sum(grid.rows.get(rating, {}).get(dl, number) != number for (rating, dl), number in numbers.items())
        shown = {"table": pages.grid_table(rows), "count": len(numbers), "replaced": replaced}
        return Preview(
            shown | {"direction": data["direction"]}, lambda: services.fill(seat, numbers, data["direction"])
        )

    back = reverse("lightraiders:grid", args=[seat.campaign.key])
    return preview_view(
        request,
        GridForm(posted(request), request.FILES or None, grid.settings),
        foresee,
        template="lightraiders/upload_grid.html",
        then=back,
        back=back,
        title="Fill the Success Grid",
        intro="Start with a row like “Rating, DL 1, DL 2”, and each row under it with its rating.",
        grid=grid,
    )


@master_action
def judge_again(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    services.judge_outdated(seat, get_object_or_404(seat.campaign.entries, kind="grid_change", key=key))
    return done(request)
