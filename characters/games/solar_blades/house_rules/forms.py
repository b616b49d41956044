"""Each form's `revise` gives new values for parts of the rules, and applies only what its author changed."""

import re
from collections.abc import Collection
from dataclasses import asdict, replace
from typing import Any

from django import forms

from campaign.forms import NameField, changes_in, merge_changes
from campaign.text import fold
from characters.games.solar_blades.forms.sheets import ATTRIBUTES
from characters.games.solar_blades.house_rules.wording import CHOICES, LABELS, shown
from characters.games.solar_blades.rules import archetypes
from characters.games.solar_blades.rules.archetypes import AbilityRule, ArchetypeRule, Attribute, require
from characters.games.solar_blades.rules.house import ARCHETYPE, BOOK, HIGHEST_CAP, HouseRules
from characters.rulebook import Period
from rolls.forms import NotationField


def present(house: HouseRules, code: str) -> ArchetypeRule:
    require(house.archetype(code), "That Archetype has been removed.")
    return house.archetypes[code]


def _choice(part: str) -> forms.Field:
    by_text = {str(value): value for value in CHOICES[part]}
    return forms.TypedChoiceField(choices=list(CHOICES[part].items()), coerce=by_text.__getitem__)


class PartsForm(forms.Form):
    """Its fields are named after parts of the rules."""

    def __init__(self, data: Any, house: HouseRules) -> None:
        super().__init__(data, initial=house.parts(self.base_fields) | {"level_steps": shown(house, "level_steps")})
        for name, field in self.fields.items():
            field.label = LABELS[name]
            field.help_text = f"{field.help_text} Usually: {shown(BOOK, name)}.".strip()
        merge_changes(self)

    def revise(self, house: HouseRules) -> dict[str, Any]:
        return changes_in(self)


class LevelTableForm(PartsForm):
    level_steps = forms.CharField(max_length=200, help_text="The count starts again at each Level.")
    later_step = forms.IntegerField(
        min_value=0, max_value=10, help_text="Past that list, each Level takes this many more than the last."
    )

    def clean_level_steps(self) -> tuple[int, ...]:
        numbers = re.findall(r"[^\s,;]+", self.cleaned_data["level_steps"])
        if unread := [each for each in numbers if not each.isdecimal()]:
            raise forms.ValidationError(f"“{unread[0]}” is not a whole number. Type a list such as 2, 3, 4.")
        return tuple(map(int, numbers))


class RulingsForm(PartsForm):
    luck_drops = _choice("luck_drops")
    durability_drops = _choice("durability_drops")
    vitality_from_level = _choice("vitality_from_level")
    extra_vitality = forms.IntegerField(min_value=0, max_value=99)
    starting_luck = forms.IntegerField(min_value=0, max_value=99)
    prime_rolls_again = _choice("prime_rolls_again")
    highest_score = forms.IntegerField(min_value=10, max_value=HIGHEST_CAP, help_text="No Attribute rises above it.")


class ArchetypeForm(forms.Form):
    name = NameField()
    first = forms.TypedChoiceField(label="Prime Attribute", choices=ATTRIBUTES, coerce=Attribute)
    second = forms.TypedChoiceField(label="Other Prime Attribute", choices=ATTRIBUTES, coerce=Attribute)
    vitality = forms.IntegerField(label="Vitality per Level", min_value=0, max_value=20)
    recovery = NotationField(label="Recovery Roll", max_length=archetypes.LONGEST_NAME)

    def __init__(self, data: Any, house: HouseRules, code: str = "") -> None:
        self.code = code
        initial: dict[str, Any] = {"second": Attribute.AGILITY, "vitality": 1, "recovery": "1d6"}
        if rule := house.archetype(code):
            initial = asdict(rule) | dict(zip(("first", "second"), rule.primes, strict=True))
        super().__init__(data, initial=initial)
        if code:
            merge_changes(self)

    def revise(self, house: HouseRules) -> dict[str, Any]:
        data, code = self.cleaned_data, self.code
        require(data["first"] != data["second"], "Pick two different Prime Attributes.")
        taken = {fold(each.name) for other, each in house.archetypes.items() if other != code}
        require(fold(data["name"]) not in taken, f"There is an Archetype called {data['name']} already.")
        first, second = sorted((data["first"], data["second"]), key=list(Attribute).index)
        abilities = present(house, code).abilities if code else ()
        if not code:
            code = archetypes.code_for(data["name"])
            if renamed := house.archetype(code):
                raise ValueError(f"{renamed.name} began with that name, and is still known by it. Choose another.")
        rule = ArchetypeRule(data["name"], (first, second), data["vitality"], data["recovery"], abilities)
        return {ARCHETYPE + code: rule}


