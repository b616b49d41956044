"""The steps of making a character."""

from typing import Any

from django import forms

from campaign.forms import NameField
from campaign.models.base import MAX_PHRASE
from characters.games.solar_blades import rules
from characters.games.solar_blades.forms.sheets import ARCHETYPES
from characters.games.solar_blades.models import Hero
from characters.games.solar_blades.rules import sheet as sheet_rules
from characters.games.solar_blades.rules.advancement import HIGHEST_SCORE
from characters.games.solar_blades.services.heroes import rolled_attributes
from characters.sheets.forms import stat_field
from rolls.models import Roll

# What 3d6 can give, which real dice or an earlier campaign may have used.
LOWEST_SCORE = 3


class FirstStepForm(forms.Form):
    """Scores count as rolled only while they are the very ones that the server rolled."""

    def __init__(self, data: Any, rolled: Roll | None) -> None:
        super().__init__(data, initial=rolled_attributes(rolled) if rolled else {})
        self.rolled = rolled
        for each in rules.Attribute:
            self.fields[each.value] = stat_field(Hero, each.value, min_value=LOWEST_SCORE, max_value=HIGHEST_SCORE)

    def clean(self) -> dict[str, Any]:
        return self.cleaned_data | {"scores": self.rolled if self.cleaned_data == self.initial else None}


class IdentityForm(forms.Form):
    name = NameField()
    concept = forms.CharField(
        max_length=MAX_PHRASE,
        required=False,
        help_text="One phrase, such as: salvager with a borrowed starship.",
    )
    archetype = forms.ChoiceField(choices=ARCHETYPES, widget=forms.RadioSelect)
    complication = forms.CharField(
        max_length=MAX_PHRASE, required=False, help_text="One phrase, such as: owes money to the Star Cartel."
    )
    level = stat_field(Hero, "level", initial=1)
    progress = forms.IntegerField(label="Adventures towards the next", min_value=0, max_value=999, initial=0)


class LastStepForm(forms.Form):
    vitality = stat_field(Hero, "max_vitality", label="Vitality")
    sanity = stat_field(Hero, "sanity", help_text="Starts at Intellect.")
    luck = stat_field(Hero, "luck", initial=sheet_rules.STARTING_LUCK, help_text="Usually 3.")
    credits = stat_field(Hero, "credits", initial=sheet_rules.STARTING_CREDITS, help_text="Starts at 2.")

    def __init__(self, data: Any, answers: dict[str, Any]) -> None:
        physique, archetype, level = answers["physique"], answers["archetype"], answers["level"]
        vitality = sheet_rules.offered_vitality(physique, archetype, level)
        super().__init__(data, initial={"vitality": vitality, "sanity": answers["intellect"]})
        self.fields["vitality"].help_text = f"Physique {physique}, and {vitality - physique} for Level {level}."
