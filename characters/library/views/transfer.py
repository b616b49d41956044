"""Many things in or out at once: spreadsheets, packs and other campaigns."""

import hashlib
from collections.abc import Callable
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header

from campaign.decorators import long_job, master_page, signed_in_user
from campaign.downloads import csv_response, file_name
from campaign.exceptions import Refused
from campaign.library_kinds import LIBRARY_KINDS, Values, library_kinds
from campaign.previews import Preview, preview_view
from campaign.seats.models import Seat
from campaign.shortcuts import posted, valid
from campaign.text import listed
from characters.library import merging, packs
from characters.library.editors import SPREADSHEETS
from characters.library.forms import ClashForm, PackForm
from characters.library.kinds import OPPONENTS
from characters.library.needs import with_what_they_name
from characters.library.packed_rules import PACKED_RULES
from characters.library.selection import Selection
from characters.library.views.editing import library_url
from characters.rulebook import rulebook

SHOWN = 100


def _shown(plan: merging.Plan, seat: Seat) -> dict[str, Any]:
    kind, game = plan.kind, seat.campaign.game

    def summary(values: Values) -> str:
        opened = "Open to players" if values.get("is_open") else ""
        return " · ".join(filter(None, [kind.summary(kind.model(**values), game), opened]))

    def clash(row: Any, values: Values) -> tuple[str, str, str]:
        mine, theirs = summary(kind.values_of(row)), summary(kind.values_of(row) | values)
        if mine == theirs:
            differing = ("open to players" if name == "is_open" else name for name in merging.differences(row, values))
            theirs = f"differs in {', '.join(differing)}"
        return row.name, mine, theirs

    return {
        "title": kind.title,
        "new_count": len(plan.new),
        "new": [(values["name"], summary(values)) for values in plan.new[:SHOWN]],
        "more_new": len(plan.new[SHOWN:]),
        "clash_count": len(plan.clashes),
        "clashes": [clash(*each) for each in plan.clashes[:SHOWN]],
        "more_clashes": ", ".join(row.name for row, _ in plan.clashes[SHOWN:]),
        "same": plan.same,
        # So that a change to what is not shown makes the preview stale too.
        "whole": hashlib.sha256(
            repr((plan.new, [(kind.values_of(row), values) for row, values in plan.clashes])).encode()
        ).hexdigest(),
    }


def _lacking(names: list[str]) -> list[str]:
    if not names:
        return []
    some = [*names[:SHOWN], f"{len(names) - SHOWN:,} more"] if len(names) > SHOWN else names
    return [f"Named here, but neither included nor in your library: {listed(some)}. Add those too."]


def _rules_change(seat: Seat, pack: packs.Pack) -> dict[str, Any]:
    """Rules that clash with this campaign's do not keep the rest of the pack out."""
    try:
        return PACKED_RULES[seat.campaign.game_slug].foresee(seat.campaign, pack.rules) if pack.rules else {}
    except Refused as refused:
        return {"refusal": str(refused)}


def _merge_view(
    request: HttpRequest, seat: Seat, form: forms.Form, pack_of: Callable[[Any], packs.Pack], then: str, **context: Any
) -> HttpResponse:
    choice = ClashForm({"on_clash": request.POST.get("on_clash", merging.OnClash.KEEP)})

    def foresee(form: forms.Form) -> Preview:
        pack = pack_of(form)
        plans = merging.plans(seat.campaign, pack.batch)
        shown = {
            "warnings": pack.warnings + _lacking(merging.missing_names(seat.campaign, pack.batch)),
            "plans": [_shown(plan, seat) for plan in plans],
            "has_clashes": any(plan.clashes for plan in plans),
        }
        change = _rules_change(seat, pack)
        shown["rules"] = change
        if not (change.get("lines") or any(plan.new or plan.clashes for plan in plans)):
            return Preview(shown, None)
        rules = pack.rules if change.get("lines") and "without_rules" not in request.POST else None
        return Preview(shown, lambda: merging.merge(seat, pack.batch, valid(choice)["on_clash"], pack.pictures, rules))

    context |= {"choice": choice, "back": then}
    return preview_view(request, form, foresee, template="library/preview.html", then=then, **context)


