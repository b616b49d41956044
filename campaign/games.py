"""The registry through which shared code reaches a game without knowing which one it is."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from django.urls import reverse

from campaign.registry import Registry

if TYPE_CHECKING:
    from django.db.models import Model
    from django.forms import ModelForm

    from campaign.acts import Act
    from campaign.models import Campaign


@dataclass(frozen=True)
class Question:
    """Must be answered to create a campaign. No answer is chosen beforehand."""

    label: str
    answers: dict[str, str]
    """In words, by the option that each gives to `set_up`."""
    help_text: str = ""


class Game:
    slug: str
    """Also the name of the game's template folder, URL namespace and style sheet."""
    position: int
    """Its place among the games on offer."""
    title: str
    short_title: str
    master: str
    adventure: str
    rank: str
    """The game's words for its game master, an adventure (in lower case) and an opponent's strength."""
    difficulty = "Difficulty"
    vitality = "Vitality"
    correction_template: str
    """Says what an Undo, a Void or an amendment changed."""
    has_paired_dice = False
    """Whether its tests can have a Positive or Negative Die."""
    settings_model: type[Model] | None = None
    """Each of its campaigns has one row of this, made by `set_up`. An import checks that it does."""
    options: dict[str, str] = {}
    """Tick-boxes offered when a campaign is created, by name."""
    questions: dict[str, Question] = {}

    @property
    def templates(self) -> dict[str, str]:
        parts = ("sheet", "gear", "progress", "subtitle", "item_actions", "party_card", "tools", "rules", "printed")
        return {part: f"{self.slug}/{part}.html" for part in parts}

    @property
    def adventures_title(self) -> str:
        return f"{self.adventure.capitalize()}s"

    @property
    def create_view(self) -> str:
        return f"{self.slug}:create"

    @property
    def stylesheet(self) -> str:
        return f"css/games/{self.slug}.css"

    @property
    def script(self) -> str:
        return f"js/games/{self.slug}.js"

    def set_up(self, act: Act, options: set[str]) -> None:
        """Give a new campaign whatever rows the game keeps for it."""

    def first_page(self, campaign: Campaign, options: Collection[str]) -> str:
        """Where the game master of a new campaign goes."""
        return reverse("people", args=[campaign.key])

    def settings_forms(self, campaign: Campaign, data: Any = None) -> list[ModelForm]:
        """The game's part of the settings page. The Rules page lists the same fields."""
        return []

    def settings_changed(self, act: Act) -> None:
        """The settings page was saved: bring whatever follows from a setting into line."""

    def out_of_play(self, campaign: Campaign) -> Collection[int]:
        """The ids of the figures that nobody should wait for, such as the dead."""
        return ()


GAMES = Registry[Game]("game")


def register_game(game: Game) -> None:
    GAMES.add(game.slug, game)