class AbilityForm(forms.Form):
    name = NameField()
    words = forms.CharField(
        label="What it does",
        max_length=archetypes.LONGEST_WORDS,
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text="[Level] or [Level+2] becomes a number on each sheet.",
    )
    uses = forms.IntegerField(min_value=0, max_value=99, help_text="With 0 and no more by Level, there is no limit.")
    every = forms.TypedChoiceField(
        label="More uses by Level",
        coerce=int,
        choices=[(0, "None"), (1, "One for each Level"), (2, "One at Levels 1, 3, 5…"), (3, "One at Levels 1, 4, 7…")],
    )
    per = forms.ChoiceField(
        label="Uses come back after each", choices=[(each.value, each.capitalize()) for each in Period]
    )

    def __init__(self, data: Any, code: str, ability: AbilityRule | None = None, spent: Collection[str] = ()) -> None:
        """`spent` are the codes that sheets count spent uses under, which a new ability should not inherit."""
        self.code, self.ability, self.spent = code, ability, spent
        super().__init__(data, initial=asdict(ability) if ability else {"uses": 0, "per": "day"})
        if ability is None:
            return
        if ability.code in archetypes.KNOWN_CODES:
            self.fields["words"].help_text += " Empty for the usual words. What it does by itself stays the same."
            self.fields["uses"].help_text = ""
        if ability.code not in archetypes.COUNTED_CODES:
            del self.fields["uses"], self.fields["every"], self.fields["per"]
        merge_changes(self)

    def clean_words(self) -> str:
        words = " ".join(self.cleaned_data["words"].split())
        if unread := archetypes.unread_numbers(words):
            raise forms.ValidationError(
                f"“{unread[0]}” cannot be worked out. Use [Level], [Level+2] or [Level-1], or take the brackets away."
            )
        return words

    def revise(self, house: HouseRules) -> dict[str, Any]:
        rule = present(house, self.code)
        abilities = {each.code: each for each in rule.abilities}
        if self.ability:
            code = self.ability.code
            require(code in abilities, "That Special Ability has been removed.")
            abilities[code] = replace(abilities[code], **changes_in(self))
        else:
            free = [each for each in archetypes.OWN_CODES if each not in abilities]
            free.sort(key=lambda each: each in self.spent)
            require(free, f"An Archetype can have {len(archetypes.OWN_CODES)} Special Abilities of your own.")
            abilities[free[0]] = AbilityRule(free[0], **self.cleaned_data)
        return {ARCHETYPE + self.code: replace(rule, abilities=tuple(abilities.values()))}


class KnownAbilityForm(forms.Form):
    ability = forms.ChoiceField(label="Special Ability", help_text="It works as it does for its own Archetype.")

    def __init__(self, data: Any, code: str, rule: ArchetypeRule) -> None:
        super().__init__(data)
        self.code, had = code, {each.code for each in rule.abilities}
        choices = [(each.code, each.name) for each in archetypes.KNOWN_ABILITIES.values() if each.code not in had]
        self.fields["ability"].choices = choices  # type: ignore[attr-defined]

    def revise(self, house: HouseRules) -> dict[str, Any]:
        rule, added = present(house, self.code), archetypes.KNOWN_ABILITIES[self.cleaned_data["ability"]]
        return {ARCHETYPE + self.code: replace(rule, abilities=(*rule.abilities, added))}
