from django.http import Http404, HttpRequest, HttpResponse

from campaign.decorators import action, master_action, master_page
from campaign.seats.models import Seat
from campaign.shortcuts import done, form_view, posted, rolled, valid
from characters.games.lightraiders.forms import rolls as forms
from characters.games.lightraiders.services import checks, combat, grid
from characters.lookups import sheet_for
from characters.table import panels
from rolls.requests import services as requests
from rolls.requests.views import request_answered
from rolls.views import roll_entry


@action
def check(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    raider, form = sheet_for(seat, key), forms.CheckForm(request.POST)
    data = valid(form)
    if asked := request_answered(request, raider):
        dice = data["faces"], data["audience"], data["left_out"]
        return rolled(request, seat, requests.answer(seat, asked, raider, *dice))
    return rolled(
        request, seat, checks.check(seat, raider, data["code"], checks.Level(data["difficulty"]), form.throw())
    )


@action
def attack(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    raider, form = sheet_for(seat, key), forms.ContestForm(request.POST, panels.targets_for(seat))
    data = valid(form)
    entry = combat.attack(seat, raider, data["code"], data["target"], data["battle_ability"], form.throw())
    return rolled(request, seat, entry)


@action
def defend(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    raider, form = sheet_for(seat, key), forms.ContestForm(request.POST, panels.targets_for(seat))
    data = valid(form)
    return rolled(request, seat, combat.defend(seat, raider, data["target"], data["battle_ability"], form.throw()))


@master_action
def ask(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = forms.AskCheckForm(request.POST, seat.campaign)
    valid(form)
    asked = form.arguments()
    level = asked["level"]
    # A card that waits would tell the players that the hidden DL's cell is empty.
    empty = checks.empty_cells(seat.campaign, asked["figures"], asked["code"], level.dl) if level.hidden else []
    if not empty:
        return rolled(request, seat, checks.ask(seat, **asked))
    cells = forms.NeededCellsForm(request.POST, seat.campaign.lightraiders, empty, form)
    return form_view(
        request,
        cells,
        lambda cells: rolled(request, seat, grid.ask(seat, **asked, **cells.arguments())),
        template="lightraiders/needed_cells.html",
        title="First, the book's numbers",
        intro="This check needs cells that your Success Grid lacks. Players will not see them.",
        button="Ask",
    )


@master_action
def rule(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    checks.rule(seat, roll_entry(seat, key), request.POST.get("passed") == "yes")
    return done(request)


@master_page
def enter_number(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    entry = roll_entry(seat, key)
    roll = entry.roll
    if roll.kind != checks.Check.name:
        raise Http404
    kept = "It is kept for next time."
    if grid.would_betray(roll):
        kept = "Only this check changes: players would see the cell change. Correct the grid itself later."
    return form_view(
        request,
        forms.NumberForm(posted(request), seat.campaign.lightraiders, (roll.detail["cell"] or {}).get("number")),
        lambda form: grid.enter_number(seat, entry, **form.cleaned_data),
        title=f"Rating {roll.score} against DL {roll.difficulty}",
        intro=f"Look this cell up in your book's Success Grid. {kept}",
    )


@master_page
def name_damage(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    entry = roll_entry(seat, key)
    return form_view(
        request,
        forms.DamageForm(posted(request)),
        lambda form: combat.name_damage(seat, entry, **form.cleaned_data),
        template="lightraiders/name_damage.html",
        is_weapon=entry.roll.kind == combat.WeaponAttack.name,
        title=f"What damage does {entry.roll.tested} deal?",
    )
