"""A card's buttons post here. The dialogs are for real dice, and for choosing whom."""

from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse

from campaign.decorators import page
from campaign.forms import RowField, offer
from campaign.models import Figure
from campaign.seats.models import Seat
from campaign.shortcuts import form_view, posted, rolled
from characters.effects.lookup import bearing_on
from characters.games.solar_blades.services import consequences, shields
from rolls.forms import FacesField, FacesForm, ModeField, ThrowForm, offer_effects, without_real_dice
from rolls.views import roll_entry


class CriticalForm(FacesForm):
    choice = forms.ChoiceField(
        label="Normal damage, and for 1d6 rounds",
        choices=[("expose", "A Positive Die against the target"), ("stagger", "A Negative Die to the target")],
        widget=forms.RadioSelect,
    )
    faces = FacesField(label="Real d6 for the rounds")
    damage_faces = FacesField(label="Real damage dice", help_text="Leave a box empty for the server's dice.")

    field_order = ["choice", "faces", "damage_faces"]


class FumbleForm(FacesForm):
    choice = forms.ChoiceField(
        label="What goes wrong?",
        choices=[
            ("stumble", "A Negative Die on all own actions, for 1d6 rounds"),
            ("hit", "The weapon's damage to self or an ally"),
            ("opening", "One foe gains a Positive Die, for this fight"),
        ],
        widget=forms.RadioSelect,
    )
    victim = RowField(label="Who is hit?", required=False, widget=forms.Select({"data-only-if": "choice=hit"}))
    foe = RowField(label="Which foe?", required=False, widget=forms.Select({"data-only-if": "choice=opening"}))

    field_order = ["choice", "victim", "foe", "faces"]

    def __init__(self, data: Any, fumbler: Figure) -> None:
        super().__init__(data)
        for name, figures in zip(("victim", "foe"), consequences.sides_of(fumbler), strict=True):
            offer(self.fields[name], figures)
        self.fields["faces"].widget.attrs["data-only-if"] = "choice!=opening"

    def clean(self) -> None:
        data = self.cleaned_data
        whom = {"hit": "victim", "opening": "foe"}.get(data.get("choice", ""))
        if whom in data and not data[whom]:
            self.add_error(whom, "Pick someone, or make another choice.")
        if whom == "foe" and data.get("faces"):
            self.add_error("faces", "This choice takes no dice.")


class ShieldForm(ThrowForm):
    mode = ModeField()

    field_order = ["mode"]


def _run_by(seat: Seat, figure: Figure | None) -> Figure:
    if figure is None or not seat.runs(figure):
        raise Http404
    return figure


@page
def critical(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    entry = roll_entry(seat, key)
    _run_by(seat, entry.figure)
    return form_view(
        request,
        CriticalForm(posted(request)),
        lambda form: rolled(request, seat, consequences.press_critical(seat, entry, **form.cleaned_data)),
        title="A critical hit",
        button="Apply",
    )


@page
def fumble(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    entry = roll_entry(seat, key)

    def save(form: FumbleForm) -> HttpResponse | None:
        data = form.cleaned_data
        dice = data.get("faces", ()), data["audience"]
        if data["choice"] == "hit":
            return rolled(request, seat, consequences.hit_own_side(seat, entry, data["victim"], *dice))
        if data["choice"] == "stumble":
            return rolled(request, seat, consequences.stumble(seat, entry, *dice))
        consequences.give_opening(seat, entry, data["foe"])
        return None

    form = FumbleForm(posted(request), _run_by(seat, entry.figure))
    without_real_dice(form, seat.campaign)
    return form_view(request, form, save, title="A fumbled attack", button="Apply")


@page
def shield(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    entry, form = roll_entry(seat, key), ShieldForm(posted(request))

    def save(form: ShieldForm) -> HttpResponse:
        data = form.cleaned_data
        return rolled(request, seat, shields.block(seat, entry, data["mode"], data["faces"], data["left_out"]))

    offer_effects(form, bearing_on([_run_by(seat, entry.roll.target)], [entry.figure], ["Physique"]))
    without_real_dice(form, seat.campaign)
    intro = "A Physique test, with Powerful Opponent. A success cancels the hit."
    return form_view(request, form, save, title="Block with a shield", intro=intro, button="Roll")
