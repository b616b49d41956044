"""Suggestions for links, and what is written about a thing."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse

from campaign.decorators import long_job, page
from campaign.exceptions import Gone
from campaign.notes.links import Directory
from campaign.notes.permissions import notes_for
from campaign.notes.targets import TARGET_KINDS
from campaign.seats.models import Seat

NOTES_SHOWN = 50


@page
def suggestions(request: HttpRequest, seat: Seat) -> HttpResponse:
    found = Directory(seat).suggest(request.GET.get("q", ""))
    return JsonResponse({"names": [{"name": name, "kind": TARGET_KINDS[each.kind].label} for name, each in found]})


@long_job
@page
def about(request: HttpRequest, seat: Seat, kind_name: str, key: str) -> HttpResponse:
    """For things whose own page is a form, or is not for every reader."""
    kind = TARGET_KINDS.get(kind_name)
    row = kind and kind.visible_to(seat).filter(key=key).first()
    if not kind or not row:
        raise Gone("There is nothing for you to read at this address.")
    is_open = kind.may_open is None or kind.may_open(seat, row)
    context = {
        "thing": row,
        "label": kind.label,
        "address": reverse(kind.view, args=[seat.campaign.key, key]) if is_open else "",
        "notes": notes_for(seat).filter(figure__key=key, removed=False).defer("text")[:NOTES_SHOWN],
    }
    return render(request, "notes/about.html", context)
