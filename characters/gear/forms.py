from typing import Any, cast

from django import forms

from campaign.forms import NameField, RowField, offer
from campaign.models import Campaign, Figure
from campaign.models.base import MAX_PHRASE
from characters.combat.services.opponents import attackable
from characters.effects.names import split_tests
from characters.effects.rules import WITH_AMOUNT, Kind, Side
from characters.figure_kinds import in_play
from characters.gear.models import Condition, Counter, Item, SavedRoll
from characters.rulebook import HoldingKind, rulebook
from characters.sheets.forms import stat_field
from rolls.forms import NotationField


class HoldingForm(forms.Form):
    """Its fields are named after the holding's stats. An empty number counts as 0."""

    name = NameField()

    set_once: tuple[str, ...] = ()
    """The fields that an edit does not offer."""

    @classmethod
    def initial_for(cls, holding: Any) -> dict[str, Any]:
        return {name: getattr(holding, name) for name in cls.base_fields if name in holding.stats}

    def fit_to(self, campaign: Campaign) -> None:
        """For a form whose choices depend on the campaign."""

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


class AmountField(forms.IntegerField):
    """A class of its own, so that an edit reads -2 as the amount and not as a change to it."""

    def to_python(self, value: Any) -> int | None:
        return super().to_python(value.replace("−", "-") if isinstance(value, str) else value)


EFFECTS = {
    Kind.POSITIVE: "A Positive Die",
    Kind.NEGATIVE: "A Negative Die",
    Kind.DIFFICULTY: "Add to the Difficulty",
    Kind.ADD: "Add to the score",
    Kind.SET: "Set the score",
    Kind.HALVE: "Halve the score",
}


class ConditionForm(HoldingForm):
    template_name = "effects/form.html"
    set_once = ("rival",)

    name = NameField(label="Condition", help_text="Such as Poisoned or Stunned.")
    rounds = stat_field(
        Condition, "rounds", label="Rounds", required=False, help_text="Empty or 0 lasts until it is removed."
    )
    effect = forms.ChoiceField(label="Effect", required=False)
    amount = AmountField(
        label="Amount",
        min_value=-99,
        max_value=99,
        required=False,
        help_text="To add or set. Such as 2, or −2 to take away.",
    )
    side = forms.ChoiceField(
        label="On",
        choices=[("", "Its bearer's rolls"), (Side.AGAINST.value, "Rolls against them"), (Side.BOTH.value, "Both")],
        required=False,
    )
    rival = RowField(label="Made by", required=False, widget=forms.Select({"data-only-if": "side!="}))
    tests = forms.MultipleChoiceField(
        label="Only for (tick none for all)", required=False, widget=forms.CheckboxSelectMultiple
    )
    until = forms.ChoiceField(label="Ends at the latest", required=False)

    @classmethod
    def initial_for(cls, holding: Any) -> dict[str, Any]:
        return super().initial_for(holding) | {"tests": list(split_tests(holding.tests)), "rival": None}

    def fit_to(self, campaign: Campaign) -> None:
        """A test that the condition names already stays on offer, even if it has gone since."""
        game, fields = rulebook(campaign), cast(dict[str, Any], self.fields)
        periods = {"fight": "fight", "day": "day", "adventure": game.adventure}
        fields["until"].choices = {"": "When removed"} | {each: f"With the {word}" for each, word in periods.items()}
        if not game.effect_kinds:
            for name in ("effect", "amount", "side", "rival", "tests"):
                del fields[name]
            return
        fields["effect"].choices = {"": "None"} | {each.value: EFFECTS[each] for each in game.effect_kinds}
        tests = game.effect_tests(campaign)
        fields["tests"].choices = tests | {each: each for each in self.initial.get("tests", ()) if each not in tests}
        rivals = [*in_play(campaign, fights=True, is_foe=False), *attackable().filter(campaign=campaign)]
        offer(fields["rival"], rivals, "Anyone")

    @property
    def shows_effect(self) -> bool:
        return any(each.value() or each.errors for each in self if each.name not in ("name", "rounds"))

    def clean_tests(self) -> str:
        tests = ",".join(self.cleaned_data["tests"])
        if len(tests) > MAX_PHRASE:
            raise forms.ValidationError("That is too many to list. Tick fewer, or none for all.")
        return tests

    def clean(self) -> None:
        data = self.cleaned_data
        effect, amount = data.get("effect"), data.get("amount")
        if self.errors:
            return
        if not data.get("side"):
            # Its box is out of sight then.
            data.pop("rival", None)
        if effect == Kind.SET and (amount is None or amount < 0):
            self.add_error("amount", "Say what the score is set to: 0 or more.")
        elif effect in (Kind.ADD, Kind.DIFFICULTY) and not amount:
            self.add_error("amount", "Say how much it adds or takes away.")
        elif amount and effect not in WITH_AMOUNT:
            self.add_error("amount", "This effect takes no amount. Empty the box, or pick another effect.")
        elif not effect and not self.initial.get("effect") and (data.get("tests") or data.get("side")):
            self.add_error("effect", "Pick what it does to those rolls.")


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
