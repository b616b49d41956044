from typing import Any

from django import forms
from django.utils.text import capfirst

from characters.initiative.models import Method


class MethodField(forms.ChoiceField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(label="Order", choices=[(each.value, capfirst(each.label)) for each in Method], **kwargs)


class MethodForm(forms.Form):
    method = MethodField(widget=forms.RadioSelect)
