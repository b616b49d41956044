"""Giving things their pictures. Each takes what `encoding.encode` made before the lock was taken."""

from typing import Any

from campaign.acts import Act, service
from campaign.exceptions import NotAllowed, Refused
from campaign.feed.models import Audience, Entry
from campaign.models import Adventure, Campaign, Figure
from campaign.notes import services as notes
from campaign.notes.models import MAX_NOTE, Note
from campaign.notes.permissions import keeps
from campaign.pictures.embeds import embedded_in, name_key
from campaign.pictures.encoding import Encoded
from campaign.pictures.models import MAX_FILE_NAME, Attachment
from campaign.pictures.storing import drop_unused, store

MAX_ATTACHMENTS = 200


def _current(act: Act, holder: Any) -> Any:
    """As it is under the lock, if this seat may change its picture."""
    holder = type(holder)._base_manager.filter(pk=holder.pk).first()
    if holder is None or getattr(holder, "removed", False):
        raise Refused("What that picture was for has been removed.")
    if isinstance(holder, Figure):
        act.require_control(holder)
    elif isinstance(holder, Attachment):
        _require_keeper(act, holder.note)
    else:
        act.require_master()
    return holder


def _require_keeper(act: Act, note: Note) -> None:
    if note.campaign_id != act.campaign.pk or not keeps(act.seat, note):
        raise NotAllowed(f"Only its author and the {act.game.master} can change a note's pictures.")


def _put(holder: Any, digest: str) -> None:
    if digest != holder.picture:
        holder.picture, holder.earlier_picture = digest, holder.picture or holder.earlier_picture
        if holder.earlier_picture == digest:
            holder.earlier_picture = ""
        holder.save(update_fields=["picture", "earlier_picture"])


def _refresh(act: Act, holder: Any) -> Entry:
    """Only for those who can see it, as even a refresh tells of a secret."""
    if isinstance(holder, Figure):
        is_public = not holder.hidden
    elif isinstance(holder, Attachment):
        is_public = holder.note.is_shared
    else:
        is_public = isinstance(holder, Campaign) or (isinstance(holder, Adventure) and not holder.is_secret)
    return act.refresh_pages(audience=Audience.EVERYONE if is_public else Audience.PRIVATE)


@service
def set_picture(act: Act, holder: Any, encoded: Encoded | None) -> Entry:
    """`holder` is anything `Pictured`. None removes its picture."""
    holder = _current(act, holder)
    _put(holder, store(act, encoded) if encoded else "")
    drop_unused(act.campaign)
    return _refresh(act, holder)


@service
def bring_back(act: Act, holder: Any, digest: str) -> Entry:
    holder = _current(act, holder)
    if not digest or digest not in (holder.picture, holder.earlier_picture):
        raise Refused("That picture is no longer kept. Upload it again.")
    _put(holder, digest)
    return _refresh(act, holder)


def put_in_note(act: Act, note: Note, file_name: str, encoded: Encoded) -> Attachment:
    """Like `attach`, but posts nothing, for an act that attaches many."""
    _require_keeper(act, note)
    file_name = file_name.rpartition("/")[2][-MAX_FILE_NAME:]
    others = list(Attachment.objects.filter(note=note))
    attachment = next((each for each in others if name_key(each.file_name) == name_key(file_name)), None)
    if attachment is None:
        if sum(1 for each in others if each.picture) >= MAX_ATTACHMENTS:
            raise Refused(f"A note can have {MAX_ATTACHMENTS} pictures. Remove one to make room.")
        attachment = Attachment.objects.create(note=note, file_name=file_name)
    _put(attachment, store(act, encoded))
    return attachment


@service
def attach(act: Act, note: Note, file_name: str, encoded: Encoded) -> Entry:
    """The text embeds it as `![[file_name]]`. It replaces one of that name. An empty name makes it the portrait."""
    return _refresh(act, put_in_note(act, note, file_name, encoded))


@service
def append(act: Act, note: Note, file_name: str, encoded: Encoded) -> Entry:
    """Attaches it, and embeds it at the end of the text unless that has it already."""
    note = Note.objects.get(pk=note.pk)
    entry = attach(act, note, file_name, encoded)
    if name_key(file_name) not in embedded_in(note.text):
        text = f"{note.text}\n\n![[{file_name}]]".lstrip("\n")
        if len(note.text) <= MAX_NOTE < len(text):
            raise Refused("This note is too long to take a picture. Shorten it first.")
        notes.edit(act, note, note.title, text, note.version)
    return entry
