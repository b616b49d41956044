from django import forms

from starledger.screen.pairing import CODE_LENGTH


class CodeForm(forms.Form):
    code = forms.CharField(
        label="The code on the screen",
        max_length=20,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}),
    )

    def clean_code(self) -> str:
        code = "".join(self.cleaned_data["code"].replace("-", " ").split()).upper()
        if len(code) != CODE_LENGTH:
            raise forms.ValidationError(f"A code has {CODE_LENGTH} letters and digits.")
        return code
