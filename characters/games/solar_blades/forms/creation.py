"""The steps of making a character."""

from typing import Any

from django import forms

from campaign.forms import NameField
from campaign.models.base import MAX_PHRASE
from characters.games.solar_blades import rules
from characters.games.solar_blades.forms.sheets import archetype_choices
from characters.games.solar_blades.models import Hero
from characters.games.solar_blades.rules import sheet as sheet_rules
from characters.games.solar_blades.rules.house import HIGHEST_SCORE
from characters.games.solar_blades.services.heroes import rolled_attributes
from characters.sheets.forms import stat_field
from rolls.models import Roll

# What 3d6 can give, which real dice or an earlier campaign may have used.
LOWEST_SCORE = 3


class FirstStepForm(forms.Form):
    """Scores count as rolled only while they are the very ones that the server rolled."""

    def __init__(self, data: Any, rolled: Roll | None, house: rules.HouseRules = rules.BOOK) -> None:
        super().__init__(data, initial=rolled_attributes(rolled) if rolled else {})
        self.rolled = rolled
        highest = max(HIGHEST_SCORE, house.highest_score)
        for each in rules.Attribute:
            self.fields[each.value] = stat_field(Hero, each.value, min_value=LOWEST_SCORE, max_value=highest)

    def clean(self) -> dict[str, Any]:
        return self.cleaned_data | {"scores": self.rolled if self.cleaned_data == self.initial else None}


class IdentityForm(forms.Form):
    name = NameField()
    concept = forms.CharField(
        max_length=MAX_PHRASE,
        required=False,
        help_text="One phrase, such as: salvager with a borrowed starship.",
    )
    archetype = forms.ChoiceField(widget=forms.RadioSelect)
    complication = forms.CharField(
        max_length=MAX_PHRASE, required=False, help_text="One phrase, such as: owes money to the Star Cartel."
    )
    level = stat_field(Hero, "level", initial=1)
    progress = forms.IntegerField(label="Adventures towards the next", min_value=0, max_value=999, initial=0)

    def __init__(self, data: Any, house: rules.HouseRules) -> None:
        super().__init__(data)
        self.fields["archetype"] = forms.ChoiceField(choices=archetype_choices(house), widget=forms.RadioSelect)


class LastStepForm(forms.Form):
    vitality = stat_field(Hero, "max_vitality", label="Vitality")
    sanity = stat_field(Hero, "sanity", help_text="Starts at Intellect.")
    luck = stat_field(Hero, "luck")
    credits = stat_field(Hero, "credits", initial=sheet_rules.STARTING_CREDITS, help_text="Starts at 2.")

    def __init__(self, data: Any, answers: dict[str, Any], house: rules.HouseRules) -> None:
        physique, archetype, level = answers["physique"], answers["archetype"], answers["level"]
        vitality = sheet_rules.offered_vitality(physique, archetype, level, house)
        super().__init__(data, initial={"vitality": vitality, "sanity": answers["intellect"], "luck": house.starting_luck})
        extra = f", {house.extra_vitality} by this table's rule" if house.extra_vitality else ""
        for_level = vitality - physique - house.extra_vitality
        self.fields["vitality"].help_text = f"Physique {physique}{extra}, and {for_level} for Level {level}."
        self.fields["luck"].help_text = f"Usually {house.starting_luck}."
