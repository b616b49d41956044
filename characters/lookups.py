"""Fetch and authorise in one step. What a seat may not open does not exist for it, unless it knows of it already."""

from typing import Any

from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaign.exceptions import Gone
from campaign.feed.audiences import entries_for
from campaign.models import Figure
from campaign.queries import get_or_none
from campaign.seats.models import Seat
from characters.combat.models import Opponent
from characters.figure_kinds import figure_kinds, kind_of, own_rows, sheet_of
from characters.gear.models import Holding
from characters.rulebook import rulebook
from characters.sheets.models import Character


def _out_of_reach(seat: Seat, key: str) -> Exception:
    """Says whose hands a figure is in, if the feed has shown it to this seat. A new spare is a secret."""
    figure = seat.campaign.figures.filter(key=key).first()
    if figure is None or seat.runs(figure) or not entries_for(seat).filter(figure=figure, quiet=False).exists():
        return Http404()
    whereabouts = kind_of(figure).whereabouts(figure)
    return Gone(whereabouts) if whereabouts else Http404()


def sheet_for(seat: Seat, key: str, with_campaign: QuerySet[Any] | None = None) -> Any:
    """`with_campaign` is for sheets that are fetched along with their campaign and its settings."""
    sheets = rulebook(seat.campaign).sheet_model.objects.all() if with_campaign is None else with_campaign
    sheet = get_or_none(sheets.filter(campaign=seat.campaign_id, key=key))
    if sheet is None or not seat.runs(sheet):
        raise _out_of_reach(seat, key)
    if with_campaign is None:
        sheet.campaign = seat.campaign
    return sheet


def characters_known_to(seat: Seat) -> QuerySet[Character]:
    """Those whose names links and the search may give it."""
    characters = Character.objects.filter(campaign=seat.campaign_id)
    return characters if seat.is_master else characters.filter(Q(spare=False) | Q(player=seat), hidden=False)


def opponent_for(seat: Seat, key: str) -> Opponent:
    if not seat.is_master:
        raise Http404
    foes = figure_kinds(seat.campaign.game_slug, is_foe=True)
    found = own_rows(seat.campaign.figures.filter(key=key), foes)
    if not found:
        raise Http404
    return found[0]


def combatant_for(seat: Seat, key: str) -> Any:
    figure = figure_for(seat, key)
    if not kind_of(figure).fights:
        raise Http404
    return sheet_of(seat.campaign, figure)


def figure_for(seat: Seat, key: str) -> Figure:
    figure = seat.figures_run().filter(key=key).first()
    if figure is None:
        raise _out_of_reach(seat, key)
    return figure


def holding_for(seat: Seat, key: str, model: type[Holding] = Holding) -> Any:
    holding = get_object_or_404(model._default_manager.select_related("figure"), key=key)
    figure_for(seat, holding.figure.key)
    return holding
