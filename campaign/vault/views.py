import difflib
from collections.abc import Iterator
from itertools import chain

from django.conf import settings
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from campaign.decorators import long_job, master_action, master_page
from campaign.downloads import download, file_name
from campaign.exceptions import Gone, Refused
from campaign.notes.services import MAX_NOTES
from campaign.paging import paginate
from campaign.pictures.encoding import MEGABYTE
from campaign.seats.models import Seat
from campaign.shortcuts import done, form_view, is_htmx, posted, valid
from campaign.text import listed
from campaign.vault import batches, files, limits, parts, services
from campaign.vault.documents import document_of
from campaign.vault.forms import DecisionForm, UploadForm
from campaign.vault.models import Batch, Item
from campaign.vault.packing import zip_of_notes
from campaign.vault.properties import Properties

PER_PAGE = 30
# Comparing takes time that grows with the square of this.
MAX_COMPARED_LINES = 2000


def _batch(seat: Seat, key: str) -> Batch:
    if batch := Batch.objects.filter(seat=seat, key=key).first():
        return batch
    raise Gone("An upload is kept for a day, or until your next. Choose the files again.")


@long_job
@master_page
def upload(request: HttpRequest, seat: Seat) -> HttpResponse:
    def save(form: UploadForm) -> HttpResponse:
        found = chain.from_iterable(files.in_upload(each.name, each) for each in form.cleaned_data["file"])
        return redirect(batches.prepare(seat, found))

    return form_view(
        request,
        UploadForm(posted(request), request.FILES or None),
        save,
        template="vault/upload.html",
        earlier=Batch.objects.filter(seat=seat).last(),
        max_notes=f"{MAX_NOTES:,}",
        max_files=settings.DATA_UPLOAD_MAX_NUMBER_FILES,
        max_text=limits.MAX_ALL_TEXT // MEGABYTE,
        max_unpacked=limits.MAX_UNPACKED // MEGABYTE,
    )


@master_page
def report(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    batch = _batch(seat, key)
    items = batch.items.select_related("note").defer("plan", "note__text")
    groups = [(each, paginate(request, items.filter(status=each), PER_PAGE, each.value)) for each in Item.Status]
    context = {
        "batch": batch,
        "groups": [(status, pager) for status, pager in groups if pager.page.paginator.count],
        "summary": batches.summary(batch),
        "is_finished": batch.is_started and not batches.steps_left(batch),
        "percent": batches.percent_done(batch),
    }
    return render(request, "vault/report.html", context)


@long_job
@master_action
def step(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    batch = _batch(seat, key)
    was_started = batch.is_started
    batches.step(seat, batch)
    if was_started and is_htmx(request) and batches.steps_left(batch):
        return render(request, "vault/progress.html", {"batch": batch, "percent": batches.percent_done(batch)})
    return done(request, batch.get_absolute_url())


@long_job
@master_action
def cancel(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    batches.discard(Batch.objects.filter(pk=_batch(seat, key).pk))
    return done(request, reverse("import_notes", args=[seat.campaign.key]))


def _lines(found: Properties, text: str) -> list[str]:
    details = [f"Title: {found.title}", f"Kind: {found.kind}"]
    details += [f"Tags: {', '.join(found.tags)}", f"Aliases: {', '.join(found.aliases)}"]
    return [*details, *filter(str.strip, text.split("\n"))]


def _differences(here: list[str], there: list[str]) -> Iterator[tuple[str, str]]:
    """Each passage that differs, as it is here and in the file."""
    if max(len(here), len(there)) > MAX_COMPARED_LINES:
        yield "\n".join(here), "\n".join(there)
        return
    for change, start, end, other_start, other_end in difflib.SequenceMatcher(None, here, there).get_opcodes():
        if change != "equal":
            yield "\n".join(here[start:end]), "\n".join(there[other_start:other_end])


@long_job
@master_page
def compare(request: HttpRequest, seat: Seat, key: str, item_key: str) -> HttpResponse:
    batch = _batch(seat, key)
    item = get_object_or_404(batch.items, key=item_key)
    document = document_of(seat.campaign_id, item.note_id)
    if item.status != Item.Status.HELD:
        return redirect(batch)
    if document is None:
        raise Gone("That note has been removed.")
    note, draft = document.note, services.plan_of(item).draft
    here = _lines(Properties(note.title, note.kind, note.tags, note.aliases), document.text)
    context = {
        "batch": batch,
        "item": item,
        "differences": list(_differences(here, _lines(draft.properties, parts.join(draft.texts)))),
        "pictures": listed(draft.pictures),
        "has_readers": document.has_readers,
        "seen": services.seen_as(document),
    }
    return render(request, "vault/compare.html", context)


@long_job
@master_action
def decide(request: HttpRequest, seat: Seat, key: str, item_key: str) -> HttpResponse:
    batch = _batch(seat, key)
    item = get_object_or_404(batch.items, key=item_key)
    if batch.pictures.filter(is_encoded=False).exists():
        raise Refused("The pictures are not ready. Finish the import first.")
    services.decide(seat, item, **valid(DecisionForm(request.POST)))
    return done(request, batch.get_absolute_url())


@long_job
@master_page
def download_notes(request: HttpRequest, seat: Seat) -> StreamingHttpResponse:
    return download(request, file_name(f"{seat.campaign.name} notes", "zip"), "application/zip", zip_of_notes(seat))
