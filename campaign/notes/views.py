from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from campaign.decorators import action, live, master_action, page
from campaign.exceptions import Gone, NotAllowed
from campaign.models import Adventure
from campaign.notes import passages, services
from campaign.notes.filters import filtered
from campaign.notes.forms import (
    TABLE_EDITS,
    EditNoteForm,
    HandOutForm,
    MoveSceneForm,
    NewNoteForm,
    PassageForm,
    RevealForm,
)
from campaign.notes.links import Directory
from campaign.notes.mentions import backlinks
from campaign.notes.models import Note
from campaign.notes.permissions import handouts_to, keeps, may_edit, notes_for, text_for, versions_for
from campaign.paging import paginate
from campaign.seats.models import Seat
from campaign.shortcuts import done, form_view, live_page, posted, valid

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


def _may_hide_again(seat: Seat, note: Note) -> bool:
    return keeps(seat, note) and not note.removed and bool(note.handouts.all() and passages.before_reveal(note))


def _subject(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    """What the query string says that the notes are about."""
    known: dict[str, Any] = {"adventure": Adventure.objects.visible_to(seat), "figure": seat.figures_run()}
    return {name: get_object_or_404(rows, key=request.GET[name]) for name, rows in known.items() if name in request.GET}


@page
@live
def notes(request: HttpRequest, seat: Seat) -> HttpResponse:
    subject = _subject(request, seat)
    found = notes_for(seat).filter(**subject).defer("text")
    standing, linked = found.filter(removed=False), None
    if "links_to" in request.GET:
        directory = Directory(seat)
        linked = next((each for each in directory.targets if each.key == request.GET["links_to"]), None)
        standing = standing.filter(pk__in=[each.pk for each in backlinks(directory, linked)] if linked else [])
    chosen, filters = filtered(standing, request.GET)
    query = {name: row.key for name, row in subject.items()}
    query |= {name: request.GET[name] for name in ("kind", "tag") if name in request.GET}
    context = {
        "pager": paginate(request, chosen.prefetch_related("attachments"), NOTES_PER_PAGE, "notes"),
        "filters": filters,
        "linked": linked,
        "orders_scenes": seat.is_master and query.get("kind") == Note.Kind.SCENE and "tag" not in query,
        "removed": paginate(request, found.filter(removed=True), REMOVED_PER_PAGE, "removed"),
        "subject": next(iter(subject.values()), None),
        "query": urlencode(query),
    }
    return live_page(request, seat, "notes/list.html", context)


@page
@live
def new(request: HttpRequest, seat: Seat) -> HttpResponse:
    note = Note(**_subject(request, seat))
    if request.GET.get("kind") in Note.Kind.values:
        note.kind = request.GET["kind"]

    def save(form: NewNoteForm) -> HttpResponse:
        for name, value in form.details().items():
            setattr(note, name, value)
        title, text, readers = (form.cleaned_data[name] for name in ("title", "text", "readers"))
        services.create(seat, note, title, text, shared=bool(readers), editable=readers == TABLE_EDITS)
        # A second tap on Save makes no second note, and so has none to show.
        shown = note.get_absolute_url() if note.pk else reverse("notes", args=[seat.campaign.key])
        return done(request, shown + SAVED)

    about = note.adventure or note.figure
    intro = f"Unless you share it, only you and the {seat.campaign.game.master} can read it."
    title = f"New note on {about}" if about else "New note"
    intro = "" if seat.is_master else intro
    form = NewNoteForm(posted(request), initial={"title": request.GET.get("title", "")})
    form.offer_details(seat, note)
    if tag := request.GET.get("tag"):
        form.initial["tags"] = tag
    return form_view(request, form, save, template="notes/edit.html", stays_live=seat, title=title, intro=intro)


@page
@live
def note(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    note = _note(seat, key)
    context = {
        "note": note,
        "may_edit": may_edit(seat, note),
        "keeps": keeps(seat, note),
        "may_hide_again": _may_hide_again(seat, note),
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
            title, text, version = (form.cleaned_data[name] for name in ("title", "text", "version"))
            services.edit(seat, note, title, text, version, **form.details())
        except services.Conflict:
            # Show the other text beside the writer's own. Saving again is then deliberate.
            theirs.append(_note(seat, key))
            form.data = {**form.cleaned_data, "version": theirs[0].version}
            raise

    initial = {"title": note.title, "text": text_for(seat, note, directory=Directory(seat)), "version": note.version}
    form = EditNoteForm(posted(request), initial=initial, takes_remarks=keeps(seat, note))
    if keeps(seat, note):
        form.offer_details(seat, note)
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
        note=note,
    )


@page
def versions(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    note = _note(seat, key)
    readable = versions_for(seat, note)
    if not readable.exists():
        raise NotAllowed(f"Earlier texts are for those who wrote in a note, and the {seat.campaign.game.master}.")
    pager = paginate(request, readable.select_related("author"), VERSIONS_PER_PAGE, "texts")
    directory = Directory(seat)
    texts = [(version, text_for(seat, note, version, directory)) for version in pager.page]
    context = {
        "note": note,
        "pager": pager,
        "texts": texts,
        "current_text": text_for(seat, note, directory=directory),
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


@page
def scene(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """A note's text alone, to be shown beside the feed."""
    note = _note(seat, key)
    return render(request, "notes/scene.html", {"note": note, "may_hide_again": _may_hide_again(seat, note)})


@master_action
def move_scene(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    services.move_scene(seat, _note(seat, key), **valid(MoveSceneForm(request.POST)))
    return done(request)


@action
def reveal_passage(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    services.reveal_passage(seat, _kept_note(seat, key), **valid(RevealForm(request.POST)))
    return done(request)


@action
def hide_passage(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    services.hide_passage(seat, _kept_note(seat, key), **valid(PassageForm(request.POST)))
    return done(request)
