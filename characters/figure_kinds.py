"""What a kind of figure declares, so that fights, the ledger, gear, the table and the exports can take it.

A `figure` is any row of the kind, perhaps a bare `Figure`. A `row` is one of the kind's own model.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_
from typing import TYPE_CHECKING, Any, cast

from django.db.models import Q, QuerySet
from django.urls import reverse

from campaign.figure_kinds import FIGURE_KINDS, BaseFigureKind
from campaign.models import Campaign, Figure

if TYPE_CHECKING:
    from campaign.acts import Act
    from campaign.feed.models import Entry
    from campaign.seats.models import Seat
    from characters.combat.attackers import Attacker
    from characters.combat.models import Attack
    from characters.combat.tactics import Speed
    from characters.effects.rules import Effect
    from characters.ledger.operations import Operation
    from characters.ledger.writing import Edit
    from characters.rulebook import HoldingKind, Period, Rulebook
    from rolls.dice_source import Throw
    from rolls.models import Roll


def _path(model: type[Figure]) -> list[str]:
    """The one-to-one relations that lead from a `Figure` to a row of this model."""
    return [
        each.__name__.lower() for each in reversed(model.__mro__) if issubclass(each, Figure) and each is not Figure
    ]


@dataclass(frozen=True)
class Reduction:
    """What comes off some damage."""

    amount: int
    operation: Operation
    """What the ledger applies, so that a replay works the amount out again."""
    working: str = ""
    """For the card, if the amount is not plain armour."""


class FigureKind(BaseFigureKind):
    """The model of a foe extends `Opponent`, which gives it hiding, revealing, attacks and putting away."""

    position = 50
    """Its place in lists of several kinds."""
    in_play = Q()
    """Which of its figures are at the table, as a filter on `Figure`."""
    joins: tuple[str, ...] = ()
    """What `is_out` and its cards read beyond its own row, for `select_related`."""

    membership_stat = ""
    """A stat that is 1 while it is with the party, if the recap should tell of its joining and leaving."""
    absent_as = ""
    """The recap's word for one that has left, such as "laid up"."""
    loss_stat = ""
    """A stat that is 1 if it left by being lost."""

    # Rows

    @cached_property
    def path(self) -> list[str]:
        return _path(self.model)

    def sheet_model(self, campaign: Campaign) -> Any:
        """The model whose `stats` its ledger keeps, or None if it only holds things."""
        return self.model

    def rows(self, campaign: Campaign) -> QuerySet[Any]:
        """All of the kind, in play or not, as rows of the `sheet_model`."""
        return self.sheet_model(campaign).objects.filter(campaign=campaign, role=self.role)

    def is_secret(self, figure: Figure) -> bool:
        """Whether even its conditions are kept from those who do not run it. A hidden figure needs no such rule."""
        return False

    def whereabouts(self, figure: Figure) -> str:
        """Why a player who has heard of it cannot open it. If this is empty, they get a 404."""
        return ""

    resets = False
    """It has `period_edits`."""

    def period_edits(self, game: Rulebook, row: Any, period: Period) -> list[Edit]:
        """What gives back the things that last a fight, a day or an adventure. Conditions end by themselves."""
        return []

    # Fights

    fights = False
    """Its model is a `Combatant`: it has Vitality, can be hurt and healed, and can be attacked."""
    takes_turns = False
    vitality = ""
    """Its word for Vitality, if that is not the game's. The labels of its `stats` say the same."""
    attacker: type[Attacker] | None = None
    """What it attacks with, and whom."""

    def is_out(self, row: Any) -> bool:
        """Skipped in the turn order."""
        return False

    def joins_fight(self, row: Any, present: Sequence[Figure], foes: Sequence[Figure]) -> bool:
        """Whether it is in the fight by default, when the characters who are `present` meet these foes."""
        return False

    def speed(self, game: Rulebook, row: Any) -> Speed:
        raise NotImplementedError

    def attacked(self, act: Act, attack: Attack, row: Any, mode: str, throw: Throw) -> Entry:
        """Roll a foe's attack on one of the party's side."""
        raise NotImplementedError

    def withstand(self, row: Any, damage: int, cause: Roll | None) -> Reduction | None:
        """What comes off damage to it. None means its armour, as usual.

        `cause` is the roll of the damage, whose entry is `about` that of the attack if there was one.
        """
        return None

    def innate_effects(self, figure: Figure, rollers: Sequence[Figure]) -> list[Effect]:
        """What bears on rolls as its conditions do, but follows from what it is. No `rollers` means any character."""
        return []

    def require_ready(self, figure: Figure, attack: str) -> None:
        """Refuses if a foe cannot make the attack of this name."""

    def settle_attack(self, act: Act, attack: Roll, correction: Entry | None) -> None:
        """An attack on one of its figures was rolled or corrected, in a game that has criticals."""

    # Gear

    carries = False
    """Things can be handed to it."""
    has_favourites = False

    def holding_kinds(self, game: Rulebook) -> dict[str, HoldingKind]:
        """What the shared dialogs can add to it, and edit."""
        return game.holding_kinds

    # Pages

    view = ""
    """The name of its page's address, which takes its key."""
    card = ""
    """A template that gets it as `who`: its card on the party panel, or a foe's line of numbers."""
    looks = ""
    """A template that players get in place of a foe's `card` while its numbers are not shared."""
    state = ""
    """A template for what anyone can see of a foe, beside its conditions."""
    actions = ""
    """A template of further buttons in a foe's row."""
    screen_card = "table/screen_card.html"
    """Its card on the table screen, if it is on the party's side."""

    def gear_address(self, campaign: Campaign, figure: Figure) -> str:
        return reverse(self.view, args=[campaign.key, figure.key])

    def printable(self, seat: Seat) -> Iterable[Any]:
        """The rows that have a printed sheet. Of these, a take-home file has those that the seat runs."""
        return ()

    def printed(self, seat: Seat, figure: Figure) -> tuple[str, dict[str, Any]] | None:
        """A template and its context, with the row as `sheet`. That has its holdings by model in `held`."""
        return None

    # Figures that belong to a character

    def owner_id(self, row: Any) -> int | None:
        """The character under whose card it is shown."""
        return None

    most_owned = 0
    """How many a character's file may bring."""

    def owned_by(self, character: Figure) -> Iterable[Any]:
        """The rows that travel in that character's file."""
        return ()

    def arrive(self, act: Act, owner: Any, values: dict[str, Any]) -> Figure:
        """Make one again from the `stats` in a character's file."""
        raise NotImplementedError


