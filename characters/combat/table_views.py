from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaign.decorators import master_page
from campaign.seats.models import Seat
from campaign.shortcuts import form_view, posted, rolled
from characters.combat.groups import Group, grouped
from characters.combat.services import fights, totals, volleys
from characters.combat.table_forms import TotalForm, VolleyForm
from characters.figure_kinds import figure_kinds
from characters.lookups import opponent_for
from characters.rulebook import rulebook
from characters.table import panels
from rolls.kinds import ROLL_KINDS
from rolls.views import roll_entry


def _volley(request: HttpRequest, seat: Seat, figures: list[Any], title: str) -> HttpResponse:
    def save(form: VolleyForm) -> HttpResponse:
        data = form.cleaned_data
        return rolled(request, seat, volleys.attack(seat, data["attackers"], data["targets"], form.orders()))

    fight = fights.current(seat.campaign)
    return form_view(
        request,
        VolleyForm(posted(request), figures),
        save,
        template="combat/volley_form.html",
        title=title,
        has_turn=fight and fight.acting_id in [each.pk for each in figures],
        rolls=True,
    )


@master_page
def attack(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    attacking = [kind.role for kind in figure_kinds(seat.campaign.game_slug, attacker=True)]
    figure = get_object_or_404(seat.campaign.figures, key=key, role__in=attacking)
    return _volley(request, seat, [figure], f"{figure} attacks")


@master_page
def all_attack(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """The opponent with this key, and all that are like it."""
    opponent = opponent_for(seat, key)
    groups = (each for each in grouped(panels.opponents_for(seat)) if opponent in each.members)
    group = next(groups, Group(opponent.name, [opponent]))
    # With none standing, the service says why they cannot attack.
    return _volley(request, seat, group.standing or group.members, f"All attack: {group.name}")


@master_page
def apply_total(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    entry = roll_entry(seat, key)
    roll = entry.roll
    if not ROLL_KINDS[roll.kind].is_amount:
        raise Http404
    return form_view(
        request,
        TotalForm(posted(request), rulebook(seat.campaign), totals.within_reach(seat.campaign), roll.total or 0),
        lambda form: totals.apply_total(seat, entry, **form.arguments()),
        template="combat/total_form.html",
        title=f"{roll.title}: {roll.total}",
        button="Apply",
    )
