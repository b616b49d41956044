"""How every form is rendered, and the fields that several layers use."""

import copy
from collections.abc import Iterable
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting
from django.utils.safestring import SafeString
from django.utils.text import normalize_newlines

from campaign.models import Keyed
from campaign.models.base import MAX_NAME


class NumberBox(forms.TextInput):
    """Stands in for every `NumberInput`, which browsers send as empty when it holds a slip such as "4o".

    A phone's number pad has no signs, so the box has a key for each sign that its field takes.
    """

    template_name = "forms/number.html"

    def __init__(self, field: forms.Field) -> None:
        attrs = {name: value for name, value in field.widget.attrs.items() if name not in ("min", "max", "step")}
        super().__init__({"inputmode": "numeric", "autocomplete": "off"} | attrs)
        self.takes_changes = getattr(field, "takes_changes", False)
        lowest = getattr(field, "min_value", None)
        self.takes_minus = self.takes_changes or lowest is None or lowest < 0

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        keys = {"takes_minus": self.takes_minus, "takes_changes": self.takes_changes}
        return super().get_context(name, value, attrs) | keys


class Field(forms.BoundField):
    def label_tag(self, contents: Any = None, attrs: Any = None, label_suffix: Any = None, tag: Any = None) -> Any:
        return super().label_tag(contents, attrs, label_suffix="", tag=tag)

    def as_widget(self, widget: Any = None, attrs: Any = None, only_initial: bool = False) -> SafeString:
        if widget is None and isinstance(self.field.widget, forms.NumberInput):
            widget = NumberBox(self.field)
        return super().as_widget(widget, attrs, only_initial)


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
