from typing import Any

from django import forms


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        clean_one = super().clean
        return [clean_one(each, initial) for each in data or [None]]


class UploadForm(forms.Form):
    file = FilesField(
        label="Markdown files or a zip",
        allow_empty_file=True,
        widget=FilesInput({"accept": ".md,.markdown,.txt,.zip,text/markdown,text/plain,application/zip,image/*"}),
    )


class DecisionForm(forms.Form):
    choice = forms.ChoiceField(choices=[(each, each) for each in ("file", "both", "note")])
    seen = forms.CharField(required=False)
