from dataclasses import replace
from typing import Any

from django import forms

from campaign.forms import NameField, RowField, TextField, changes_in, offer
from campaign.library_kinds import Values
from campaign.models import Campaign
from campaign.models.base import MAX_TEXT
from characters.combat.attack_fields import AttackFields
from characters.combat.forms import OpponentForm
from characters.combat.services.opponents import attackable
from characters.effects.lookup import bearing_on
from characters.games.solar_blades.rules import vehicles
from characters.games.solar_blades.rules.effects import MOST_EXTRA_SHOTS
from characters.games.solar_blades.services.attribute_tests import Circumstances
from characters.games.solar_blades.ships.library import TRAITS
from characters.games.solar_blades.ships.models import FAULT_NAMES, EnemyShip, Post, Ship, ShipWeapon, Sort, dice_of
from characters.games.solar_blades.ships.services.engineering import SYSTEMS
from characters.gear.forms import HoldingForm, NoteField
from characters.library.forms import LibraryOpponentForm
from characters.rulebook import Rulebook
from characters.sheets.forms import accept_changes, stat_field
from rolls.forms import (
    MAX_DIFFICULTY,
    DifficultyField,
    FacesField,
    ModeField,
    NotationField,
    ThrowForm,
    offer_effects,
    without_real_dice,
)

ORDER = ["name", "count", "scale", "rank", "max_vitality", "vitality", "maneuverability", "armour", "shields"]
ORDER += ["durability", "targeting", "destruction", *FAULT_NAMES]


def _words_field(name: str, initial: int) -> forms.TypedChoiceField:
    stat = Ship.stats[name]
    choices = [(number, word[0].upper() + word[1:]) for number, word in enumerate(stat.words)]
    return forms.TypedChoiceField(label=stat.label, choices=choices, coerce=int, initial=initial)


class VesselFields(forms.Form):
    """Named after a ship's stats."""

    scale = _words_field("scale", vehicles.STARSHIP)
    maneuverability = stat_field(Ship, "maneuverability")
    armour: Any = _words_field("armour", 0)
    shields = stat_field(Ship, "shields", initial=0)
    durability = stat_field(Ship, "durability", initial=3)
    targeting = stat_field(Ship, "targeting", initial=0)

    field_order = ORDER


class HarmFields(forms.Form):
    """What critical hits do, to be set by hand."""

    destruction = stat_field(Ship, "destruction")
    comms_out = forms.BooleanField(label=FAULT_NAMES["comms_out"], required=False)
    discharge = forms.BooleanField(label=FAULT_NAMES["discharge"], required=False)
    fire = forms.BooleanField(label=FAULT_NAMES["fire"], required=False)
    leak = forms.BooleanField(label=FAULT_NAMES["leak"], required=False)


class NewShipForm(VesselFields):
    name = NameField()
    max_vitality = stat_field(Ship, "max_vitality", label="Hull")
    weapon = NameField(label="Weapon (optional)", required=False)
    damage = NotationField(label="Its damage dice", required=False)

    def values(self) -> Values:
        return {name: value for name, value in self.cleaned_data.items() if name in Ship.stats}

    def first_weapon(self) -> Values | None:
        name, damage = self.cleaned_data["weapon"], self.cleaned_data["damage"]
        return {"name": name or "Guns", "damage": damage} if name or damage else None


class ShipForm(VesselFields, HarmFields):
    name = NameField()
    max_vitality = stat_field(Ship, "max_vitality")

    def __init__(self, data: Any, ship: Ship) -> None:
        super().__init__(data, initial={name: getattr(ship, name) for name in self.base_fields})
        accept_changes(self)


class NotesForm(forms.Form):
    notes = TextField(max_length=MAX_TEXT, required=False, help_text="The whole table can read and change them.")
    shown = TextField(required=False, strip=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, ship: Ship) -> None:
        super().__init__(data, initial={"notes": ship.notes, "shown": ship.notes})
        self.present = ship.notes

    def clean(self) -> None:
        """Everyone shares them, so a page that is out of date must not save over another's words unawares."""
        if self.cleaned_data.get("shown") != self.present != self.cleaned_data.get("notes"):
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data["shown"] = self.present
            raise forms.ValidationError(f"Someone changed these meanwhile, to “{self.present}”. Save to replace that.")


class WeaponForm(HoldingForm):
    sort = forms.ChoiceField(choices=Sort.choices, required=False, help_text="Electromagnetic damage ignores armour.")
    damage = NotationField(
        label="Damage dice", required=False, help_text=f"Left empty, a torpedo deals {vehicles.TORPEDO_DAMAGE}."
    )
    left = stat_field(ShipWeapon, "left", label="Torpedoes left", initial=1, required=False)
    note = NoteField()

    def fit_to(self, campaign: Campaign) -> None:
        self.fields["left"].widget.attrs["data-only-if"] = f"sort={Sort.TORPEDO}"


