"""An upload waits in the database while its preview is read, and is then brought in a step at a time."""

import time
from collections.abc import Iterable
from datetime import timedelta

import msgspec
from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from campaign.exceptions import Refused
from campaign.notes.permissions import notes_of
from campaign.notes.services import MAX_NOTES
from campaign.pictures.encoding import encode
from campaign.seats.models import Seat
from campaign.vault import reading, services
from campaign.vault.files import File, Unreadable
from campaign.vault.limits import MAX_PATH
from campaign.vault.models import Batch, Item, WaitingPicture
from campaign.vault.planning import Plan, make_plans

Status = Item.Status
KEPT = timedelta(days=1)
SECONDS_OF_PICTURES = 1
ROWS_AT_ONCE = 50


def _check_room(seat: Seat, plans: list[Plan]) -> None:
    new = sum(len(plan.draft.texts) for plan in plans if plan.status == Status.NEW)
    room = MAX_NOTES - notes_of(seat.campaign_id).filter(removed=False).count()
    if new > max(room, 0):
        raise Refused(f"That is {new:,} new notes. A campaign can have {MAX_NOTES:,}, and this has room for {room:,}.")


def _item(batch: Batch, plan: Plan) -> Item:
    return Item(
        batch=batch,
        path=plan.draft.path,
        title=plan.title,
        status=plan.status,
        reason=plan.reason,
        is_pending=plan.status not in (Status.HELD, Status.SKIPPED),
        note_id=plan.note_id,
        plan=msgspec.to_builtins(plan),
    )


def _skipped(batch: Batch, path: str, reason: str) -> Item:
    return Item(batch=batch, path=path.replace("\0", "")[:MAX_PATH], status=Status.SKIPPED, reason=reason)


def prepare(seat: Seat, files: Iterable[File]) -> Batch:
    """Changes no note. It takes the place of this seat's earlier upload."""
    if seat.campaign.archived_at:
        raise Refused("This campaign is archived. Bring it back under Settings first.")
    vault = reading.read(files)
    if not vault.drafts:
        reasons = "".join(f" {path[:MAX_PATH]}: {reason}" for path, reason in vault.skipped[:3])
        raise Refused(f"There is no Markdown note to bring in.{reasons}")
    plans = make_plans(seat, vault.drafts)
    _check_room(seat, plans)
    discard(Batch.objects.filter(seat=seat))
    batch = Batch.objects.create(seat=seat)
    for path in sorted({plan.draft.pictures[name][0] for plan in plans for name in plan.pictures}):
        try:
            batch.pictures.create(path=path, content=vault.pictures[path].read())
        except Unreadable as reason:
            vault.skipped.append((path, str(reason)))
    items = [_item(batch, plan) for plan in plans] + [_skipped(batch, *each) for each in vault.skipped]
    # Many short writes, as one long one would keep every roll waiting on SQLite.
    for start in range(0, len(items), ROWS_AT_ONCE):
        Item.objects.bulk_create(items[start : start + ROWS_AT_ONCE])
    return batch


def _encode_one(batch: Batch) -> bool:
    picture = batch.pictures.filter(is_encoded=False).first()
    if picture is None:
        return False
    waiting = batch.pictures.filter(pk=picture.pk, is_encoded=False)
    try:
        waiting.update(is_encoded=True, content=msgspec.msgpack.encode(encode(bytes(picture.content))))
    except Refused as refusal:
        if waiting.update(is_encoded=True, content=b""):
            _skipped(batch, picture.path, str(refusal)).save()
    return True


def step(seat: Seat, batch: Batch) -> None:
    """A second of pictures, outside the campaign's lock, or a few notes under it."""
    Batch.objects.filter(pk=batch.pk).update(is_started=True)
    batch.is_started = True
    until = time.monotonic() + SECONDS_OF_PICTURES
    while _encode_one(batch):
        if time.monotonic() > until:
            return
    services.bring_in_some(seat, batch)
    if not steps_left(batch) and not batch.items.filter(status=Status.HELD).exists():
        _delete_pictures(batch.pictures.all())


def steps_left(batch: Batch) -> int:
    waiting = batch.items.filter(Q(is_pending=True) | Q(redirects__isnull=False))
    return waiting.count() + batch.pictures.filter(is_encoded=False).count()


def percent_done(batch: Batch) -> int:
    total = batch.items.exclude(status__in=[Status.HELD, Status.SKIPPED]).count() + batch.pictures.count()
    return 100 - 100 * steps_left(batch) // max(total, 1)


def summary(batch: Batch) -> str:
    counts = dict(batch.items.order_by().values_list("status").annotate(Count("pk")))
    order = (Status.NEW, Status.UPDATED, Status.SAME, Status.HELD, Status.SKIPPED)
    return ", ".join(f"{counts[status]:,} {status.label.lower()}" for status in order if status in counts) + "."


def _delete_pictures(pictures: QuerySet[WaitingPicture]) -> None:
    for pk in list(pictures.values_list("pk", flat=True)):
        WaitingPicture.objects.filter(pk=pk).delete()


def discard(batches: QuerySet[Batch]) -> None:
    _delete_pictures(WaitingPicture.objects.filter(batch__in=batches))
    batches.delete()


def purge() -> None:
    discard(Batch.objects.filter(at__lt=timezone.now() - KEPT))
