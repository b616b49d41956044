from typing import Any

from django import forms

from campaign.forms import edit_only_changes
from characters.rulebook import Favourite


class PinsForm(forms.Form):
    """A tick-box for each favourite."""

    def __init__(self, data: Any, offers: list[tuple[Favourite, bool]]) -> None:
        super().__init__(data, prefix="pin")
        self.groups: dict[str, list[forms.BoundField]] = {}
        for each, is_pinned in offers:
            self.fields[each.name] = forms.BooleanField(label=each.label, required=False, initial=is_pinned)
            self.groups.setdefault(each.group, []).append(self[each.name])
        edit_only_changes(self)

    def clean(self) -> None:
        ticked = {name.removeprefix("pin-") for name in self.data if name.startswith("pin-")}
        if any(self.data.get(f"initial-pin-{name}") != "True" for name in ticked - self.fields.keys()):
            raise forms.ValidationError("Something that you ticked is no longer on this sheet. Save again without it.")
