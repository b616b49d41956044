from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.validators import UnicodeUsernameValidator

from campaign.accounts.models import User
from campaign.forms import NameField, merge_changes


class UsernameField(forms.CharField):
    widget = forms.TextInput({"autocapitalize": "none", "autocomplete": "username"})

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(label="User name", max_length=40, **kwargs)

    def to_python(self, value: Any) -> str:
        return User.normalize_username(super().to_python(value))


class SignInForm(AuthenticationForm):
    username = UsernameField()
    error_messages = {"invalid_login": "That user name and password do not match.", "inactive": ""}


class CredentialsForm(forms.Form):
    username = UsernameField(validators=[UnicodeUsernameValidator()])
    current_password = forms.CharField(strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"}))
    password = forms.CharField(
        strip=False,
        max_length=200,
        validators=[validate_password],
        help_text="At least 8 characters.",
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def __init__(self, data: Any, user: User | None = None, *, ask_current: bool = False) -> None:
        super().__init__(data, initial={"username": user and user.username})
        self.user = user
        if ask_current:
            self.fields["password"].label = "New password"
        else:
            del self.fields["current_password"]
        merge_changes(self, ["username"])

    def clean_username(self) -> str:
        username = self.cleaned_data["username"]
        if User.objects.filter(username=username).exclude(pk=self.user.pk if self.user else 0).exists():
            raise forms.ValidationError("That user name is taken.")
        return username


class OwnerForm(CredentialsForm):
    name = NameField(label="Your name", help_text="What the table calls you.")
    field_order = ["name"]
