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
