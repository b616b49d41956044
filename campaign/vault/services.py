"""Carries plans out. Each looks at its note again under the lock, as that may have changed since the preview."""

import time
from collections.abc import Collection
from dataclasses import replace
from typing import cast

import msgspec
from django.db import transaction
from django.db.models import Q

from campaign.acts import Act, master_service
from campaign.exceptions import Refused
from campaign.notes import services as notes
from campaign.notes.links import names_in
from campaign.notes.models import Note, Redirect
from campaign.notes.permissions import notes_of
from campaign.pictures.embeds import embedded_in, name_key
from campaign.pictures.encoding import Encoded
from campaign.pictures.services import put_in_note
from campaign.seats.models import Seat
from campaign.text import fold
from campaign.vault import parts, planning
from campaign.vault.documents import Document, document_of
from campaign.vault.models import Batch, Item, Source
from campaign.vault.planning import Plan

Status = Item.Status
SECONDS_UNDER_LOCK = 0.1
NOTES_AT_ONCE = 25


def plan_of(item: Item) -> Plan:
    return msgspec.convert(item.plan, Plan)


def _put_pictures(act: Act, item: Item, plan: Plan, note: Note) -> set[str]:
    """Returns the names of those for which there was no room."""
    refused, embedded = set(), embedded_in(note.text)
    for name in (name for name in plan.pictures if name_key(name) in embedded):
        path = plan.draft.pictures[name][0]
        content = item.batch.pictures.filter(path=path, is_encoded=True).values_list("content", flat=True).first()
        if not content:
            continue
        try:
            with transaction.atomic():
                put_in_note(act, note, name, msgspec.msgpack.decode(content, type=Encoded))
        except Refused as refusal:
            refused.add(name)
            item.batch.items.get_or_create(path=path, status=Status.SKIPPED, reason=str(refusal))
    return refused


def _add_redirects(act: Act, item: Item) -> None:
    wanted: dict[str, str] = item.redirects or {}
    targets = dict(
        item.batch.items.filter(path__in=set(wanted.values())).exclude(note=None).values_list("path", "note")
    )
    document = document_of(act.campaign.pk, item.note_id)
    for note in document.notes if document else []:
        names = [name for name in names_in(note.text) if wanted.get(name) in targets]
        if item.status == Status.UPDATED:
            note.redirects.filter(name__in=names).delete()
        redirects = (
            Redirect(note=note, name=name, kind="note", target_note_id=targets[wanted[name]]) for name in names
        )
        Redirect.objects.bulk_create(redirects, ignore_conflicts=True)
    item.redirects = None
    item.save(update_fields=["redirects"])


def _record(act: Act, plan: Plan, written: list[Note], left_out: Collection[str] = ()) -> None:
    path, earlier = plan.draft.path, Source.objects.filter(note=written[0]).first()
    if earlier and earlier.path.endswith(f"/{path}"):
        path = earlier.path
    Source.objects.filter(Q(path=path) | Q(note__in=written), note__campaign=act.campaign).delete()
    Source.objects.bulk_create(Source(note=note, path=path, part=part) for part, note in enumerate(written))
    document = document_of(act.campaign.pk, written[0].pk)
    assert document
    pictures = {name: pair for name, pair in plan.draft.pictures.items() if name not in left_out}
    pictures = (earlier.pictures if earlier else {}) | pictures
    Source.objects.filter(note=written[0]).update(original=plan.draft.original, pictures=pictures, state=document.state)


def _write(act: Act, item: Item, plan: Plan, earlier: list[Note]) -> None:
    found = plan.draft.properties
    written, left_out = [], set()
    for number, (title, text) in enumerate(parts.linked(plan.title, plan.draft.texts)):
        details = {"kind": found.kind, "tags": found.tags, "aliases": [] if number else found.aliases}
        if number < len(earlier):
            note = earlier[number]
            if note.removed:
                notes.set_removed(act, note, False)
            notes.edit(cast(Seat, act), note, title, text, note.version, **details)
            note.refresh_from_db()
        else:
            note = Note(**details)
            notes.create(act, note, title, text)
        left_out |= _put_pictures(act, item, plan, note)
        written.append(note)
    for note in earlier[len(written) :]:
        notes.set_removed(act, note, True)
        note.sources.all().delete()
    _record(act, plan, written, left_out)
    item.note, item.title = written[0], plan.title


def _keep(act: Act, plan: Plan, document: Document) -> None:
    """The note stays as it is, but its file may have moved."""
    if plan.is_in_step and document.is_edited and document.state == plan.state:
        _record(act, plan, document.notes)
    elif not planning.is_same_place(document.path, plan.draft.path):
        Source.objects.filter(note__in=document.notes).update(path=plan.draft.path)


def _carry_out(act: Act, item: Item) -> None:
    plan = plan_of(item)
    if item.status == Status.NEW:
        if Source.objects.filter(note__in=notes_of(act.campaign.pk), path=item.path).exists():
            raise Refused("Another import has brought it in meanwhile.")
        _write(act, item, plan, [])
        return
    document = document_of(act.campaign.pk, item.note_id)
    if document is None or document.note.removed:
        raise Refused(planning.REMOVED)
    if item.status == Status.SAME:
        _keep(act, plan, document)
    elif document.has_readers:
        item.status, item.reason = Status.HELD, planning.SHARED
    elif document.state != plan.state:
        item.status, item.reason = Status.HELD, planning.EDITED
    else:
        _write(act, item, plan, document.notes)


def _settle(item: Item) -> None:
    item.is_pending = False
    if item.status not in (Status.HELD, Status.SKIPPED):
        item.redirects = plan_of(item).redirects or None
    if item.status != Status.HELD:
        item.plan = None
    item.save()


@master_service
def bring_in_some(act: Act, batch: Batch) -> None:
    until = time.monotonic() + SECONDS_UNDER_LOCK
    for item in batch.items.filter(is_pending=True)[:NOTES_AT_ONCE]:
        try:
            with transaction.atomic():
                _carry_out(act, item)
        except Refused as refusal:
            item.status, item.reason = Status.SKIPPED, str(refusal)
        _settle(item)
        if time.monotonic() > until:
            return
    if not batch.items.filter(is_pending=True).exists():
        for item in batch.items.filter(redirects__isnull=False)[:NOTES_AT_ONCE]:
            _add_redirects(act, item)
            if time.monotonic() > until:
                return


def seen_as(document: Document) -> str:
    """What a decision was based on."""
    return f"{document.state}-{document.has_readers}"


@master_service
def decide(act: Act, item: Item, choice: str, seen: str) -> None:
    """For a held file: "file" replaces the note, "both" adds a private one, and "note" leaves the file out."""
    current = item.batch.items.filter(pk=item.pk, status=Status.HELD).first()
    if current is None:
        return
    plan, document = plan_of(current), document_of(act.campaign.pk, current.note_id)
    if choice == "note":
        current.status, current.reason = Status.SKIPPED, "You kept the note as it is here."
    elif document is None or document.note.removed:
        raise Refused(planning.REMOVED)
    else:
        others = notes_of(act.campaign.pk).filter(removed=False, author__is_master=True)
        if choice == "file":
            if seen != seen_as(document):
                raise Refused("That note has just been edited or shared. Reload the page, and compare them again.")
            others = others.exclude(pk=document.note.pk)
        title = planning.free_title(plan.draft, set(map(fold, others.values_list("title", flat=True))))
        _write(act, current, replace(plan, title=title), document.notes if choice == "file" else [])
        current.status, current.reason = Status.UPDATED if choice == "file" else Status.NEW, ""
    _settle(current)
    _add_redirects(act, current)
