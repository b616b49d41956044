import functools
import zoneinfo
from typing import Any

from django import forms

from campaign.forms import NameField
from campaign.games import GAMES
from campaign.models import Campaign


@functools.cache
def time_zones() -> list[tuple[str, str]]:
    names = zoneinfo.available_timezones() - {"localtime", "Factory"}
    return [(name, name.replace("_", " ")) for name in sorted(names)]


class NewCampaignForm(forms.Form):
    name = NameField(label="Campaign name")
    game_slug = forms.ChoiceField(label="Game", widget=forms.RadioSelect)
    time_zone = forms.ChoiceField(
        choices=time_zones,
        initial="UTC",
        help_text="Game sessions take their dates from it.",
        widget=forms.Select({"data-local-zone": True}),
    )

    def __init__(self, data: Any) -> None:
        games = sorted(GAMES.values(), key=lambda game: game.position)
        super().__init__(data, initial={"game_slug": games[0].slug})
        self.fields["game_slug"].choices = [(game.slug, game.title) for game in games]  # type: ignore[attr-defined]
        for game in games:
            for option, label in game.options.items():
                widget = forms.CheckboxInput({"data-only-if": f"game_slug={game.slug}"})
                self.fields[option] = forms.BooleanField(label=label, required=False, widget=widget)

    def chosen_options(self) -> list[str]:
        return [option for option in GAMES[self.cleaned_data["game_slug"]].options if self.cleaned_data[option]]


class SettingsForm(forms.ModelForm):
    name = NameField(label="Campaign name")
    time_zone = forms.ChoiceField(choices=time_zones)

    class Meta:
        model = Campaign
        fields = ["name", "time_zone", "real_dice"]