def kind_of(figure: Figure) -> FigureKind:
    return cast(FigureKind, figure.kind)


def figure_kinds(game_slug: str, **traits: bool) -> list[FigureKind]:
    """Those of one game that have these traits."""
    kinds = (cast(FigureKind, kind) for kind in FIGURE_KINDS.values() if kind.game in ("", game_slug))
    found = (kind for kind in kinds if all(bool(getattr(kind, name)) == value for name, value in traits.items()))
    return sorted(found, key=lambda kind: kind.position)


def relations(kinds: Iterable[FigureKind], through: str = "") -> list[str]:
    """For `select_related`, so that `own_row` takes no query."""
    return ["__".join(filter(None, [through, *kind.path, join])) for kind in kinds for join in kind.joins or ("",)]


def own_row(figure: Figure) -> Any:
    """The figure as a row of its kind's model."""
    kind = kind_of(figure)
    return figure if isinstance(figure, kind.model) else reduce(getattr, kind.path[len(_path(type(figure))) :], figure)


def own_rows(figures: QuerySet[Figure], kinds: Sequence[FigureKind]) -> list[Any]:
    """Those that are of these kinds, in one query."""
    found = figures.filter(role__in=[kind.role for kind in kinds]).select_related(*relations(kinds))
    return [own_row(each) for each in found]


def in_play(campaign: Campaign, **traits: bool) -> list[Any]:
    """The rows at the table whose kinds have these traits, hidden ones too. Foes come in the order of their making."""
    kinds = figure_kinds(campaign.game_slug, **traits)
    if not kinds:
        return []
    rows = own_rows(campaign.figures.filter(reduce(or_, (Q(role=kind.role) & kind.in_play for kind in kinds))), kinds)
    for row in rows:
        row.campaign = campaign
    return sorted(rows, key=lambda row: 0 if row.kind.is_foe else row.kind.position)


def sheet_of(campaign: Campaign, figure: Figure) -> Any:
    """The row that has its stats, read afresh."""
    row = kind_of(figure).sheet_model(campaign).objects.get(pk=figure.pk)
    row.campaign = campaign
    return row
