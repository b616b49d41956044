from typing import Any

from django import forms

from campaign.forms import offer
from campaign.models import Campaign
from characters.adventures.services.sessions import party
from characters.games.lightraiders import rules
from characters.games.lightraiders.models import COLUMNS, MAX_UNITS, Raider, Settings, unit_of
from characters.sheets.forms import EditForm, ReasonField, stat_field
from characters.training.forms.skills import UNCHOSEN, WhoField


class SettingsForm(forms.ModelForm):
    class Meta:
        model = Settings
        fields = ["house_grid", "check_die", "direction", "units_per_point", "xp_per_point"]


class RaiderForm(EditForm):
    vitality = stat_field(Raider, "vitality", max_value=Raider.stats["max_vitality"].high)

    def __init__(self, data: Any, seat: Any, sheet: Raider) -> None:
        super().__init__(data, seat, sheet)
        for column in COLUMNS.values():
            self.fields[column] = stat_field(Raider, column, initial=getattr(sheet, column))
        self.order_fields(["name", "vitality", *COLUMNS.values()])


class UnitsForm(forms.Form):
    who = WhoField()
    code = forms.ChoiceField(
        label="For",
        choices=[
            UNCHOSEN,
            *(
                (unit, [(code, name) for code, name in rules.CORE_SCORES.items() if unit_of(code) == unit])
                for unit in ("Maturity Units", "XP")
            ),
        ],
        error_messages={"required": "Pick one from the list."},
    )
    units = forms.IntegerField(label="How many", min_value=1, max_value=999, initial=1)
    reason = ReasonField()

    def __init__(self, data: Any, campaign: Campaign, who: str, code: str) -> None:
        playing = {each.pk for each in party(campaign)}
        offered = [each for each in Raider.objects.filter(campaign=campaign) if each.pk in playing or each.key == who]
        super().__init__(data, initial={"who": [who], "code": code})
        offer(self.fields["who"], offered)


class LossForm(UnitsForm):
    code = forms.ChoiceField(
        label="From",
        choices=[UNCHOSEN, *(each for each in rules.CORE_SCORES.items() if each[0] not in rules.PHYSICAL_SCORES)],
        error_messages={"required": "Pick one from the list."},
    )


class RaiseForm(forms.Form):
    cost = forms.IntegerField(label="What the point costs", min_value=0, max_value=MAX_UNITS)


class LowerForm(forms.Form):
    worth = forms.IntegerField(label="What the point is worth", min_value=0, max_value=MAX_UNITS)
