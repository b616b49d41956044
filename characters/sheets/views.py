from typing import Any

from django.db.models import Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaign.decorators import live, master_action, master_page, page
from campaign.feed.audiences import entries_for
from campaign.feed.bursts import with_burst
from campaign.feed.cards import Card, cards
from campaign.feed.models import Entry
from campaign.forms import changes_in
from campaign.models import Figure
from campaign.seats.models import Seat
from campaign.shortcuts import done, form_view, is_refresh, live_page, page_number, posted, valid
from characters.figure_kinds import kind_of
from characters.gear.models import Condition, Counter, Item
from characters.ledger import history
from characters.ledger.models import Ledgered
from characters.lookups import combatant_for, figure_for, sheet_for
from characters.rulebook import rulebook
from characters.sheets import services as sheets
from characters.sheets.forms import AmountForm, HandOverForm, StatusForm, accept_changes
from characters.table import panels
from rolls.requests.services import prompts

LAST_SHEET = "last_sheet"


def sheet_context(seat: Seat, key: str, page_name: str) -> dict[str, Any]:
    game = rulebook(seat.campaign)
    sheet = sheet_for(seat, key, game.annotated_sheets[bool(seat.campaign.running_session_id)])
    fight = panels.fight_for(seat, getattr(sheet, "fight", None))
    waiting = prompts(seat, sheet) if seat.is_master or sheet.player_is_asked else []
    shared = {"sheet": sheet, "page_name": page_name, "fight": fight, "waiting": waiting, "shows_prompts": True}
    return shared | game.page_context(page_name, seat, sheet)


def _cursor_and_last_roll(seat: Seat, key: str) -> tuple[str, Card | None]:
    """In one query, so that no roll can fall between the two."""
    known = entries_for(seat, with_stubs=True).order_by("-id").values("id")
    rolls = known.filter(figure=Subquery(Figure.objects.filter(key=key).values("id")), kind="roll", quiet=False)
    found = cards(seat, Entry.objects.filter(pk__in=[Subquery(known[:1]), Subquery(rolls[:1])]))
    found.sort(key=lambda card: card.entry.pk)
    own = (card for card in found if card.entry.figure and card.entry.figure.key == key)
    last_roll = next((card for card in own if card.entry.kind == "roll" and not card.entry.quiet), None)
    return found[-1].entry.key if found else "", last_roll


@page
def sheet(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    # First, so that whatever changes while the rest is read arrives by the stream.
    cursor, last_roll = ("", None) if is_refresh(request) else _cursor_and_last_roll(seat, key)
    context = sheet_context(seat, key, "sheet")
    context["sheet"].conditions = context["sheet"].held[Condition]
    context.update(last_rolls=with_burst(last_roll) if last_roll else [], defers_feed=not is_refresh(request))
    response = live_page(request, seat, seat.campaign.game.templates["sheet"], context, cursor=cursor)
    if not is_refresh(request) and request.COOKIES.get(LAST_SHEET) != key:
        response.set_cookie(LAST_SHEET, key, secure=request.is_secure(), httponly=True, samesite="Lax")
    return response


@page
@live
def progress(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    context = sheet_context(seat, key, "progress")
    context["timeline"] = history.timeline(seat, context["sheet"])
    return live_page(request, seat, seat.campaign.game.templates["progress"], context)


@page
def older_timeline(request: HttpRequest, seat: Seat, key: str, before: str) -> HttpResponse:
    sheet = sheet_for(seat, key)
    timeline = history.timeline(seat, sheet, get_object_or_404(entries_for(seat), key=before))
    return render(request, "ledger/timeline.html", {"sheet": sheet, "timeline": timeline})


@page
def number(request: HttpRequest, seat: Seat, key: str, stat: str) -> HttpResponse:
    return explain(request, seat, combatant_for(seat, key), stat)


def explain(request: HttpRequest, seat: Seat, row: Ledgered, stat: str) -> HttpResponse:
    """The entries that made one number. Vitality comes with its maximum."""
    if stat not in row.stats or row.stats[stat].is_text:
        raise Http404
    number = page_number(request)
    lines, has_more = history.explain(seat, row, [stat, f"max_{stat}"], number)
    context = {"stat": stat, "label": row.label_of(stat), "value": getattr(row, stat), "lines": lines}
    context["explanation"] = rulebook(seat.campaign).explain(row, stat)
    return render(request, "ledger/number.html", context | {"next_page": has_more and number + 1})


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
        template="sheets/amount.html",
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
        template="sheets/amount.html",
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


def printed_context(seat: Seat, key: str) -> dict[str, Any]:
    game, context = rulebook(seat.campaign), sheet_context(seat, key, "sheet")
    sheet = context["sheet"]
    context |= {"items": sheet.held[Item], "counters": sheet.held[Counter], "conditions": sheet.held[Condition]}
    return context | game.page_context("gear", seat, sheet)


@page
def printed_sheet(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    figure = figure_for(seat, key)
    printed = kind_of(figure).printed(seat, figure)
    if printed is None:
        raise Http404
    return render(request, *printed)
