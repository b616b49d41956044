from typing import Any

from django import forms

from campaign.forms import NameField, RowField, merge_changes, offer
from campaign.models import Campaign


class NameForm(forms.Form):
    name = NameField(label="Your name", widget=forms.TextInput({"autocomplete": "given-name"}))

    def __init__(self, data: Any, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        merge_changes(self)


class ClaimForm(forms.Form):
    seat = RowField(label="Who are you?", widget=forms.RadioSelect)

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        offer(self.fields["seat"], campaign.seats.current().filter(is_master=False))
