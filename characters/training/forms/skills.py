from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django import forms

from campaign.forms import RowsField, offer
from campaign.models.base import MAX_PHRASE
from campaign.seats.models import Seat
from characters.adventures.services.sessions import party
from characters.training.models import MAX_XP
from characters.training.ratings import AbilityList, Rating
from characters.training.rules import Kind

OCCASIONS = [(each, each.capitalize()) for each in ("performing", "practice", "instruction")]
# First in a long list, so that a hurried award does not go to whatever comes first in the alphabet.
UNCHOSEN = ("", "Choose…")


class ClaimForm(forms.Form):
    points = forms.IntegerField(label="XP", min_value=1, max_value=MAX_XP, initial=1)
    occasion = forms.ChoiceField(
        label="For", choices=OCCASIONS, initial="practice", widget=forms.RadioSelect({"class": "segments"})
    )
    note = forms.CharField(label="What happened (optional)", max_length=MAX_PHRASE, required=False)

    def arguments(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {"points": data["points"], "reason": ", ".join(filter(None, [data["occasion"], data["note"]]))}


class WhoField(RowsField):
    def __init__(self) -> None:
        super().__init__(
            label="Who",
            widget=forms.CheckboxSelectMultiple({"class": "chips"}),
            error_messages={"required": "Tick at least one character."},
        )


class AwardForm(ClaimForm):
    who = WhoField()
    code = forms.ChoiceField(label="Ability or weapon", error_messages={"required": "Pick one from the list."})

    field_order = ["who", "code"]

    def __init__(self, data: Any, abilities: AbilityList) -> None:
        super().__init__(data)
        offer(self.fields["who"], abilities.game.sheets(abilities.campaign).filter(pk__in=party(abilities.campaign)))
        groups = [
            (heading, [(each.code, each.name) for each in abilities.of_kind(kind)])
            for heading, kind in (("Abilities", Kind.OPTIONAL), ("Weapons", Kind.WEAPON))
        ]
        self.fields["code"].choices = [UNCHOSEN, *groups]  # type: ignore[attr-defined]


class AnswerForm(forms.Form):
    claims = forms.CharField(max_length=2_000)
    approve = forms.ChoiceField(choices=[("yes", "Approve"), ("no", "Decline")])


class PotentialForm(forms.Form):
    potential = forms.IntegerField(min_value=1, max_value=99, required=False, help_text="Empty follows the formula.")


class PickField(forms.MultipleChoiceField):
    """Some abilities or weapons, each shown with a number: see `training/picks.html`."""

    def __init__(self, label: str, options: Iterable[tuple[str, str, str]], most: int | None, **kwargs: Any) -> None:
        self.options, self.most = list(options), most
        choices = [(code, name) for code, name, _ in self.options]
        super().__init__(label=label, choices=choices, required=False, widget=forms.CheckboxSelectMultiple, **kwargs)

    def validate(self, value: list[str]) -> None:
        super().validate(value)
        if self.most is not None and len(set(value)) > self.most:
            raise forms.ValidationError(f"Choose at most {self.most}. You have ticked {len(set(value))}.")


class OriginalsForm(forms.Form):
    """`limited` is false where the service applies the limits itself, as it lets the game master past them."""

    def __init__(
        self,
        data: Any,
        abilities: AbilityList,
        potentials: Mapping[str, int],
        chosen: Sequence[str] = (),
        *,
        limited: bool = False,
    ) -> None:
        super().__init__(data, initial={"abilities": chosen, "weapons": chosen})
        for name, kind in (("abilities", Kind.OPTIONAL), ("weapons", Kind.WEAPON)):
            most = abilities.settings.originals_of(kind)
            best_first = sorted(abilities.of_kind(kind), key=lambda each: -potentials[each.code])
            options = [(each.code, each.name, str(potentials[each.code])) for each in best_first]
            self.fields[name] = PickField(f"{name.capitalize()}: choose {most}", options, most if limited else None)


class PackForm(forms.Form):
    def __init__(self, data: Any, weapons: list[Rating], limit: int) -> None:
        super().__init__(data, initial={"weapons": [each.code for each in weapons if each.can_attack]})
        best_first = sorted(weapons, key=lambda each: (not each.can_attack, -each.value))
        options = [(each.code, each.name, each.reads) for each in best_first]
        self.fields["weapons"] = PickField(f"Carry up to {limit}", options, None)


class FindForm(forms.Form):
    code = forms.ChoiceField(
        label="Weapon", help_text="One that nobody has seen before must first be added to the campaign's list."
    )

    def __init__(self, data: Any, seat: Seat, weapons: list[Rating]) -> None:
        super().__init__(data)
        field = self.fields["code"]
        field.choices = [(each.code, f"{each} ({each.reads})") for each in weapons]  # type: ignore[attr-defined]
        if not seat.is_master:
            field.help_text = (
                f"The {seat.campaign.game.master} adds a second find, or one like your own in the barracks."
            )
            field.error_messages["invalid_choice"] = field.error_messages["required"] = field.help_text
