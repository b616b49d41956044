from dataclasses import asdict
from typing import Any

from django import forms

from campaign.forms import NameField, merge_changes
from campaign.spreadsheets.forms import CellsForm
from characters.training import formulas
from characters.training.list_file import ListFile, read_list
from characters.training.models import Settings
from characters.training.ratings import AbilityList
from characters.training.rules import Definition, Kind
from rolls.forms import NotationField


class SettingsForm(forms.ModelForm):
    class Meta:
        model = Settings
        fields = [
            "enabled",
            "xp_per_step",
            "starting_rating",
            "starts_at_half",
            "original_abilities",
            "original_weapons",
            "weapons_carried",
        ]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not (self.instance.enabled or self.instance.campaign.game.needed_abilities):
            self.fields = {"enabled": self.fields["enabled"]}


class DefinitionForm(forms.Form):
    name = NameField()
    code = forms.CharField(
        max_length=16,
        help_text="A short name for other formulas to use, such as SPEAR.",
        widget=forms.TextInput({"autocapitalize": "characters", "autocomplete": "off"}),
    )
    kind = forms.TypedChoiceField(coerce=Kind)
    formula = forms.CharField(
        max_length=formulas.MAX_LENGTH, widget=forms.TextInput({"autocapitalize": "characters", "autocomplete": "off"})
    )
    damage = NotationField(required=False, help_text="Dice, such as 1d8. You can leave it empty for now.")

    def __init__(self, data: Any, abilities: AbilityList, editing: Definition | None, kind: str = "") -> None:
        super().__init__(data, initial=asdict(editing) if editing else {"kind": kind or Kind.OPTIONAL})
        self.abilities, self.editing, game = abilities, editing, abilities.game
        fixed = editing and editing.code in game.needed_abilities
        kinds = [editing.kind] if editing and fixed else [each for each in game.ability_kinds if each != Kind.VITALITY]
        self.fields["kind"].choices = [(each.value, each.label) for each in kinds]  # type: ignore[attr-defined]
        self.fields["damage"].widget.attrs["data-only-if"] = f"kind={Kind.WEAPON}"
        first, second, *_ = game.score_columns
        self.fields["formula"].help_text = (
            f"Such as ({first} + 2*{second}) / 3. It can name {', '.join(game.score_columns)} "
            "and the code of any other rating. The result is rounded down."
        )
        if editing:
            del self.fields["code"]
            merge_changes(self)

    def clean_code(self) -> str:
        code = self.cleaned_data["code"].upper()
        if taken := self.abilities.definitions.get(code):
            raise forms.ValidationError(f"{taken.name} has that code. Choose another.")
        return code

    def clean_formula(self) -> str:
        try:
            return formulas.parse(self.cleaned_data["formula"]).text
        except formulas.FormulaError as error:
            raise forms.ValidationError(str(error)) from None

    def definition(self) -> Definition:
        data = self.cleaned_data
        code = self.editing.code if self.editing else data["code"]
        damage = data["damage"] if data["kind"] == Kind.WEAPON else ""
        return Definition(code, data["name"], data["kind"], data["formula"], damage)


class ListFileForm(CellsForm):
    def __init__(self, data: Any, files: Any, abilities: AbilityList) -> None:
        super().__init__(data, files)
        self.abilities = abilities

    def read(self, cells: str) -> ListFile:
        game, damages = self.abilities.game, {code: each.damage for code, each in self.abilities.definitions.items()}
        return read_list(cells, game.score_columns, game.ability_kinds, damages)
