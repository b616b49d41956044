from typing import Any

from django import forms

from campaign.forms import NameField, edit_only_changes
from characters.tracks.models import FEWEST_STEPS, MOST_MARKERS, MOST_STEPS, Track

MARKER_FIELDS = {f"marker_{number}": number for number in range(1, MOST_MARKERS + 1)}


class TrackForm(forms.Form):
    name = NameField(widget=forms.TextInput({"placeholder": "The reactor overloads", "autofocus": True}))
    steps = forms.IntegerField(min_value=FEWEST_STEPS, max_value=MOST_STEPS, initial=6)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, number in MARKER_FIELDS.items():
            self.fields[name] = NameField(label=f"Marker {number}", required=False)

    @property
    def marker_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in MARKER_FIELDS]

    @property
    def is_chase(self) -> bool:
        return any(field.value() for field in self.marker_fields)

    @property
    def changed_markers(self) -> dict[int, str]:
        return {number: self.cleaned_data[name] for name, number in MARKER_FIELDS.items() if name in self.changed_data}


class NewTrackForm(TrackForm):
    is_open = forms.BooleanField(label="Show it to the players", required=False)


class EditTrackForm(TrackForm):
    def __init__(self, data: Any, track: Track) -> None:
        names = {f"marker_{each['number']}": each["name"] for each in track.markers}
        super().__init__(data, initial={"name": track.name, "steps": track.steps, **names})
        edit_only_changes(self)


class MoveForm(forms.Form):
    marker = forms.IntegerField(min_value=1, max_value=MOST_MARKERS)
    by = forms.TypedChoiceField(choices=[(1, "On"), (-1, "Back")], coerce=int)
