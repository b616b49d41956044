from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaign.access import master_action, master_page, page
from campaign.feed.audiences import entries_for
from campaign.forms.base import changes_in
from campaign.models import Seat
from campaign.web import done, form_view, is_refresh, live_page, page_number, posted, valid
from characters import panels
from characters.forms.sheets import AmountForm, HandOverForm, StatusForm, accept_changes
from characters.ledger import reading
from characters.models import Ledgered
from characters.rulebook import rulebook
from characters.services import sheets
from characters.views.fetching import combatant_for, sheet_for

FEED_ON_SHEET = 6
LAST_SHEET = "last_sheet"


def sheet_context(seat: Seat, sheet: Any, page_name: str) -> dict[str, Any]:
    shared = {"sheet": sheet, "page_name": page_name, "fight": panels.fight_for(seat), "shows_prompts": True}
    return shared | rulebook(seat.campaign).page_context(page_name, seat, sheet)


@page
def sheet(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    sheet = sheet_for(seat, key)
    panels.with_conditions([sheet])
    context = sheet_context(seat, sheet, "sheet")
    response = live_page(request, seat, seat.campaign.game.templates["sheet"], context, feed_size=FEED_ON_SHEET)
    if not is_refresh(request) and request.COOKIES.get(LAST_SHEET) != key:
        response.set_cookie(LAST_SHEET, key, secure=request.is_secure(), httponly=True, samesite="Lax")
    return response


@page
def progress(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    sheet = sheet_for(seat, key)
    context = sheet_context(seat, sheet, "progress") | {"timeline": reading.timeline(seat, sheet)}
    return live_page(request, seat, seat.campaign.game.templates["progress"], context)


@page
def older_timeline(request: HttpRequest, seat: Seat, key: str, before: str) -> HttpResponse:
    sheet = sheet_for(seat, key)
    timeline = reading.timeline(seat, sheet, get_object_or_404(entries_for(seat), key=before))
    return render(request, "characters/timeline.html", {"sheet": sheet, "timeline": timeline})


@page
def number(request: HttpRequest, seat: Seat, key: str, stat: str) -> HttpResponse:
    return explain(request, seat, combatant_for(seat, key), stat)


def explain(request: HttpRequest, seat: Seat, row: Ledgered, stat: str) -> HttpResponse:
    """The entries that made one number. Vitality comes with its maximum."""
    if stat not in row.stats or row.stats[stat].is_text:
        raise Http404
    number = page_number(request)
    lines, has_more = reading.explain(seat, row, [stat, f"max_{stat}"], number)
    context = {"stat": stat, "label": row.label_of(stat), "value": getattr(row, stat), "lines": lines}
    context["explanation"] = rulebook(seat.campaign).explain(row, stat)
    return render(request, "characters/number.html", context | {"next_page": has_more and number + 1})


@page
def edit(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    sheet = sheet_for(seat, key)

    def save(form: Any) -> None:
        values = changes_in(form)
        sheets.edit_sheet(seat, sheet, values, values.pop("reason", ""))

    form = rulebook(seat.campaign).edit_form(posted(request), seat, sheet)
    accept_changes(form)
    intro = "Type a new number, or a change such as +3 or -2."
    return form_view(request, form, save, title=f"Edit {sheet}", intro=intro, compact=True)


@page
def damage(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    target = combatant_for(seat, key)
    return form_view(
        request,
        AmountForm(posted(request)),
        lambda form: sheets.damage(seat, target, **form.cleaned_data),
        template="characters/amount.html",
        target=target,
        verb="Damage",
        armour=target.armour_worn(),
    )


@page
def heal(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    target = combatant_for(seat, key)
    return form_view(
        request,
        AmountForm(posted(request)),
        lambda form: sheets.heal(seat, target, form.cleaned_data["amount"], form.cleaned_data["reason"]),
        template="characters/amount.html",
        target=target,
        verb="Heal",
        missing=target.max_vitality - target.vitality,
    )


@master_page
def hand_over(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    sheet = sheet_for(seat, key)
    return form_view(
        request,
        HandOverForm(posted(request), sheet),
        lambda form: sheets.hand_over(seat, sheet, **form.arguments()),
        title=f"Hand over {sheet}",
        button="Hand over",
    )


@master_action
def set_status(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    sheets.set_status(seat, sheet_for(seat, key), **valid(StatusForm(request.POST)))
    return done(request)
