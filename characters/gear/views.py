from typing import Any

from django.http import Http404, HttpRequest, HttpResponse

from campaign.decorators import action, live, page
from campaign.models import Figure
from campaign.seats.models import Seat
from campaign.shortcuts import done, form_view, live_page, posted, rolled, valid
from characters.effects.earlier import given_before
from characters.figure_kinds import in_play, kind_of
from characters.gear import services
from characters.gear.forms import HandForm, StepForm
from characters.gear.models import Condition, Counter, Item, SavedRoll
from characters.lookups import figure_for, holding_for
from characters.rulebook import HoldingKind, rulebook
from characters.sheets.forms import accept_changes
from characters.sheets.views import explain, sheet_context
from rolls.forms import ThrowForm


def _belongings(figure: Figure) -> dict[str, Any]:
    held = {"figure": figure, "held": 1}
    return {"owner": figure, "items": Item.objects.filter(**held), "counters": Counter.objects.filter(**held)}


@page
@live
def gear(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    context = sheet_context(seat, key, "gear")
    sheet = context["sheet"]
    context |= {
        "own": {"owner": sheet, "items": sheet.held[Item], "counters": sheet.held[Counter]},
        "stash": _belongings(seat.campaign.stash),
        "saved_rolls": sheet.held[SavedRoll],
    }
    return live_page(request, seat, seat.campaign.game.templates["gear"], context)


@page
@live
def stash(request: HttpRequest, seat: Seat) -> HttpResponse:
    return live_page(request, seat, "gear/stash.html", {"stash": _belongings(seat.campaign.stash)})


def _kind_and_holding(seat: Seat, key: str) -> tuple[HoldingKind, Any]:
    holding = holding_for(seat, key)
    for kind in kind_of(holding.figure).holding_kinds(rulebook(seat.campaign)).values():
        if whole := kind.model._default_manager.filter(pk=holding.pk).first():
            return kind, whole
    raise Http404


@page
def add(request: HttpRequest, seat: Seat, key: str, kind_name: str) -> HttpResponse:
    figure = figure_for(seat, key)
    kind = kind_of(figure).holding_kinds(rulebook(seat.campaign)).get(kind_name)
    if kind is None:
        raise Http404
    earlier = given_before(seat) if kind.model is Condition else []
    like = next((each for each in earlier if each.key == request.GET.get("like")), None)
    form = kind.form(posted(request), initial=like and kind.form.initial_for(like))
    form.fit_to(seat.campaign)
    return form_view(
        request,
        form,
        lambda form: services.add(seat, figure, kind.model, form.values()),
        title=f"New {kind.noun} for {figure}",
        template="gear/add.html",
        earlier=earlier,
        kind=kind,
        figure=figure,
        button="Add",
        compact=True,
    )


@page
def edit(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    kind, holding = _kind_and_holding(seat, key)
    form = kind.form(posted(request), initial=kind.form.initial_for(holding))
    form.fit_to(seat.campaign)
    for name in form.set_once:
        form.fields.pop(name, None)
    accept_changes(form)
    return form_view(
        request,
        form,
        lambda form: services.edit(seat, holding, form.changed_values()),
        template="gear/holding.html",
        title=holding.name,
        holding=holding,
        is_item=kind.model is Item,
        # An effect's amount is a setting, whose history is not worth a button.
        numbers=[
            (name, holding.label_of(name))
            for name, stat in holding.stats.items()
            if stat.is_quantity and name in form.fields and name != "amount"
        ],
        compact=True,
    )


@page
def number(request: HttpRequest, seat: Seat, key: str, stat: str) -> HttpResponse:
    return explain(request, seat, _kind_and_holding(seat, key)[1], stat)


@action
def remove(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    services.remove(seat, _kind_and_holding(seat, key)[1])
    return done(request)


@action
def step(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    services.step(seat, _kind_and_holding(seat, key)[1], **valid(StepForm(request.POST)))
    return done(request)


@action
def wear(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    services.wear(seat, holding_for(seat, key, Item), request.POST.get("worn") == "yes")
    return done(request)


@page
def hand(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    item = holding_for(seat, key, Item)
    receivers = [each for each in in_play(seat.campaign, carries=True, is_foe=False) if each.pk != item.figure_id]
    return form_view(
        request,
        HandForm(posted(request), item, receivers),
        lambda form: services.hand(seat, item, **form.cleaned_data),
        title=f"Hand over {item}",
        button="Hand over",
    )


@action
def roll_saved(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    saved, form = holding_for(seat, key, SavedRoll), ThrowForm(request.POST)
    valid(form)
    return rolled(request, seat, services.roll_saved(seat, saved, form.throw()))
