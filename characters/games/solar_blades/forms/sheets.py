from typing import Any

from django import forms

from campaign.forms import NameField
from campaign.models.base import MAX_PHRASE
from campaign.seats.models import Seat
from characters.games.solar_blades import rules
from characters.games.solar_blades.models import Hero, Settings, Talent
from characters.games.solar_blades.rules import sheet as sheet_rules
from characters.gear.forms import HoldingForm, ItemForm, NoteField
from characters.gear.models import Item
from characters.rulebook import Period
from characters.sheets.forms import EditForm, ReasonField, stat_field
from rolls.forms import FacesField, NotationField

ATTRIBUTES = [(each.value, each.label) for each in rules.Attribute]


def archetype_choices(house: rules.HouseRules) -> list[tuple[str, str]]:
    return [(code, each.name) for code, each in house.archetypes.items()]


class SettingsForm(forms.ModelForm):
    class Meta:
        model = Settings
        fields = ["creation_dice"]


class AttributesForm(forms.Form):
    physique = stat_field(Hero, "physique")
    agility = stat_field(Hero, "agility")
    intellect = stat_field(Hero, "intellect")
    willpower = stat_field(Hero, "willpower")


class HeroForm(EditForm, AttributesForm):
    vitality = stat_field(Hero, "vitality")
    max_vitality = stat_field(Hero, "max_vitality")
    sanity = stat_field(Hero, "sanity")
    luck = stat_field(Hero, "luck")
    credits = stat_field(Hero, "credits")
    credit_points = stat_field(Hero, "credit_points")
    level = stat_field(Hero, "level")
    progress = forms.IntegerField(label="Adventures towards the next", min_value=-999, max_value=999)
    archetype = forms.ChoiceField()
    concept = forms.CharField(max_length=MAX_PHRASE, required=False)
    complication = forms.CharField(max_length=MAX_PHRASE, required=False)

    field_order = ["name"]

    def __init__(self, data: Any, seat: Seat, sheet: Hero) -> None:
        super().__init__(data, seat, sheet)
        foreign = [] if sheet.archetype_rule else [(sheet.archetype, f"{sheet.archetype} (not in this campaign)")]
        self.fields["archetype"] = forms.ChoiceField(choices=archetype_choices(sheet.house) + foreign)
        if not seat.is_master:
            del self.fields["level"], self.fields["progress"]


class CreditPointsForm(forms.Form):
    direction = forms.ChoiceField(
        label="Credit Points",
        choices=[("gain", "Gain"), ("spend", "Spend")],
        initial="gain",
        widget=forms.RadioSelect({"class": "segments"}),
    )
    amount = forms.IntegerField(min_value=1, max_value=1_000_000)
    reason = ReasonField()


class LevelUpForm(forms.Form):
    level = forms.IntegerField(min_value=2, max_value=99, widget=forms.HiddenInput)
    chosen = forms.ChoiceField(choices=ATTRIBUTES, error_messages={"required": "Pick an Attribute."})
    faces = FacesField(help_text="Your d20 faces in order, such as 13, 9, 5. Leave it empty for the server's dice.")


class GearForm(ItemForm):
    """One choice of `sort` fills in what the book says about that weapon or armour."""

    SORTS: dict[str, dict[str, Any]] = {
        "Gear": {},
        "Clothes or a container": {"load": 0},
        **{name: {"wielded": how, "damage": damage} for name, (how, damage) in sheet_rules.WEAPONS.items()},
        "Light armour": {"armour": sheet_rules.LIGHT, "load": 0},
        "Medium armour": {"armour": sheet_rules.MEDIUM, "load": 0},
        "Heavy armour": {"armour": sheet_rules.HEAVY, "load": 0},
    }

    sort = forms.ChoiceField(label="What is it?", choices=[(name, name) for name in SORTS])
    load = stat_field(Item, "load", label="Load, each")
    durability = stat_field(Item, "durability", label="Durability", required=False, help_text="If it wears out.")
    armour = stat_field(Item, "armour", label="Armour")
    wielded = forms.ChoiceField(
        label="Weapon", choices=[("", "No"), ("melee", "Melee"), ("shooting", "Shooting")], required=False
    )
    damage = NotationField(label="Damage dice", required=False)

    field_order = ["name", "sort", "quantity", "durability", "load", "armour", "wielded", "damage"]

    def __init__(self, data: Any, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        for name in ["sort"] if self.initial else ["load", "armour", "wielded", "damage"]:
            del self.fields[name]

    @classmethod
    def initial_for(cls, holding: Any) -> dict[str, Any]:
        return super().initial_for(holding) | {"durability": holding.durability if holding.wears_out else None}

    def values(self) -> dict[str, Any]:
        values = super().values() | {"wears_out": int(self.cleaned_data["durability"] is not None)}
        return {"load": 1} | self.SORTS.get(str(values.pop("sort", "")), {}) | values

    def changed_values(self) -> dict[str, Any]:
        changed = super().changed_values()
        return changed | {"wears_out": self.values()["wears_out"]} if "durability" in changed else changed


class TalentForm(HoldingForm):
    name = NameField(help_text="For this sheet alone. The Overlord can add one to a whole Archetype on the Rules page.")
    note = NoteField(label="What it does (optional)")
    fixed_uses = stat_field(Talent, "fixed_uses", label="Uses", required=False, help_text="Empty for no limit.")
    by_level = forms.BooleanField(label="One more use for each Level", required=False)
    comes_back = forms.ChoiceField(
        label="Uses come back after each",
        choices=[(each.value, each.capitalize()) for each in Period],
        initial="day",
    )


class PowerForm(HoldingForm):
    note = NoteField(label="What it does (optional)")
