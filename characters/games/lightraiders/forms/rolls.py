from typing import Any

from django import forms

from campaign.forms import NameField, RowField, offer
from campaign.spreadsheets.forms import CellsForm
from characters.combat.models import Opponent
from characters.games.lightraiders import rules
from characters.games.lightraiders.grid import Place
from characters.games.lightraiders.grid_file import MAX_HEADING, Axis, Grid, read_grid
from characters.games.lightraiders.models import Settings
from characters.games.lightraiders.services.checks import Level
from characters.table.forms import AskForm
from rolls.forms import DifficultyField, NotationField, ThrowForm

DIRECTIONS = [(each.value, f"At or {each} the number") for each in rules.Direction]


class CheckForm(ThrowForm):
    code = forms.CharField(max_length=16)
    difficulty = DifficultyField(label="DL")


class ContestForm(ThrowForm):
    code = forms.CharField(max_length=16, required=False)
    target = RowField(required=False)
    battle_ability = DifficultyField(label="Battle Ability")

    def __init__(self, data: Any, targets: list[Opponent]) -> None:
        super().__init__(data)
        offer(self.fields["target"], targets)


class AskCheckForm(AskForm):
    code = forms.CharField(label="Ability", max_length=16, error_messages={"required": "Pick one from the list."})
    difficulty = DifficultyField(label="DL")
    purpose = NameField(required=False)

    def arguments(self) -> dict[str, Any]:
        data = self.cleaned_data
        level = Level(data["difficulty"], data["difficulty_hidden"], data["purpose"])
        return {"figures": self.figures(), "code": data["code"], "level": level, "audience": data["answers_for"]}


class DamageForm(forms.Form):
    damage = NotationField(label="Damage dice", help_text="From your book, such as 1d8. It is kept for next time.")


def direction_field(settings: Settings) -> forms.Field:
    return forms.ChoiceField(
        label=f"In your book, a check passes when the d{settings.check_die} is",
        choices=DIRECTIONS,
        initial=settings.direction,
        widget=forms.RadioSelect,
    )


class NumberForm(forms.Form):
    """The first number of a campaign also asks which way the grid reads."""

    def __init__(self, data: Any, settings: Settings, number: int | None = None) -> None:
        super().__init__(data)
        # One past the die is how a grid says "never" or "always".
        self.fields["number"] = forms.IntegerField(
            label="The book's number", min_value=0, max_value=settings.check_die + 1, initial=number
        )
        if not settings.direction:
            self.fields["direction"] = direction_field(settings)


class CellForm(NumberForm):
    rating = forms.IntegerField(min_value=0, max_value=MAX_HEADING)
    dl = forms.IntegerField(label="DL", min_value=0, max_value=MAX_HEADING)

    def __init__(self, data: Any, settings: Settings) -> None:
        super().__init__(data, settings)
        self.fields["number"].required = False
        self.fields["number"].help_text = "Empty clears the cell."


class GridForm(CellsForm):
    down = forms.TypedChoiceField(
        label="Down the side run",
        choices=[("", "Whatever the headings say"), (Axis.RATING.value, "Ratings"), (Axis.DL.value, "DLs")],
        coerce=Axis,
        empty_value=None,
        required=False,
    )

    def __init__(self, data: Any, files: Any, settings: Settings) -> None:
        super().__init__(data, files)
        self.fields["direction"] = direction_field(settings)
        self.sides = settings.check_die

    def read(self, cells: str) -> Grid:
        return read_grid(cells, self.sides, self.cleaned_data.get("down"))


class NeededCellsForm(forms.Form):
    """The empty cells that a request with a hidden DL needs. It carries that request's own fields along."""

    def __init__(self, data: Any, settings: Settings, places: list[Place], request: AskCheckForm) -> None:
        super().__init__(data if "cells" in data else None)
        self.carried = [(name, value) for name in request.fields for value in data.getlist(name)]
        # The DL is in the names, so that a draft for one cannot come back for another.
        self.names = {(rating, dl): f"rating_{rating}_dl_{dl}" for rating, dl in places}
        for (rating, dl), name in self.names.items():
            label = f"Rating {rating} against DL {dl}"
            self.fields[name] = forms.IntegerField(label=label, min_value=0, max_value=settings.check_die + 1)
        if not settings.direction:
            self.fields["direction"] = direction_field(settings)

    def arguments(self) -> dict[str, Any]:
        numbers = {place: self.cleaned_data[name] for place, name in self.names.items()}
        return {"numbers": numbers, "direction": self.cleaned_data.get("direction", "")}
