from django import forms

from campaign.forms import TextField
from campaign.models.base import MAX_TEXT


class SummaryForm(forms.Form):
    summary = TextField(max_length=MAX_TEXT, required=False, widget=forms.Textarea({"rows": 8}))
    replacing = TextField(required=False, widget=forms.HiddenInput)
