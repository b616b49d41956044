from django import forms


class UploadForm(forms.Form):
    file = forms.FileField(label="Exported file", widget=forms.FileInput({"accept": ".json,application/json"}))
