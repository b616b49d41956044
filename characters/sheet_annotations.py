"""What features add to the query for a character's pages, so that a sheet pays no query for what it does not show."""

from dataclasses import dataclass
from typing import Any

from campaign.registry import Registry


@dataclass(frozen=True)
class Annotation:
    expression: Any
    game: str
    in_session: bool | None


ANNOTATIONS = Registry[Annotation]("annotation of a sheet")


def read_with_sheet(name: str, expression: Any, *, game: str = "", in_session: bool | None = None) -> None:
    """The sheet gets it as an attribute. `game` limits it to one game, and `in_session` to sessions or between them."""
    ANNOTATIONS.add(name, Annotation(expression, game, in_session))


def annotations_for(game_slug: str, *, in_session: bool) -> dict[str, Any]:
    return {
        name: each.expression
        for name, each in ANNOTATIONS.items()
        if each.game in ("", game_slug) and each.in_session in (None, in_session)
    }
