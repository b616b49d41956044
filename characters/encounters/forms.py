from typing import Any

from django import forms

from campaign.forms import NameField, RowField, RowsField, offer
from campaign.models import Figure
from characters.encounters.models import MAX_OPPONENTS, Loot
from characters.gear.forms import NoteField
from characters.library.bringing import MAX_QUANTITY
from characters.library.forms import LibraryOpponentForm
from characters.library.picking import PickForm
from characters.rulebook import Rulebook


class NameForm(forms.Form):
    name = NameField(help_text="Players never see it.")


class MemberForm(forms.Form):
    count = forms.IntegerField(label="How many", min_value=1, max_value=MAX_OPPONENTS, initial=1)
    hidden = forms.BooleanField(label="Hidden at the start", required=False)


class PickMemberForm(PickForm, MemberForm):
    pass


class NewMemberForm(LibraryOpponentForm):
    def __init__(self, data: Any, game: Rulebook) -> None:
        super().__init__(data, game)
        self.fields |= MemberForm().fields
        self.order_fields(["name", "count", "rank", "vitality", "armour", "hidden"])


class QuantityForm(forms.Form):
    quantity = forms.IntegerField(label="How many", min_value=1, max_value=MAX_QUANTITY, initial=1)


class PickLootForm(PickForm, QuantityForm):
    pass


class TypedLootForm(QuantityForm):
    name = NameField()
    note = NoteField(help_text="Whoever gets it can read this.")

    field_order = ["name"]


class GiveForm(forms.Form):
    loot = RowsField(label="What?", error_messages={"required": "Tick what to give."})
    receiver = RowField(label="To whom?", widget=forms.RadioSelect, error_messages={"required": "Pick who gets it."})

    def __init__(self, data: Any, loot: list[Loot], receivers: list[Figure]) -> None:
        super().__init__(data, initial={"loot": loot})
        offer(self.fields["loot"], loot)
        offer(self.fields["receiver"], receivers)
