from django import forms
from django.http import HttpRequest, HttpResponse

from campaign.decorators import master_action, master_page
from campaign.forms import RowField, offer
from campaign.seats.models import Seat
from campaign.shortcuts import done, form_view, posted
from characters.adventures.services.sessions import party
from characters.library.table_results import services
from rolls.views import roll_entry


class GiveForm(forms.Form):
    name = forms.CharField(widget=forms.HiddenInput, strip=False)
    to = RowField(required=False)


@master_action
def bring_out(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    services.bring_out(seat, roll_entry(seat, key), request.POST.get("name", ""))
    return done(request)


@master_page
def give(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """The card's button posts here for the stash; the dialog is for choosing a character."""
    roll, name = roll_entry(seat, key), request.GET.get("name", "")
    form = GiveForm(posted(request), initial={"name": name})
    offer(form.fields["to"], party(seat.campaign), blank="The party's stash")

    def save(form: GiveForm) -> None:
        services.give(seat, roll, form.cleaned_data["name"], form.cleaned_data["to"] or seat.campaign.stash)

    return form_view(request, form, save, title=f"Give {name or 'gear'}", button="Give")
