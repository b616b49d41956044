import functools
import zoneinfo
from typing import Any

from django import forms

from campaign.forms import NameField
from campaign.games import GAMES
from campaign.models import Campaign
from campaign.registry import Registry
from campaign.seats.models import Seat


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
            for name, question in game.questions.items():
                self.fields[name] = forms.ChoiceField(
                    label=question.label,
                    choices=list(question.answers.items()),
                    help_text=question.help_text,
                    required=False,
                    widget=forms.RadioSelect({"data-only-if": f"game_slug={game.slug}"}),
                )
        self.order_fields([name for name in self.fields if name != "time_zone"])

    def clean(self) -> None:
        game = GAMES.get(self.cleaned_data.get("game_slug", ""))
        for name in game.questions if game else ():
            if self.cleaned_data.get(name) == "":
                self.add_error(name, "Choose one of these.")

    def chosen_options(self) -> list[str]:
        data, game = self.cleaned_data, GAMES[self.cleaned_data["game_slug"]]
        return [option for option in game.options if data[option]] + [data[name] for name in game.questions]


class SettingsForm(forms.ModelForm):
    name = NameField(label="Campaign name")
    time_zone = forms.ChoiceField(choices=time_zones)

    class Meta:
        model = Campaign
        fields = ["name", "time_zone", "real_dice"]


class SettingsSection(forms.Form):
    """A feature's own part of Settings. It shares the page's one Save, and its values stay out of the feed."""

    def __init__(self, seat: Seat, data: Any, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.seat = seat

    def save(self) -> None:
        raise NotImplementedError


SETTINGS_SECTIONS = Registry[type[SettingsSection]]("section of Settings")
