from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaign.decorators import master_page
from campaign.forms import merge_changes
from campaign.seats.models import Seat
from campaign.shortcuts import done, form_view, posted
from characters.library import services
from characters.library.kinds import OPPONENTS
from characters.rulebook import rulebook


@master_page
def edit(request: HttpRequest, seat: Seat, key: str, kind_name: str) -> HttpResponse:
    """One of the game's `foe_traits`, for an opponent in the library."""
    row = get_object_or_404(OPPONENTS.rows(seat.campaign), key=key)
    kind = rulebook(seat.campaign).foe_traits.get(kind_name)
    if kind is None:
        raise Http404
    others = {name: values for name, values in row.traits.items() if name != kind_name}
    if "remove" in request.POST:
        services.edit(seat, OPPONENTS, row, {"traits": others})
        return done(request)
    form = kind.form(posted(request), initial=row.traits.get(kind_name))
    form.fit_to(seat.campaign)
    if kind_name in row.traits:
        merge_changes(form)
    return form_view(
        request,
        form,
        lambda form: services.edit(seat, OPPONENTS, row, {"traits": others | {kind_name: form.values()}}),
        template="library/trait.html",
        title=f"{kind.noun.capitalize()} of {row}",
        compact=True,
    )
