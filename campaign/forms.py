"""How every form is rendered, and the fields that several layers use."""

import copy
from collections.abc import Iterable
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting
from django.utils.text import normalize_newlines

from campaign.models import Keyed
from campaign.models.base import MAX_NAME


class Field(forms.BoundField):
    def label_tag(self, contents: Any = None, attrs: Any = None, label_suffix: Any = None, tag: Any = None) -> Any:
        return super().label_tag(contents, attrs, label_suffix="", tag=tag)

    def build_widget_attrs(self, attrs: dict[str, Any], widget: Any = None) -> dict[str, Any]:
        attrs = super().build_widget_attrs(attrs, widget)
        # A phone's number pad has no signs, so a box that takes a signed number is a text box and goes without.
        if isinstance(self.field, forms.IntegerField) and isinstance(widget or self.field.widget, forms.NumberInput):
            attrs["inputmode"] = "numeric"
        return attrs


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
    bound_field_class = Field


class NameField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=MAX_NAME, **kwargs)

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class TextField(forms.CharField):
    """Text of several lines. A browser sends a line break as two characters, and counts it as one."""

    widget = forms.Textarea

    def to_python(self, value: Any) -> str:
        return normalize_newlines(super().to_python(value) or "")


class DateField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    input_formats = ["%Y-%m-%d"]


class RowField(forms.TypedChoiceField):
    """Picks one of some rows by its key. Give it the rows with `offer`."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(empty_value=None, **kwargs)

    def prepare_value(self, value: Any) -> Any:
        return value.key if isinstance(value, Keyed) else value


class RowsField(forms.TypedMultipleChoiceField):
    widget = forms.CheckboxSelectMultiple

    def prepare_value(self, value: Any) -> Any:
        return [row.key if isinstance(row, Keyed) else row for row in value or []]


def offer(field: Any, rows: Iterable[Keyed], blank: str = "") -> None:
    by_key = {row.key: row for row in rows}
    choices = [(key, str(row)) for key, row in by_key.items()]
    field.choices = [("", blank), *choices] if blank else choices
    field.coerce = by_key.get
    field.error_messages["invalid_choice"] = "That choice is no longer on offer. Pick another."


def edit_only_changes(form: forms.BaseForm) -> None:
    """Make `changed_data` compare with what the page showed, so others' changes since are not lost."""
    for field in form.fields.values():
        field.show_hidden_initial = True


def changes_in(form: forms.BaseForm) -> dict[str, Any]:
    return {name: form.cleaned_data[name] for name in form.changed_data}


def merge_changes(form: forms.BaseForm, names: Iterable[str] | None = None) -> None:
    """For a form that is checked or saved as a whole: a field that was not changed on the page takes its present value.

    `changed_data` then names what saving would change. Data that does not say what its page showed is taken whole.
    """
    fields = [form[name] for name in names or form.fields]
    for each in fields:
        each.field.show_hidden_initial = True
    if not form.is_bound:
        return
    shown = {each.name for each in fields if each.html_initial_name in form.data}
    changed = shown.intersection(form.changed_data)
    del form.changed_data
    data = copy.copy(form.data)
    for each in fields:
        present = "" if each.initial is None else str(each.initial)
        data[each.html_initial_name] = present  # type: ignore[index]
        if shown and each.name not in changed:
            data[each.html_name] = present  # type: ignore[index]
    form.data = data