class EnemyFields(VesselFields, AttackFields):
    """Makes a form for an opponent into one for a ship."""

    def attack_choices(self, game: Rulebook) -> list[tuple[str, str]]:
        return Sort.choices

    def attacks(self) -> list[dict[str, str]]:
        return [each | {"damage": dice_of(each["damage"], each["against"])} for each in super().attacks()]

    def relabel(self, hull: str) -> None:
        labels = {"rank": "Crew Level", "vitality": hull, "max_vitality": hull}
        for name, field in self.fields.items():
            field.label = "Sort" if name.endswith("_against") else labels.get(name, field.label)


class NewEnemyShipForm(EnemyFields, OpponentForm):
    stats = (*OpponentForm.stats, *TRAITS)

    def __init__(self, data: Any, campaign: Campaign, like: EnemyShip | None = None, *, editing: bool = False) -> None:
        super().__init__(data, campaign, like, editing=editing)
        self.relabel("Maximum Hull" if editing else "Hull")


class EnemyShipForm(NewEnemyShipForm, HarmFields):
    stats = (*NewEnemyShipForm.stats, *HarmFields.base_fields)


class LibraryShipForm(EnemyFields, LibraryOpponentForm):
    def __init__(self, data: Any, game: Rulebook, initial: Values | None = None, *, editing: bool = False) -> None:
        super().__init__(data, game, initial and initial | initial.get("traits", {}), editing=editing)
        self.relabel("Hull")

    def values(self) -> Values:
        values = super().values()
        traits = {name: values.pop(name) for name in TRAITS}
        return values | {"traits": traits}

    def changes(self) -> Values:
        traits = {"traits": self.values()["traits"]} if changes_in(self).keys() & TRAITS else {}
        return super().changes() | traits


class PostForm(forms.Form):
    post = forms.ChoiceField(choices=Post.choices)


class EvasionField(forms.IntegerField):
    def __init__(self) -> None:
        super().__init__(label="Evade by", min_value=1, max_value=MAX_DIFFICULTY, initial=1)


class StationForm(ThrowForm):
    difficulty = DifficultyField()
    mode = ModeField()

    def how(self) -> Circumstances:
        data = self.cleaned_data
        return Circumstances(data["difficulty"], data["mode"], target=data.get("target"))


class AimedForm(StationForm):
    target = RowField(required=False)

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        offer(self.fields["target"], attackable().filter(campaign=campaign))
        self.fields["target"].error_messages["invalid_choice"] = "That opponent is down or gone. Pick another."


class FireForm(AimedForm):
    weapon = forms.SlugField()
    extra_shots = forms.IntegerField(label="Extra shots", min_value=0, max_value=MOST_EXTRA_SHOTS, required=False)

    def how(self) -> Circumstances:
        return replace(super().how(), shots=1 + (self.cleaned_data["extra_shots"] or 0))


class EvadeForm(StationForm):
    evasion = EvasionField()


class BoostForm(StationForm):
    system = forms.ChoiceField(choices={each: each for each in SYSTEMS})
    d6 = FacesField(label="Real d6")


class FaultForm(StationForm):
    fault = forms.ChoiceField(choices=FAULT_NAMES)


class HullForm(forms.Form):
    amount = forms.IntegerField(label="Hull that the Overlord gives", min_value=0, max_value=999)


class RealDieForm(forms.Form):
    face = forms.IntegerField(
        label="The face of your d6", min_value=1, max_value=6, widget=forms.NumberInput({"autofocus": True})
    )


class ManeuverForm(ThrowForm):
    """The dialog in which an enemy ship does something other than shoot."""

    mode = ModeField()

    field_order = ["evasion", "target", "fault", "mode", "left_out"]

    def __init__(self, data: Any, ship: EnemyShip) -> None:
        super().__init__(data)
        without_real_dice(self, ship.campaign)
        offer_effects(self, bearing_on([ship], [], None))


class FoeEvadeForm(ManeuverForm):
    evasion = EvasionField()


class FoeRamForm(ManeuverForm):
    target = RowField(widget=forms.RadioSelect, error_messages={"required": "Pick one of the crew's ships."})

    def __init__(self, data: Any, ship: EnemyShip) -> None:
        super().__init__(data, ship)
        ships = list(Ship.objects.filter(campaign=ship.campaign_id, serving=1))
        offer(self.fields["target"], ships)
        self.initial["target"] = next(iter(ships), None)


class FoeMendForm(ManeuverForm):
    fault = forms.ChoiceField(label="Repair", widget=forms.RadioSelect)

    def __init__(self, data: Any, ship: EnemyShip) -> None:
        super().__init__(data, ship)
        faults = {stat: name for stat, name in ship.faults.items() if stat in vehicles.REPAIRABLE}
        self.fields["fault"].choices = faults  # type: ignore[attr-defined]
        self.initial["fault"] = next(iter(faults), None)
