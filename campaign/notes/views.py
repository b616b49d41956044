from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from campaign.decorators import action, live, page
from campaign.exceptions import Gone, NotAllowed
from campaign.models import Adventure
from campaign.notes import services
from campaign.notes.forms import TABLE_EDITS, EditNoteForm, HandOutForm, NewNoteForm
from campaign.notes.models import Note
from campaign.notes.permissions import handouts_to, keeps, may_edit, notes_for, text_for, versions_for
from campaign.paging import paginate
from campaign.seats.models import Seat
from campaign.shortcuts import done, form_view, live_page, posted

NOTES_PER_PAGE = 50
VERSIONS_PER_PAGE = 10
REMOVED_PER_PAGE = 100
# Tells the next page that the draft in the browser can go.
SAVED = "#saved"


def _note(seat: Seat, key: str) -> Note:
    if note := notes_for(seat).filter(key=key).first():
        return note
    if handouts_to(seat).filter(note__key=key).exists():
        raise Gone(f"This note has been removed. The {seat.campaign.game.master} can bring it back.")
    raise Gone("No note is shared with you at this address. If one was, it has been made private again.")


def _kept_note(seat: Seat, key: str) -> Note:
    note = _note(seat, key)
    if not keeps(seat, note):
        raise NotAllowed(f"Only its author and the {seat.campaign.game.master} can do that to a note.")
    return note


def _subject(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    """What the query string says that the notes are about."""
    figures = seat.campaign.figures.all() if seat.is_master else seat.figures.all()
    known: dict[str, Any] = {"adventure": Adventure.objects.visible_to(seat), "figure": figures}
    return {name: get_object_or_404(rows, key=request.GET[name]) for name, rows in known.items() if name in request.GET}


@page
@live
def notes(request: HttpRequest, seat: Seat) -> HttpResponse:
    subject = _subject(request, seat)
    found = notes_for(seat).filter(**subject).defer("text")
    context = {
        "pager": paginate(request, found.filter(removed=False), NOTES_PER_PAGE, "notes"),
        "removed": paginate(request, found.filter(removed=True), REMOVED_PER_PAGE, "removed"),
        "subject": next(iter(subject.values()), None),
        "query": urlencode({name: row.key for name, row in subject.items()}),
    }
    return live_page(request, seat, "notes/list.html", context)


@page
@live
def new(request: HttpRequest, seat: Seat) -> HttpResponse:
    note = Note(**_subject(request, seat))

    def save(form: NewNoteForm) -> HttpResponse:
        title, text, readers = (form.cleaned_data[name] for name in ("title", "text", "readers"))
        services.create(seat, note, title, text, shared=bool(readers), editable=readers == TABLE_EDITS)
        # A second tap on Save makes no second note, and so has none to show.
        shown = note.get_absolute_url() if note.pk else reverse("notes", args=[seat.campaign.key])
        return done(request, shown + SAVED)

    about = note.adventure or note.figure
    intro = f"Unless you share it, only you and the {seat.campaign.game.master} can read it."
    title = f"New note on {about}" if about else "New note"
    form, intro = NewNoteForm(posted(request)), "" if seat.is_master else intro
    return form_view(request, form, save, template="notes/edit.html", stays_live=seat, title=title, intro=intro)


@page
@live
def note(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    note = _note(seat, key)
    context = {
        "note": note,
        "may_edit": may_edit(seat, note),
        "keeps": keeps(seat, note),
        "has_earlier_texts": versions_for(seat, note).count() > 1,
    }
    return live_page(request, seat, "notes/note.html", context)


@page
@live
def edit(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    note = notes_for(seat).filter(key=key).first()
    if note is None or not may_edit(seat, note):
        if "text" not in request.POST:
            removed = _note(seat, key).removed
            raise NotAllowed("This note has been removed." if removed else "You can read this note, but not change it.")
        # It went out of reach while this person was writing. Their text must not be lost.
        context = {"form": EditNoteForm(request.POST), "title": "Not saved", "intro": services.OUT_OF_REACH}
        return render(request, "form.html", context, status=404)
    theirs: list[Note] = []

    def save(form: EditNoteForm) -> None:
        try:
            services.edit(seat, note, **form.cleaned_data)
        except services.Conflict:
            # Show the other text beside the writer's own. Saving again is then deliberate.
            theirs.append(_note(seat, key))
            form.data = {**form.cleaned_data, "version": theirs[0].version}
            raise

    initial = {"title": note.title, "text": text_for(seat, note), "version": note.version}
    form = EditNoteForm(posted(request), initial=initial, takes_remarks=keeps(seat, note))
    then = note.get_absolute_url() + SAVED
    return form_view(
        request,
        form,
        save,
        template="notes/edit.html",
        then=then,
        stays_live=seat,
        title="Edit the note",
        theirs=theirs,
    )


@page
def versions(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    note = _note(seat, key)
    readable = versions_for(seat, note)
    if not readable.exists():
        raise NotAllowed(f"Earlier texts are for those who wrote in a note, and the {seat.campaign.game.master}.")
    pager = paginate(request, readable.select_related("author"), VERSIONS_PER_PAGE, "texts")
    texts = [(version, text_for(seat, note, version)) for version in pager.page]
    context = {
        "note": note,
        "pager": pager,
        "texts": texts,
        "current_text": text_for(seat, note),
        "may_edit": may_edit(seat, note),
    }
    return render(request, "notes/versions.html", context)


@page
def hand_out(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    note = _kept_note(seat, key)

    def save(form: HandOutForm) -> None:
        chosen = form.cleaned_data["seat"]
        services.hand_out(seat, note, form.players.get(chosen), editable=chosen == TABLE_EDITS)

    return form_view(request, HandOutForm(posted(request), seat), save, title=f"Hand out {note}", button="Hand out")


@action
def set_editable(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    services.set_editable(seat, _note(seat, key), request.POST.get("editable") == "yes")
    return done(request)


@action
def withdraw(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    services.withdraw(seat, _note(seat, key))
    return done(request)


@action
def remove(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    services.set_removed(seat, _note(seat, key), request.POST.get("removed") != "no")
    return done(request)
