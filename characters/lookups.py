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
from characters.gear.models import Holding
from characters.rulebook import rulebook
from characters.sheets.models import Character


def _out_of_reach(seat: Seat, key: str) -> Exception:
    """Says whose hands a character is in, if the feed has shown it to this seat. A new spare is a secret."""
    character = Character.objects.filter(campaign=seat.campaign_id, key=key).first()
    if character is None or not entries_for(seat).filter(figure=character, quiet=False).exists():
        return Http404()
    master = seat.campaign.game.master
    if character.player:
        return Gone(f"{character} is in {character.player}'s hands. Only they and the {master} can use that sheet.")
    where = "has been set aside as a spare" if character.spare else f"is run by the {master}"
    return Gone(f"{character} {where}. To play that character, ask the {master} to hand it to you.")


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
    return get_object_or_404(Opponent, campaign=seat.campaign, key=key)


def combatant_for(seat: Seat, key: str) -> Any:
    is_opponent = Opponent.objects.filter(key=key).exists()
    return opponent_for(seat, key) if is_opponent else sheet_for(seat, key)


def figures_for(seat: Seat) -> QuerySet[Figure]:
    """Those whose holdings the seat may change: the ones that it runs, and the party's stash."""
    figures = seat.campaign.figures.all()
    own = Q(player=seat) | Q(role=Figure.Role.STASH)
    return figures if seat.is_master else figures.filter(own)


def figure_for(seat: Seat, key: str) -> Figure:
    figure = figures_for(seat).filter(key=key).first()
    if figure is None:
        raise _out_of_reach(seat, key)
    return figure


def holding_for(seat: Seat, key: str, model: type[Holding] = Holding) -> Any:
    holding = get_object_or_404(model._default_manager.select_related("figure"), key=key)
    figure_for(seat, holding.figure.key)
    return holding
