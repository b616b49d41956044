from collections.abc import Iterable
from typing import Any

from django.db.models import Q
from django.urls import reverse

from campaign.acts import Act
from campaign.feed.models import Entry
from campaign.models import Campaign, Figure
from campaign.seats.models import Seat
from characters.combat.attackers import CharacterAttacker
from characters.combat.models import Attack
from characters.combat.tactics import Speed
from characters.figure_kinds import FigureKind, own_row
from characters.ledger.writing import Edit
from characters.rulebook import Period, Rulebook, rulebook
from characters.sheets.models import Character
from characters.sheets.views import printed_context
from rolls.dice_source import Throw


class CharacterKind(FigureKind):
    """Most of what it does is the game's to say."""

    role = "character"
    model = Character
    position = 10
    in_play = Q(character__status=Character.Status.ACTIVE, character__spare=False)
    fights = takes_turns = carries = has_favourites = True
    attacker = CharacterAttacker
    view = "sheet"

    def sheet_model(self, campaign: Campaign) -> Any:
        return rulebook(campaign).sheet_model

    def is_secret(self, figure: Figure) -> bool:
        return own_row(figure).spare

    def whereabouts(self, figure: Figure) -> str:
        master = figure.campaign.game.master
        if figure.player:
            return f"{figure} is in {figure.player}'s hands. Only they and the {master} can use that sheet."
        where = "has been set aside as a spare" if own_row(figure).spare else f"is run by the {master}"
        return f"{figure} {where}. To play that character, ask the {master} to hand it to you."

    def period_edits(self, game: Rulebook, row: Any, period: Period) -> list[Edit]:
        return game.period_edits(row, period)

    def is_out(self, row: Character) -> bool:
        """Not at 0 Vitality: what happens then is the game master's call."""
        return row.status != Character.Status.ACTIVE

    def speed(self, game: Rulebook, row: Any) -> Speed:
        return game.tactics.character_speed(row)

    def attacked(self, act: Act, attack: Attack, row: Any, mode: str, throw: Throw) -> Entry:
        return rulebook(act.campaign).opponent_attack(act, attack, row, mode, throw)

    def gear_address(self, campaign: Campaign, figure: Figure) -> str:
        return reverse("gear", args=[campaign.key, figure.key])

    def printable(self, seat: Seat) -> Iterable[Any]:
        return rulebook(seat.campaign).sheets(seat.campaign)

    def printed(self, seat: Seat, figure: Figure) -> tuple[str, dict[str, Any]]:
        return seat.campaign.game.templates["printed"], printed_context(seat, figure.key)
