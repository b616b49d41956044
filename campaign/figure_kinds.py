"""The kinds of figure. A feature declares its own in `plugin.py`, and shared code asks the kind, never the type."""

from typing import Any

from campaign.registry import Registry


class BaseFigureKind:
    """What the layers below `characters` know of a kind. `characters.figure_kinds.FigureKind` has the rest."""

    role: str
    """Stored on each of its figures."""
    model: Any
    """It extends `Figure`, directly or through another kind's model."""
    game = ""
    """The slug of the game whose kind it is, if it is not shared."""
    is_foe = False
    """Its side. The others are on the party's."""
    belongs_to_party = False
    """Every player runs it, and so all that it has and all that happens to it is public."""


FIGURE_KINDS = Registry[BaseFigureKind]("kind of figure")


def register_figure_kinds(*kinds: type[BaseFigureKind], game: str = "") -> None:
    for kind_class in kinds:
        kind = kind_class()
        kind.game = game
        FIGURE_KINDS.add(kind.role, kind)


def roles(**traits: bool) -> list[str]:
    """The roles of the kinds whose attributes have these values, for a query."""
    return [role for role, kind in FIGURE_KINDS.items() if all(getattr(kind, n) == v for n, v in traits.items())]


def role_of(model: type) -> str:
    """The role of the kind that names this model, or else its nearest parent."""
    by_model = {kind.model: role for role, kind in FIGURE_KINDS.items()}
    return next(by_model[each] for each in model.__mro__ if each in by_model)
