from typing import Any

from django import forms

from campaign.forms import NameField, edit_only_changes
from campaign.models.base import MAX_PHRASE
from campaign.seats.models import Seat
from characters.ledger.models import Ledgered
from characters.ledger.writing import By
from characters.sheets.models import Character
from rolls.dice.typography import plain


class NumberOrChangeField(forms.IntegerField):
    """A signed number is a change: +3 typed over 7 gives 10. It cleans to a `By`, which the ledger keeps in bounds."""

    takes_changes = True

    def to_python(self, value: Any) -> int | None:
        text = plain(str(value)).replace(" ", "") if value is not None else ""
        number = super().to_python(text)
        return By(number) if number is not None and text[0] in "+-" else number

    def run_validators(self, value: Any) -> None:
        if not isinstance(value, By):
            super().run_validators(value)
        elif abs(value) > (most := self.max_value if isinstance(self.max_value, int) else 999):
            raise forms.ValidationError(f"Change it by {most} at most.")

    def has_changed(self, initial: Any, data: Any) -> bool:
        try:
            number = self.to_python(data)
        except forms.ValidationError:
            return True
        # A value that was shown with its minus sign, and left alone, is no change.
        return (number != initial or number >= 0) if isinstance(number, By) else super().has_changed(initial, data)


def accept_changes(form: forms.BaseForm) -> None:
    """For a form that edits numbers which exist already."""
    for name, field in form.fields.items():
        if type(field) is forms.IntegerField:
            kept = ("label", "help_text", "required", "initial", "min_value", "max_value")
            form.fields[name] = NumberOrChangeField(**{each: getattr(field, each) for each in kept})
    edit_only_changes(form)


def stat_field(model: type[Ledgered], name: str, **kwargs: Any) -> forms.IntegerField:
    stat = model.stats[name]
    defaults: dict[str, Any] = {"label": stat.label, "min_value": stat.low, "max_value": stat.high}
    return forms.IntegerField(**defaults | kwargs)


class ReasonField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        defaults: dict[str, Any] = {"label": "Why (optional)", "max_length": MAX_PHRASE, "required": False}
        super().__init__(**defaults | kwargs)


class EditForm(forms.Form):
    """A game adds a field for each stat that may be edited by hand."""

    name = NameField()

    def __init__(self, data: Any, seat: Seat, sheet: Character) -> None:
        super().__init__(data, initial={name: getattr(sheet, name) for name in self.base_fields})
        self.fields["reason"] = ReasonField()


class AmountForm(forms.Form):
    amount = forms.IntegerField(label="Or type it", min_value=1, max_value=999, required=False)
    quick = forms.IntegerField(min_value=1, max_value=999, required=False)
    less_armour = forms.BooleanField(required=False)
    reason = ReasonField()

    def clean(self) -> None:
        data = self.cleaned_data
        data["amount"] = data.pop("quick", None) or data.get("amount")
        if not data["amount"] and not self.errors:
            self.add_error("amount", "Tap a number or type one.")


class HandOverForm(forms.Form):
    RUN, SPARE = "run", "spare"

    holder = forms.ChoiceField(label="Who plays it?", widget=forms.RadioSelect)
    played_by = NameField(
        label="For a player with no device (optional)",
        required=False,
        widget=forms.TextInput({"data-only-if": f"holder={RUN}"}),
    )

    def __init__(self, data: Any, sheet: Character) -> None:
        holder = sheet.player.key if sheet.player else self.SPARE if sheet.spare else self.RUN
        super().__init__(data, initial={"holder": holder, "played_by": sheet.played_by})
        self.seats = {seat.key: seat for seat in sheet.campaign.seats.current().filter(is_master=False)}
        self.fields["holder"].choices = [  # type: ignore[attr-defined]
            *((key, seat.name) for key, seat in self.seats.items()),
            (self.RUN, f"The {sheet.campaign.game.master} runs it"),
            (self.SPARE, "Nobody yet: a spare"),
        ]

    def arguments(self) -> dict[str, Any]:
        holder = self.cleaned_data["holder"]
        played_by = self.cleaned_data["played_by"] if holder == self.RUN else ""
        return {"player": self.seats.get(holder), "spare": holder == self.SPARE, "played_by": played_by}


class StatusForm(forms.Form):
    status = forms.TypedChoiceField(choices=Character.Status.choices, coerce=int)
