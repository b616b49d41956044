from typing import Any

from django import forms

from campaign.forms import NameField, RowField, offer
from campaign.models import Figure
from campaign.models.base import MAX_PHRASE
from characters.gear.models import Condition, Counter, Item, SavedRoll
from characters.rulebook import HoldingKind
from characters.sheets.forms import stat_field
from rolls.forms import NotationField


class HoldingForm(forms.Form):
    """Its fields are named after the holding's stats. An empty number counts as 0."""

    name = NameField()

    @classmethod
    def initial_for(cls, holding: Any) -> dict[str, Any]:
        return {name: getattr(holding, name) for name in cls.base_fields if name in holding.stats}

    def values(self) -> dict[str, Any]:
        return {name: 0 if value is None else value for name, value in self.cleaned_data.items()}

    def changed_values(self) -> dict[str, Any]:
        return {name: value for name, value in self.values().items() if name in self.changed_data}


class NoteField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        defaults: dict[str, Any] = {"label": "Note (optional)", "max_length": MAX_PHRASE, "required": False}
        super().__init__(**defaults | kwargs)


class ItemForm(HoldingForm):
    quantity = stat_field(Item, "quantity", label="Quantity", initial=1)
    note = NoteField()


class CounterForm(HoldingForm):
    name = NameField(help_text="Such as ammunition, rations or fuel.")
    value = stat_field(Counter, "value", label="Value", initial=0)
    maximum = stat_field(Counter, "maximum", label="Maximum", required=False, help_text="Empty or 0 for none.")


class ConditionForm(HoldingForm):
    name = NameField(label="Condition", help_text="Such as Poisoned or Stunned.")
    rounds = stat_field(
        Condition, "rounds", label="Rounds", required=False, help_text="Empty or 0 lasts until it is removed."
    )


class SavedRollForm(HoldingForm):
    notation = NotationField(label="Dice", help_text="Such as 2d6+3.")


SHARED_HOLDINGS = {
    "item": HoldingKind("item", Item, ItemForm),
    "counter": HoldingKind("counter", Counter, CounterForm),
    "condition": HoldingKind("condition", Condition, ConditionForm),
    "saved-roll": HoldingKind("saved roll", SavedRoll, SavedRollForm),
}


class StepForm(forms.Form):
    stat = forms.CharField(max_length=30)
    by = forms.IntegerField(min_value=-1, max_value=1)


class HandForm(forms.Form):
    receiver = RowField(label="To whom?", widget=forms.RadioSelect)
    quantity = forms.IntegerField(label="How many?", min_value=1, initial=1)

    def __init__(self, data: Any, item: Item, receivers: list[Figure]) -> None:
        super().__init__(data)
        offer(self.fields["receiver"], receivers)
        if item.quantity == 1:
            self.fields["quantity"].widget = forms.HiddenInput()
