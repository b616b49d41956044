from typing import Any, cast

from django.db.models import Q

from characters.combat.attackers import OpponentAttacker
from characters.combat.models import Opponent
from characters.combat.tactics import Speed
from characters.figure_kinds import FigureKind, figure_kinds
from characters.rulebook import HoldingKind, Rulebook


class OpponentKind(FigureKind):
    """Every other kind of foe extends this one."""

    role = "opponent"
    model: Any = Opponent
    position = 80
    in_play = Q(opponent__put_away=False)
    is_foe = fights = takes_turns = True
    attacker = OpponentAttacker
    view = "opponent"
    copy_view = "copy_opponent"
    rank = ""
    """Its word for the rank, if that is not the game's."""
    card = "combat/foe_numbers.html"
    library_role = ""
    """The `role` of the `LibraryOpponent` rows that it is made from and saved as."""
    is_forecast = True
    """An encounter's forecast can play a fight with it."""

    def is_out(self, row: Opponent) -> bool:
        return not row.vitality or row.put_away

    def speed(self, game: Rulebook, row: Opponent) -> Speed:
        return game.tactics.foe_speed(row)

    def holding_kinds(self, game: Rulebook) -> dict[str, HoldingKind]:
        return game.holding_kinds | game.foe_traits

    def made_from(self, source: Any) -> Opponent:
        """An unsaved foe to copy, from a `LibraryOpponent`."""
        copied = ("name", "rank", "armour", "notes", "picture")
        return self.model(**{name: getattr(source, name) for name in copied})


def kind_made_from(game_slug: str, source: Any) -> OpponentKind:
    """The kind of foe that a `LibraryOpponent` becomes."""
    kinds = cast(list[OpponentKind], figure_kinds(game_slug, is_foe=True))
    return next(kind for kind in kinds if kind.library_role == source.role)
