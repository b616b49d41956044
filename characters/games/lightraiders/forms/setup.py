"""What a game master sets up for the whole campaign."""

from collections.abc import Collection
from typing import Any

from django import forms

from campaign.forms import changes_in, edit_only_changes
from characters.games.lightraiders import shortlists
from characters.games.lightraiders.forms.rolls import direction_field
from characters.games.lightraiders.grid import SuccessGrid
from characters.training.ratings import AbilityList
from characters.training.rules import Kind
from rolls.forms import NotationField

LEVELS = range(1, 11)
USUAL_RATINGS = range(1, 11)
HIGH_RATINGS = range(11, 21)


class ShortlistForm(forms.Form):
    """A tick-box for each code."""

    def __init__(self, data: Any, abilities: AbilityList, chosen: Collection[str]) -> None:
        super().__init__(data, prefix="code")
        things = shortlists.groups(abilities)
        for code, name in (thing for _, group in things for thing in group):
            self.fields[code] = forms.BooleanField(label=name, required=False, initial=code in chosen)
        edit_only_changes(self)
        self.groups = {heading: [self[code] for code, _ in group] for heading, group in things if group}


class WeaponsForm(forms.Form):
    """The damage of each weapon, by its code."""

    def __init__(self, data: Any, abilities: AbilityList) -> None:
        super().__init__(data, prefix="damage")
        for each in abilities.of_kind(Kind.WEAPON):
            self.fields[each.code] = NotationField(label=each.name, required=False, initial=each.damage, max_length=100)
        edit_only_changes(self)


class WholeGridForm(forms.Form):
    sides = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: Any, grid: SuccessGrid) -> None:
        self.settings = grid.settings
        super().__init__(data, initial={"sides": self.settings.check_die})
        self.fields["direction"] = direction_field(self.settings)
        self.places = {f"cell_{row}_{dl}": (row, dl) for row in (*USUAL_RATINGS, *HIGH_RATINGS) for dl in LEVELS}
        for name, (rating, dl) in self.places.items():
            self.fields[name] = forms.IntegerField(
                label=f"Rating {rating}, DL {dl}",
                required=False,
                min_value=0,
                max_value=self.settings.check_die + 1,
                initial=grid.rows.get(rating, {}).get(dl),
                widget=forms.TextInput({"inputmode": "numeric", "enterkeyhint": "next"}),
            )
        # A page from before the grid had a direction may be sent after it has got one.
        self.fields["direction"].required = not self.settings.direction
        edit_only_changes(self)
        self.fields["sides"].show_hidden_initial = False

    def clean(self) -> None:
        if self.cleaned_data.get("sides") != self.settings.check_die:
            raise forms.ValidationError(
                f"The die has become a d{self.settings.check_die} since this page was opened. Open the grid again."
            )

    def _rows(self, ratings: range) -> list[tuple[int, list[tuple[int, forms.BoundField]]]]:
        return [(rating, [(dl, self[f"cell_{rating}_{dl}"]) for dl in LEVELS]) for rating in ratings]

    def usual_rows(self) -> list[Any]:
        return self._rows(USUAL_RATINGS)

    def high_rows(self) -> list[Any]:
        return self._rows(HIGH_RATINGS)

    def has_high_numbers(self) -> bool:
        return any(cell.value() not in (None, "") for _, cells in self.high_rows() for _, cell in cells)

    def changes(self) -> tuple[dict[tuple[int, int], int | None], str]:
        """The cells that were changed on the page, and the direction if that was."""
        changed = changes_in(self)
        numbers = {place: changed[name] for name, place in self.places.items() if name in changed}
        return numbers, changed.get("direction", "")
