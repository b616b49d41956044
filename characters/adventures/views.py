from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from campaign.decorators import live, master_action, master_page, page
from campaign.exceptions import Gone
from campaign.feed.cards import Card, cards
from campaign.feed.models import Entry
from campaign.forms import changes_in, edit_only_changes
from campaign.models import Adventure, GameSession
from campaign.paging import paginate
from campaign.seats.models import Seat
from campaign.shortcuts import done, form_view, live_page, posted
from characters.adventures import attendance_grid, forms
from characters.adventures.models import AdventureChange
from characters.adventures.services import adventures, periods, sessions
from characters.lookups import sheet_for

MOST_REMOVALS = 20
PLANS_PER_PAGE = 20
# The attendance grid shows more rows when it has few columns.
MOST_COLUMNS = 12
MOST_ROWS = 30
MOST_CELLS = 180


def _adventure(seat: Seat, key: str) -> Adventure:
    removed = Adventure.all_objects.filter(campaign=seat.campaign, key=key, removed=True).first()
    if removed and (seat.is_master or not removed.is_secret):
        game = seat.campaign.game
        raise Gone(f"{removed} has been removed. The {game.master} can bring it back under {game.adventures_title}.")
    return get_object_or_404(Adventure.objects.visible_to(seat), key=key)


def _session(seat: Seat, key: str) -> GameSession:
    return get_object_or_404(seat.campaign.sessions, key=key)


def _removals(seat: Seat) -> list[Card]:
    """The cards whose Undo brings a removed adventure or a discarded session back."""
    gone = AdventureChange.objects.filter(adventure__campaign=seat.campaign, aspect__in=["removed", "discarded"])
    return cards(seat, Entry.objects.filter(pk__in=gone.values("entry"), struck=False).order_by("-id")[:MOST_REMOVALS])


@page
@live
def overview(request: HttpRequest, seat: Seat) -> HttpResponse:
    name = request.GET.get("name", "").strip()
    characters = paginate(request, attendance_grid.characters_in(seat.campaign, name), MOST_COLUMNS, "characters")
    columns = min(characters.page.paginator.count, MOST_COLUMNS) or 1
    rows_per_page = min(MOST_CELLS // columns, MOST_ROWS)
    played = paginate(request, attendance_grid.adventures_in(seat.campaign), rows_per_page, "played")
    plans = Adventure.objects.visible_to(seat).filter(state=Adventure.State.PLANNED)
    context = {
        "wanted_name": name,
        "characters": characters,
        "played": played,
        "rows": attendance_grid.rows(list(played.page), list(characters.page)),
        "planned": paginate(request, plans, PLANS_PER_PAGE, "plans"),
        "removals": _removals(seat) if seat.is_master else [],
    }
    return live_page(request, seat, "adventures/overview.html", context)


@page
@live
def adventure(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    adventure = _adventure(seat, key)
    context = {
        "adventure": adventure,
        "can_be_removed": adventures.can_be_removed(adventure),
        "sessions": adventure.sessions.prefetch_related("attendance__character"),
        "credited": adventure.credits.filter(undone=False).select_related("figure"),
    }
    return live_page(request, seat, "adventures/adventure.html", context)


@master_page
def edit(request: HttpRequest, seat: Seat, key: str = "") -> HttpResponse:
    """Without a key, plan a new one."""
    adventure = _adventure(seat, key) if key else Adventure()
    form = forms.AdventureForm(posted(request), initial={"title": adventure.title, "summary": adventure.summary})
    edit_only_changes(form)
    return form_view(
        request,
        form,
        lambda form: adventures.save_adventure(seat, adventure, **changes_in(form)),
        title=f"{'Edit the' if key else 'Plan a new'} {seat.campaign.game.adventure}",
    )


@master_page
def enter_past(request: HttpRequest, seat: Seat) -> HttpResponse:
    return form_view(
        request,
        forms.PastAdventureForm(posted(request), seat.campaign),
        lambda form: adventures.enter_past(seat, **form.cleaned_data),
        title=f"Enter a past {seat.campaign.game.adventure}",
        intro="It counts as complete for everyone ticked. You can add its other sessions afterwards.",
    )


@master_page
def close(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    adventure = _adventure(seat, key)
    session = adventure.sessions.filter(pk=seat.campaign.running_session_id or 0).first()
    if request.method == "POST":
        session = adventure.sessions.filter(key=request.POST.get("session")).first()
    elif adventure.is_over:
        return redirect(adventure)
    return form_view(
        request,
        forms.ClosingForm(posted(request), adventure, session),
        lambda form: adventures.close(seat, adventure, session, form.verdict()),
        template="adventures/closing.html",
        then=reverse("table", args=[seat.campaign.key]),
        adventure=adventure,
    )


@master_action
def reopen(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    adventures.reopen(seat, _adventure(seat, key))
    return done(request)


@master_action
def drop_plan(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    adventures.remove(seat, _adventure(seat, key))
    return done(request, reverse("adventures", args=[seat.campaign.key]))


@master_page
def correct_part(request: HttpRequest, seat: Seat, key: str, character_key: str) -> HttpResponse:
    adventure, character = _adventure(seat, key), sheet_for(seat, character_key)
    return form_view(
        request,
        forms.PartForm(posted(request), adventure, character),
        lambda form: adventures.correct_part(seat, adventure, character, **form.changes()),
        title=f"{character} in {adventure}",
    )


@master_action
def start_session(request: HttpRequest, seat: Seat, key: str = "") -> HttpResponse:
    sessions.start(seat, _adventure(seat, key) if key else None)
    return done(request, reverse("table", args=[seat.campaign.key]) if key else "")


@master_action
def mark_present(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    sessions.mark_present(seat, sheet_for(seat, key))
    return done(request)


@master_page
def add_past_session(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    adventure = _adventure(seat, key)
    return form_view(
        request,
        forms.PastSessionForm(posted(request), seat.campaign),
        lambda form: sessions.add_past(seat, adventure, **form.cleaned_data),
        title=f"A past session of {adventure}",
    )


@master_page
def correct_session(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    session = _session(seat, key)
    return form_view(
        request,
        forms.SessionForm(posted(request), session),
        lambda form: sessions.correct(seat, session, **form.changes()),
        template="adventures/session_form.html",
        title="Game session",
        session=session,
    )


@master_page
def attach_earlier(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    session = _session(seat, key)
    return form_view(
        request,
        forms.AttachForm(posted(request), session),
        lambda form: sessions.attach_earlier(seat, session, form.cleaned_data["first"]),
        title="Attach earlier entries",
        intro="Rolls made in the 24 hours before anyone pressed Start can belong to this session.",
        button="Attach",
    )


@master_action
def discard_session(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    sessions.discard(seat, _session(seat, key))
    return done(request, reverse("adventures", args=[seat.campaign.key]))


@master_action
def new_day(request: HttpRequest, seat: Seat) -> HttpResponse:
    periods.new_day(seat)
    return done(request)
