"""The forms that choose an effect: a condition's, a WordRune's and a sin enchantment's."""

from typing import Any, cast

from django import forms

from campaign.forms import NameField
from campaign.models import Campaign
from characters.games.lightraiders import shortlists
from characters.games.lightraiders.models import Enchantment, WordRune
from characters.games.lightraiders.rules.effects import CHECKS, DEFENCE, WEAPONS, word_for
from characters.gear.forms import ConditionForm, HoldingForm, NoteField
from characters.gear.models import Condition
from characters.sheets.forms import stat_field
from characters.training.forms.skills import UNCHOSEN
from characters.training.ratings import AbilityList

BROAD_TESTS = {CHECKS: "All checks", WEAPONS: "All weapons", DEFENCE: "Defence"}


class FoldedCheckboxes(forms.CheckboxSelectMultiple):
    """Each group is folded away until something in it is ticked."""

    template_name = "lightraiders/folded_checkboxes.html"

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        context = super().get_context(name, value, attrs)
        groups = [(heading, options) for heading, options, _ in context["widget"]["optgroups"]]
        return context | {
            "loose": [option for heading, options in groups if not heading for option in options],
            "groups": [
                (heading, options, any(each["selected"] for each in options)) for heading, options in groups if heading
            ],
        }


class RaiderConditionForm(ConditionForm):
    def fit_to(self, campaign: Campaign) -> None:
        super().fit_to(campaign)
        groups = {
            heading: {word_for(code): name for code, name in things}
            for heading, things in shortlists.groups(AbilityList(campaign))
        }
        listed = {word for group in groups.values() for word in group}
        field = cast(forms.MultipleChoiceField, self.fields["tests"])
        loose = {word: label for word, label in cast(Any, field.choices) if word not in listed}
        field.widget = FoldedCheckboxes()
        field.choices = cast(Any, loose | groups)


class WordRuneForm(RaiderConditionForm):
    template_name = "lightraiders/rune_form.html"
    always_shown = ("name", "reference", "note")

    name = NameField()
    reference = NameField(required=False, help_text="Where the verse is found.")
    note = NoteField(label="Effect (optional)")
    whom = forms.ChoiceField(label="Given to", choices=WordRune.Whom.choices, required=False)

    field_order = [*always_shown, "effect", "amount", "tests", "whom", "side", "rounds"]

    def fit_to(self, campaign: Campaign) -> None:
        super().fit_to(campaign)
        del self.fields["rival"]
        self.fields["effect"].label = "Change"
        self.fields["rounds"].help_text = "Empty or 0 for no limit."
        # Otherwise each day's recital would add to the last.
        self.fields["until"].initial = Condition.Until.DAY.value

    @property
    def shows_effect(self) -> bool:
        return bool(self["effect"].value() or self.errors.keys() - self.always_shown)


class EnchantmentForm(HoldingForm):
    name = NameField(help_text="Such as Greed. Players read it when they are asked.")
    dl = stat_field(Enchantment, "dl", initial=1)
    code = forms.ChoiceField(label="Resisted with", error_messages={"required": "Pick one from the list."})
    rune = NameField(label="Matching WordRune (optional)", required=False, help_text="Its name on the players' sheets.")

    def fit_to(self, campaign: Campaign) -> None:
        cast(forms.ChoiceField, self.fields["code"]).choices = [UNCHOSEN, *shortlists.groups(AbilityList(campaign))]
