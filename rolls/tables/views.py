from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaign.decorators import live, long_job, master_page
from campaign.exceptions import Gone
from campaign.previews import Preview, preview_view
from campaign.seats.models import Seat
from campaign.shortcuts import form_view, live_page, posted, rolled
from rolls.forms import without_real_dice
from rolls.tables import lookup, services
from rolls.tables.forms import RollForm, TableForm
from rolls.tables.models import RandomTable
from rolls.tables.parsing import Table
from rolls.tables.rows import totals_of

SHOWN = 8


def _table(seat: Seat, key: str) -> RandomTable:
    table = get_object_or_404(RandomTable.all_objects, campaign=seat.campaign, key=key)
    if table.removed:
        raise Gone("That table has been removed from the library.")
    return table


@master_page
def find(request: HttpRequest, seat: Seat) -> HttpResponse:
    text = request.GET.get("q", "")[:200].strip()
    found = lookup.search(seat.campaign, text)
    return render(request, "tables/found.html", {"tables": found[:SHOWN], "more": len(found[SHOWN:]), "text": text})


@master_page
@live
def detail(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    table = _table(seat, key)
    return live_page(request, seat, "tables/table.html", {"table": table, "rows": table.read_rows()})


@long_job
@master_page
def edit(request: HttpRequest, seat: Seat, key: str = "") -> HttpResponse:
    table = _table(seat, key) if key else RandomTable(campaign=seat.campaign)
    back = table.get_absolute_url() if key else seat.campaign.get_absolute_url()

    def foresee(form: TableForm) -> Preview:
        name, parsed, version = (form.cleaned_data[each] for each in ("name", "table", "version"))
        if "seen" not in request.POST:
            services.require_free_name(seat.campaign, table, name)

        def save() -> None:
            services.save_table(seat, table, name, parsed.dice, [row.stored for row in parsed.rows], version)

        return Preview({"name": name, "dice": parsed.dice, "rows": parsed.rows, "remarks": _remarks(parsed)}, save)

    form = TableForm(posted(request), request.FILES or None, table, request.GET.get("name", ""))
    title = f"Edit {table}" if key else "New random table"
    then = table.get_absolute_url()
    response = preview_view(request, form, foresee, template="tables/edit.html", then=then, title=title, back=back)
    # A second tap on Save made nothing, so it leads to the table that the first made.
    if response.has_header("Location") and not table.pk:
        response["Location"] = lookup.named(
            lookup.tables_of(seat.campaign), form.cleaned_data["name"]
        ).get_absolute_url()
    return response


def _remarks(table: Table) -> list[str]:
    remarks, totals = [], totals_of(table.dice)
    if table.headings:
        remarks.append(f"Read as headings, and so left out: {', '.join(f'“{each}”' for each in table.headings)}.")
    if table.joined:
        remarks.append(f"Lines that were joined to the row above: {table.joined}.")
    if beyond := [row.numbers for row in table.rows if row.high < totals[0] or row.low > totals[-1]]:
        remarks.append(f"On {table.dice}, only a modifier reaches {', '.join(beyond)}.")
    return remarks


@master_page
def roll(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """A button posts here; the dialog is for a modifier or real dice."""
    table = _table(seat, key)

    def save(form: RollForm) -> HttpResponse:
        data = form.cleaned_data
        entry = services.roll_table(seat, table, data["modifier"] or 0, data["faces"], openly=data["openly"])
        return rolled(request, seat, entry)

    form = RollForm(posted(request))
    without_real_dice(form, seat.campaign)
    return form_view(request, form, save, template="tables/roll.html", title=table.name, button="Roll", table=table)
