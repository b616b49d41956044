from typing import Any

from django import forms

from campaign.forms import NameField, RowField, offer
from campaign.models import Campaign
from characters.combat.services.opponents import attackable
from characters.companions.models import Companion
from characters.companions.rulings import Terms
from characters.gear.forms import HoldingForm, NoteField
from characters.library.picking import PickForm
from characters.rulebook import rulebook
from characters.sheets.forms import accept_changes, stat_field
from characters.sheets.models import Character
from rolls.forms import DifficultyField, ModeField, NotationField, ThrowForm


class CompanionForm(forms.Form):
    """Its fields are named after the companion's stats."""

    name = NameField()
    rank = stat_field(Companion, "rank", initial=1)
    max_vitality = stat_field(Companion, "max_vitality")
    armour = stat_field(Companion, "armour", initial=0)
    note = NoteField()

    def __init__(self, data: Any, campaign: Campaign, companion: Companion | None = None) -> None:
        super().__init__(data, initial={name: getattr(companion, name) for name in self.base_fields if companion})
        game = rulebook(campaign)
        self.fields["rank"].label = game.rank
        self.fields["max_vitality"].label = f"Maximum {game.vitality}" if companion else game.vitality
        if not game.opponents_wear_armour:
            del self.fields["armour"]
        if companion:
            accept_changes(self)


class NewCompanionForm(CompanionForm):
    attack = NameField(label="Attack (optional)", required=False)
    damage = NotationField(label="Its damage dice", required=False)

    field_order = ["name", "rank", "max_vitality", "armour", "attack", "damage"]

    def values(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if name in Companion.stats}

    def attacks(self) -> list[dict[str, str]]:
        name, damage = self.cleaned_data["attack"], self.cleaned_data["damage"]
        return [{"name": name or "Attack", "damage": damage}] if name or damage else []


class FromLibraryForm(PickForm):
    name = NameField(label="Its own name (optional)", required=False)


class AttackForm(HoldingForm):
    damage = NotationField(label="Damage dice", required=False, help_text="Such as 1d6+1.")


class OwnerForm(forms.Form):
    owner = RowField(label="Whose is it now?", widget=forms.RadioSelect)

    def __init__(self, data: Any, characters: list[Character]) -> None:
        super().__init__(data)
        offer(self.fields["owner"], characters)


class RollForm(ThrowForm):
    difficulty = DifficultyField()
    mode = ModeField()

    def terms(self) -> Terms:
        return Terms(self.cleaned_data["difficulty"], self.cleaned_data["mode"])


class TargetedRollForm(RollForm):
    target = RowField(required=False)

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        offer(self.fields["target"], attackable().filter(campaign=campaign))
