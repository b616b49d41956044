"""A dialog to search for one thing in the library and pick it. It stays small however large the library is."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from campaign.library_kinds import library_kind_of
from campaign.seats.models import Seat
from campaign.shortcuts import form_view
from characters.library.searching import search
from characters.rulebook import rulebook

SHOWN = 20


class PickForm(forms.Form):
    """`cleaned_data["item"]` is one of `rows`. A subclass's fields, such as a count, are shown above the list."""

    item: Any = forms.ModelChoiceField(
        None,
        to_field_name="key",
        widget=forms.HiddenInput,
        error_messages={"required": "Pick one from the list.", "invalid_choice": "That is no longer on offer."},
    )

    def __init__(self, data: Any, rows: QuerySet[Any], **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.rows = self.fields["item"].queryset = rows  # type: ignore[attr-defined]


def pick_view(
    request: HttpRequest, seat: Seat, form: PickForm, save: Callable[[Any], object], **context: Any
) -> HttpResponse:
    """Like `form_view`. It takes a `title`, an `intro`, the `verb` of each row's button, and words for when `empty`."""
    query = request.GET.get("q", "")
    matches, game = search(form.rows, query), rulebook(seat.campaign)
    page = Paginator(matches, SHOWN).get_page(request.GET.get("page"))
    rows = form.rows.in_bulk([match.pk for match in page])
    found = [rows[match.pk] for match in page if match.pk in rows]
    context.setdefault("template", "library/pick.html")
    context |= {
        "query": query,
        "picks": [(row, library_kind_of(row).summary(row, game)) for row in found],
        "page": page,
    }
    return form_view(request, form, save, **context)
