import re
from collections.abc import Sequence
from typing import Any

from django import forms

from campaign.feed.audiences import ROLL_AUDIENCES
from campaign.feed.models import Audience
from campaign.forms import edit_only_changes
from campaign.models import Campaign
from campaign.models.base import MAX_PHRASE, MAX_TEXT
from rolls import dice
from rolls.dice_source import Throw
from rolls.kinds import ROLL_KINDS
from rolls.models import Mode, Roll

MAX_DIFFICULTY = 99


class FacesInput(forms.TextInput):
    """Number pads have no space bar, so a page may send the faces in several boxes of one name."""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> str:
        return " ".join(data.getlist(name)).strip()


class FacesField(forms.CharField):
    widget = FacesInput({"inputmode": "decimal", "autocomplete": "off"})

    def __init__(self, **kwargs: Any) -> None:
        defaults: dict[str, Any] = {"label": "Real dice", "required": False, "max_length": MAX_PHRASE}
        super().__init__(**defaults | kwargs)

    def clean(self, value: Any) -> list[int]:
        faces = re.findall(r"[^\s,.;]+", super().clean(value))
        if not all(face.isdecimal() for face in faces):
            raise forms.ValidationError("Type the faces as numbers, such as 12 or 3, 5.")
        return [int(face) for face in faces]


class NotationField(forms.CharField):
    widget = forms.TextInput({"autocapitalize": "none", "autocomplete": "off"})

    def clean(self, value: Any) -> str:
        text = super().clean(value)
        try:
            return dice.to_keep(text) if text else ""
        except dice.DiceError as error:
            raise forms.ValidationError(str(error)) from None


class AudienceField(forms.TypedChoiceField):
    """Hidden by default: the page has one audience for all its rolls, and sends it with each."""

    def __init__(self, widget: Any = forms.HiddenInput, **kwargs: Any) -> None:
        everyone = Audience.EVERYONE.value
        super().__init__(choices=ROLL_AUDIENCES, required=False, empty_value=everyone, widget=widget, **kwargs)


class ModeField(forms.TypedChoiceField):
    def __init__(self) -> None:
        super().__init__(
            label="Die",
            choices=Mode.choices,
            required=False,
            initial=Mode.PLAIN.value,
            empty_value=Mode.PLAIN.value,
            widget=forms.RadioSelect({"class": "segments"}),
        )


class DifficultyField(forms.IntegerField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(min_value=0, max_value=MAX_DIFFICULTY, required=False, **kwargs)

    def clean(self, value: Any) -> int:
        return super().clean(value) or 0


class LeftOutField(forms.Field):
    """Keys of conditions. One that has ended since the page was drawn does no harm, so none is refused."""

    widget = forms.MultipleHiddenInput

    def __init__(self) -> None:
        super().__init__(label="Leave out of this roll", required=False)

    def to_python(self, value: Any) -> list[str]:
        return list(value or ())


def offer_effects(form: forms.Form, effects: Sequence[Any]) -> None:
    """Give a dialog a box for each effect, which has a `key` and its words `with_bearer`."""
    if effects:
        choices = {each.key: each.with_bearer for each in effects}
        form.fields["left_out"].widget = forms.CheckboxSelectMultiple(choices=choices)


class ThrowForm(forms.Form):
    """The base of every form that rolls."""

    audience = AudienceField()
    faces = FacesField()
    left_out = LeftOutField()

    def throw(self) -> Throw:
        return Throw(self.cleaned_data["audience"], self.cleaned_data["faces"], left_out=self.cleaned_data["left_out"])


def without_real_dice(form: forms.Form, campaign: Campaign) -> None:
    """Leave the box out of a dialog. A bound form keeps it, so that typed faces are refused, not ignored."""
    if not campaign.real_dice and not form.is_bound:
        del form.fields["faces"]


class AudienceForm(forms.Form):
    audience = AudienceField()


class FacesForm(AudienceForm):
    faces = FacesField(help_text="The faces that you threw, such as 3, 5. Leave it empty for the server's dice.")


class AnswerForm(FacesForm):
    left_out = LeftOutField()


class LineForm(forms.Form):
    text = forms.CharField(
        label="Dice or message",
        max_length=MAX_TEXT,
        error_messages={"required": "Type dice, such as 2d6+3, or a message."},
    )
    audience = AudienceField()
    figure = forms.CharField(required=False)


class SwitchForm(forms.Form):
    face = forms.IntegerField()


class AmendForm(forms.Form):
    difficulty = DifficultyField()
    mode = ModeField()
    difficulty_hidden = forms.BooleanField(label="Keep the Difficulty hidden", required=False)

    def __init__(self, data: Any, roll: Roll) -> None:
        super().__init__(data, initial={name: getattr(roll, name) for name in self.base_fields})
        kind = ROLL_KINDS[roll.kind]
        self.fields["difficulty"].label = kind.difficulty_label
        self.fields["difficulty_hidden"].label = f"Keep the {kind.difficulty_label} hidden"
        if not kind.has_difficulty:
            del self.fields["difficulty"]
        if not kind.paired_die:
            del self.fields["mode"]
        if not roll.difficulty_hidden:
            del self.fields["difficulty_hidden"]
        for name, label in kind.amendable.items():
            self.fields[name] = DifficultyField(label=label, initial=roll.detail[name])
        self.order_fields(kind.amendable)
        edit_only_changes(self)


class CostForm(forms.Form):
    cost = forms.CharField(
        label="The cost",
        max_length=MAX_PHRASE,
        required=False,
        help_text="Such as: the door opens, but the lock pick breaks. Empty leaves it a failure.",
    )
