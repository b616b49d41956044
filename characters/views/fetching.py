"""Fetch and authorise in one step. What a seat may not open does not exist for it."""

from typing import Any

from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaign.models import Figure, Seat
from campaign.prepared import one, prepared
from characters.models import Character, Holding, Opponent
from characters.rulebook import rulebook


@prepared
def _sheet(model: type[Character], *, campaign: int, key: str) -> QuerySet[Character]:
    return model.objects.filter(campaign=campaign, key=key)


def sheet_for(seat: Seat, key: str) -> Any:
    sheet = one(_sheet(rulebook(seat.campaign).sheet_model, campaign=seat.campaign_id, key=key))
    if sheet is None or not seat.runs(sheet):
        raise Http404
    sheet.campaign = seat.campaign
    return sheet


def opponent_for(seat: Seat, key: str) -> Opponent:
    if not seat.is_master:
        raise Http404
    return get_object_or_404(Opponent, campaign=seat.campaign, key=key)


def combatant_for(seat: Seat, key: str) -> Any:
    is_opponent = Opponent.objects.filter(key=key).exists()
    return opponent_for(seat, key) if is_opponent else sheet_for(seat, key)


def figure_for(seat: Seat, key: str) -> Figure:
    """A figure whose holdings the seat may change: one that it runs, or the party's stash."""
    figures = seat.campaign.figures.all()
    own = Q(player=seat) | Q(stash__isnull=False)
    return get_object_or_404(figures if seat.is_master else figures.filter(own), key=key)


def holding_for(seat: Seat, key: str, model: type[Holding] = Holding) -> Any:
    holding = get_object_or_404(model._default_manager.select_related("figure"), key=key)
    figure_for(seat, holding.figure.key)
    return holding
