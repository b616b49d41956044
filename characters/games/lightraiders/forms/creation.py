"""The steps of making a character."""

from typing import Any

from django import forms

from campaign.forms import NameField
from characters.games.lightraiders import rules
from characters.games.lightraiders.services.raiders import rolled_scores
from rolls.models import Roll

# Scores grow without a limit in play. This one only catches a slip of the finger.
HIGHEST_GROWN_SCORE = 2 * rules.SCORE_DIE


class ScoresForm(forms.Form):
    """Scores count as rolled only while they are the very ones that the server rolled."""

    has_played = forms.BooleanField(
        label="Coming from an earlier campaign, with scores that have grown", required=False
    )

    def __init__(self, data: Any, rolled: Roll | None) -> None:
        super().__init__(data, initial=rolled_scores(rolled) if rolled else {})
        self.rolled = rolled
        if self["has_played"].data:
            highest, too_high = HIGHEST_GROWN_SCORE, f"Up to {HIGHEST_GROWN_SCORE}. For more, edit the sheet later."
        else:
            highest, too_high = rules.SCORE_DIE, f"A d{rules.SCORE_DIE} gives 1 to {rules.SCORE_DIE}."
        for code, name in rules.ROLLED_SCORES.items():
            field = forms.IntegerField(
                label=name, min_value=1, max_value=highest, error_messages={"max_value": too_high}
            )
            # Or the browser would hold a score to the old limit once the box is ticked.
            del field.widget.attrs["max"]
            self.fields[code] = field

    def scores(self) -> list[forms.BoundField]:
        return [self[code] for code in rules.ROLLED_SCORES]

    def clean(self) -> dict[str, Any]:
        scores = {code: self.cleaned_data.get(code) for code in rules.ROLLED_SCORES}
        return {"scores": scores | {"SS": 1}, "rolled": self.rolled if scores == self.initial else None}


class NameForm(forms.Form):
    name = NameField(label="Your character's name")
