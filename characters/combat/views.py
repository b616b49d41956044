from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaign.decorators import action, master_action, master_page, page
from campaign.models import Figure
from campaign.seats.models import Seat
from campaign.shortcuts import done, form_view, posted, rolled, valid
from characters.combat.figure_kind import OpponentKind
from characters.combat.forms import DamageRollForm, OpponentAttackForm, OpponentForm, OrderForm
from characters.combat.models import Attack
from characters.combat.services import damage, fights, opponents
from characters.combat.traits import traits_of
from characters.figure_kinds import in_play, kind_of
from characters.initiative.models import Method
from characters.initiative.ordering import method_of
from characters.lookups import figure_for, opponent_for
from characters.table import panels
from rolls.views import roll_entry


@master_page
def add_opponent(request: HttpRequest, seat: Seat, key: str = "") -> HttpResponse:
    """With a key, the form starts as a copy of that opponent."""
    like = opponent_for(seat, key) if key else None

    def save(form: OpponentForm) -> None:
        data = form.cleaned_data
        picture, traits = (like.picture, traits_of(seat.campaign, like)) if like else ("", {})
        opponents.add(seat, form.numbers(), form.attacks(), data["notes"], data["count"], picture, traits)

    form = OpponentForm(posted(request), seat.campaign, like)
    return form_view(request, form, save, template="combat/opponent_form.html", title="New opponents", button="Add")


@master_page
def edit_opponent(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    opponent = opponent_for(seat, key)
    if (own_view := kind_of(opponent).view) != OpponentKind.view:
        return redirect(own_view, seat.campaign.key, key)
    return form_view(
        request,
        OpponentForm(posted(request), seat.campaign, opponent, editing=True),
        lambda form: opponents.edit(seat, opponent, *form.changes()),
        template="combat/opponent_form.html",
        title=opponent.name,
        opponent=opponent,
    )


@master_page
def put_away_list(request: HttpRequest, seat: Seat) -> HttpResponse:
    away = opponents.not_taken_back().filter(campaign=seat.campaign, put_away=True).order_by("-id")[:200]
    return render(request, "combat/put_away.html", {"opponents": away})


@master_action
def reveal(request: HttpRequest, seat: Seat, key: str = "") -> HttpResponse:
    """Without a key, all of them."""
    opponents.reveal(seat, [opponent_for(seat, key)] if key else panels.opponents_for(seat))
    return done(request)


@master_action
def share_numbers(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    opponents.share_numbers(seat, opponent_for(seat, key), request.POST.get("shared") == "yes")
    return done(request)


@master_action
def put_away(request: HttpRequest, seat: Seat, key: str = "") -> HttpResponse:
    """Without a key, all who are down."""
    chosen = [opponent_for(seat, key)] if key else [each for each in panels.opponents_for(seat) if not each.vitality]
    opponents.put_away(seat, chosen, request.POST.get("away") != "no")
    return done(request)


@master_action
def attack(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    attack = get_object_or_404(Attack, opponent__campaign=seat.campaign, key=key)
    form = OpponentAttackForm(request.POST, seat.campaign)
    data = valid(form)
    return rolled(request, seat, opponents.attack(seat, attack, data["target"], data["mode"], form.throw()))


@master_page
def set_order(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign, fight = seat.campaign, fights.current(seat.campaign)
    standing = [each for each in panels.opponents_for(seat) if each.vitality]
    # Hidden opponents are left out at first if others have been revealed: they may be for a later scene.
    foes = [each for each in standing if not each.hidden] or standing
    ticked = fights.order_of(fight) if fight else fights.taking_turns([*fights.party_side(campaign, foes), *foes])
    wanted = {each.pk for each in (*in_play(campaign, takes_turns=True, is_foe=False), *standing, *ticked)}
    candidates = list(Figure.objects.filter(pk__in=wanted))

    def save(form: OrderForm) -> None:
        data = form.cleaned_data
        fights.set_order(seat, data["order"], reveal=data["reveal"], method=data["method"])

    return form_view(
        request,
        # In a running fight, saving must not roll the order again unasked.
        OrderForm(posted(request), candidates, ticked, Method.HAND if fight else method_of(campaign)),
        save,
        template="combat/order_form.html",
        title="Turn order",
        button="Save" if fight else "Start the fight",
    )


@action
def next_turn(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    fights.next_turn(seat, figure_for(seat, key))
    return done(request)


@master_action
def previous_turn(request: HttpRequest, seat: Seat) -> HttpResponse:
    fights.previous_turn(seat)
    return done(request)


@master_action
def end_fight(request: HttpRequest, seat: Seat) -> HttpResponse:
    fights.end(seat)
    return done(request)


@page
def roll_damage(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """The card's button posts here; the dialog is for real dice."""
    entry = roll_entry(seat, key)
    return form_view(
        request,
        DamageRollForm(posted(request), initial={"critical": "critical" in request.GET}),
        lambda form: rolled(request, seat, damage.take_damage_choice(seat, entry, **form.cleaned_data)),
        title=f"Damage: {entry.roll.detail.get('damage', '')}",
        button="Roll damage",
    )


@action
def apply_damage(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    damage.apply_damage(seat, roll_entry(seat, key), past_armour="past_armour" in request.POST)
    return done(request)