@long_job
@master_page
def upload(request: HttpRequest, seat: Seat, kind_name: str) -> HttpResponse:
    if kind_name not in SPREADSHEETS or LIBRARY_KINDS[kind_name] not in library_kinds(seat.campaign.game):
        raise Http404
    kind, game = LIBRARY_KINDS[kind_name], rulebook(seat.campaign)
    headings = f"Name, {game.rank}, {game.vitality}, Attacks, Notes"
    if kind is not OPPONENTS:
        headings = ", ".join(SPREADSHEETS[kind_name].write([], game)[0])
    return _merge_view(
        request,
        seat,
        SPREADSHEETS[kind_name].form(posted(request), request.FILES or None, game),
        lambda form: packs.Pack({kind.slug: form.cleaned_data["table"].rows}),
        library_url(seat, kind),
        title=f"Paste or upload {kind.title.lower()}",
        intro=f"Start with a row of headings, such as “{headings}”.",
    )


@long_job
@master_page
def download_csv(request: HttpRequest, seat: Seat, kind_name: str) -> HttpResponse:
    if kind_name not in SPREADSHEETS:
        raise Http404
    rows = Selection(seat.campaign, request.GET).chosen_rows().get(kind_name, [])
    return csv_response(f"{seat.campaign} {kind_name}", *SPREADSHEETS[kind_name].write(rows, rulebook(seat.campaign)))


@long_job
@master_page
def download_pack(request: HttpRequest, seat: Seat) -> HttpResponse:
    selection = Selection(seat.campaign, request.GET)
    rows = with_what_they_name(seat.campaign, selection.chosen_rows())
    content = packs.write(seat.campaign.game, rows, selection.chosen_rules())
    disposition = content_disposition_header(True, file_name(f"{seat.campaign} pack", "json")) or ""
    headers = {"Content-Disposition": disposition, "Cache-Control": "private, no-store"}
    return HttpResponse(content, content_type="application/json", headers=headers)


@long_job
@master_page
def import_pack(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = PackForm(posted(request), request.FILES or None, rulebook(seat.campaign))
    return _merge_view(
        request, seat, form, lambda form: form.cleaned_data["pack"], library_url(seat), title="Import a pack"
    )


def _other_seats(request: HttpRequest, seat: Seat) -> QuerySet[Seat]:
    return Seat.objects.held_by(signed_in_user(request)).filter(is_master=True).exclude(pk=seat.pk)


def _source(request: HttpRequest, seat: Seat) -> Selection:
    keys = [key for key in request.GET.getlist("source") if key.isalnum()]
    other = get_object_or_404(_other_seats(request, seat), campaign__key__in=keys[:1])
    return Selection(other.campaign, request.GET)


@long_job
@master_page
def copy(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Choose a campaign, tick what to take from it, then see what that would do."""
    if "source" not in request.GET:
        return render(request, "library/sources.html", {"others": _other_seats(request, seat)})
    selection = _source(request, seat)
    source = selection.campaign
    if "preview" not in request.GET:
        return render(request, "library/copy.html", selection.page_context(request) | {"source": source})

    def pack_of(form: forms.Form) -> packs.Pack:
        rows, rules = selection.chosen_rows(), selection.chosen_rules()
        if not (rows or rules):
            raise Refused(f"None of that is in the library of {source} now.")
        contents = packs.contents_of(with_what_they_name(source, rows))
        return packs.unpack(contents, source.game, seat.campaign.game, rules)

    return _merge_view(request, seat, forms.Form({}), pack_of, library_url(seat), title=f"Copy from {source}")
