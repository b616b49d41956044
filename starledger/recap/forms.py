from typing import Any

from django import forms

from campaign.models.base import MAX_TEXT


class TextField(forms.CharField):
    def to_python(self, value: Any) -> str:
        """Browsers count a line break as one character, and may send it as two."""
        return (super().to_python(value) or "").replace("\r\n", "\n")


class SummaryForm(forms.Form):
    summary = TextField(max_length=MAX_TEXT, required=False, widget=forms.Textarea({"rows": 8}))
    replacing = TextField(required=False, widget=forms.HiddenInput)
