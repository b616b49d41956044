import copy
from typing import Any

from django import forms
from django.core import signing

from campaign.exceptions import Refused
from campaign.forms import NameField, TextField, changes_in, merge_changes
from campaign.library_kinds import Values
from campaign.models.base import MAX_TEXT
from campaign.spreadsheets.forms import CellsForm
from characters.combat.attack_fields import AttackFields
from characters.combat.models import Opponent
from characters.gear.forms import NoteField
from characters.gear.models import Item
from characters.library import packs
from characters.library.fitting import gear_fields, weapon_kinds
from characters.library.merging import OnClash
from characters.library.picking import PickForm
from characters.library.spreadsheets import gear, opponents
from characters.library.spreadsheets.reading import Sheet
from characters.library.validators import kept_vitality
from characters.rulebook import Rulebook
from characters.sheets.forms import stat_field
from rolls.forms import NotationField

# Django takes 2.5 MB of form fields.
MAX_CARRIED = 2_400_000


class LibraryOpponentForm(AttackFields):
    name = NameField()
    rank = stat_field(Opponent, "rank", initial=1)
    armour = stat_field(Opponent, "armour", initial=0)
    vitality = forms.CharField(
        max_length=60, help_text="A number, or dice to roll for each.", widget=NotationField.widget
    )
    notes = TextField(max_length=MAX_TEXT, required=False, widget=forms.Textarea({"rows": 3}))

    def __init__(self, data: Any, game: Rulebook, initial: Values | None = None, *, editing: bool = False) -> None:
        super().__init__(data, initial=initial)
        self.fields["rank"].label, self.fields["vitality"].label = game.rank, game.vitality
        if not game.opponents_wear_armour:
            del self.fields["armour"]
        self.add_attack_fields(game, self.initial.get("attacks", []))
        if editing:
            merge_changes(self)

    def clean_vitality(self) -> str:
        return kept_vitality(self.cleaned_data["vitality"])

    def values(self) -> Values:
        own = {name: value for name, value in self.cleaned_data.items() if name in self.base_fields}
        return own | {"attacks": [{"against": ""} | each for each in self.attacks()]}

    def changes(self) -> Values:
        changed = {name if name in self.base_fields else "attacks" for name in changes_in(self)}
        return {name: value for name, value in self.values().items() if name in changed}


class OpenField(forms.BooleanField):
    def __init__(self) -> None:
        super().__init__(label="Open to players", required=False, help_text="They can see it, and pick it.")


class LibraryGearForm(forms.Form):
    name = NameField()
    note = NoteField()
    is_open = OpenField()

    def __init__(self, data: Any, game: Rulebook, initial: Values | None = None, *, editing: bool = False) -> None:
        super().__init__(data, initial={"load": 1, "armour": 0} | (initial or {}))
        self.fields |= copy.deepcopy(gear_fields(game))
        self.initial["durability"] = self.initial.get("durability") or None
        self.order_fields(["name", *gear_fields(game)])
        if editing:
            merge_changes(self)

    def clean(self) -> None:
        if self.cleaned_data.get("damage") and self.cleaned_data.get("wielded") == "":
            self.add_error("wielded", "It has damage dice, so say what kind of weapon it is.")

    def values(self) -> Values:
        return {name: 0 if value is None else value for name, value in self.cleaned_data.items()}

    def changes(self) -> Values:
        return {name: value for name, value in self.values().items() if name in self.changed_data}


class BringForm(PickForm):
    count = forms.IntegerField(label="How many", min_value=1, max_value=20, initial=1)
    reveal = forms.BooleanField(label="Reveal at once", required=False)


class PickGearForm(PickForm):
    quantity = stat_field(Item, "quantity", label="How many", min_value=1, initial=1)


class BestiaryForm(CellsForm):
    per_rank = forms.RegexField(
        opponents.PER_RANK, required=False, strip=True, error_messages={"invalid": "Type a number or dice, as in 1d8."}
    )

    def __init__(self, data: Any, files: Any, game: Rulebook) -> None:
        super().__init__(data, files)
        self.game = game
        self.fields["per_rank"].label = f"{game.vitality} for each {game.rank} (optional)"
        self.fields["per_rank"].help_text = f"For rows that give no {game.vitality}: a number, or dice such as 1d8."

    def read(self, cells: str) -> Sheet:
        return opponents.read(cells, self.game, self.cleaned_data["per_rank"])


class GearListForm(CellsForm):
    def __init__(self, data: Any, files: Any, game: Rulebook) -> None:
        super().__init__(data, files)
        self.game = game
        if kinds := weapon_kinds(game):
            self.fields["usual_weapon"] = forms.ChoiceField(
                label="Weapons that do not give their kind", choices=[("", "Ask me"), *kinds.items()], required=False
            )

    def read(self, cells: str) -> Sheet:
        return gear.read(cells, self.game, self.cleaned_data.get("usual_weapon", ""))


class ClashForm(forms.Form):
    on_clash = forms.TypedChoiceField(
        label="Where a name is taken",
        choices=OnClash.choices,
        required=False,
        empty_value=OnClash.KEEP,
        widget=forms.RadioSelect,
    )


class PackForm(forms.Form):
    """A chosen file is carried in the page, compressed and signed, so that it outlives the preview."""

    file = forms.FileField(
        label="A pack",
        required=False,
        help_text=f"A .json file of up to {packs.MAX_BYTES // 1_000_000} MB.",
        widget=forms.FileInput({"accept": ".json,application/json"}),
    )
    carried = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, files: Any, game: Rulebook) -> None:
        super().__init__(data, files)
        self.game = game

    def clean(self) -> None:
        if self.errors:
            return
        try:
            self.cleaned_data["pack"] = self._pack()
        except Refused as refused:
            raise forms.ValidationError(str(refused)) from None

    def _pack(self) -> packs.Pack:
        # Latin-1 maps every byte to a character and back.
        if upload := self.cleaned_data["file"]:
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data["carried"] = ""
            content = upload.read(packs.MAX_BYTES + 1)
            pack = packs.read(content, self.game)
            carried = signing.dumps(content.decode("latin-1"), salt=packs.FORMAT, compress=True)
            if len(carried) > MAX_CARRIED:
                raise Refused("That pack holds too much text. Make several smaller ones.")
            self.data["carried"] = carried
            return pack
        try:
            content = signing.loads(self.cleaned_data["carried"], salt=packs.FORMAT).encode("latin-1")
        except signing.BadSignature:
            raise Refused("Choose a pack.") from None
        return packs.read(content, self.game)
