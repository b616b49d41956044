"""Show: one picture or note before everyone, until it is taken down."""

from django.db.models import Q, QuerySet

from campaign.acts import Act, master_service
from campaign.exceptions import Refused
from campaign.feed.models import Entry
from campaign.models import Campaign, GameSession
from campaign.notes import services as notes
from campaign.notes.models import Note
from campaign.notes.permissions import notes_of
from campaign.pictures.encoding import Encoded
from campaign.pictures.models import Showing
from campaign.pictures.permissions import shared_notes
from campaign.pictures.storing import drop_unused, store


def _public(campaign: Campaign) -> QuerySet[Showing]:
    """A note that has been made private or removed since is left out."""
    still_public = (Q(note=None) & ~Q(picture="")) | Q(note__in=shared_notes(campaign))
    return campaign.showings.filter(still_public).select_related("note")


def on_show(campaign: Campaign) -> Showing | None:
    """What everyone has before them now. It takes no query while there is nothing."""
    return _public(campaign).filter(is_up=True).last() if campaign.is_showing else None


def shown_in(session: GameSession) -> list[Showing]:
    """In the order in which they were first shown, each once. Everyone may see these."""
    showings = _public(session.campaign).filter(session=session)
    return list({(each.picture, each.note_id): each for each in showings}.values())


def ever_shown(campaign: Campaign) -> list[Showing]:
    """The latest showing of each, newest first."""
    latest = {(each.picture, each.note_id): each for each in _public(campaign).defer("note__text")}
    return sorted(latest.values(), key=lambda each: -each.pk)


def _clear(act: Act, *, is_showing: bool) -> None:
    act.campaign.showings.filter(is_up=True).update(is_up=False)
    act.campaign.is_showing = is_showing
    act.campaign.save(update_fields=["is_showing"])


def _put_up(act: Act, picture: str = "", note: Note | None = None) -> Entry:
    _clear(act, is_showing=True)
    act.campaign.showings.create(session_id=act.campaign.running_session_id, picture=picture, note=note)
    return act.refresh_pages()


@master_service
def show_picture(act: Act, digest: str) -> Entry:
    if not act.campaign.pictures.filter(digest=digest).exists():
        raise Refused("That picture has been removed.")
    return _put_up(act, picture=digest)


@master_service
def show_upload(act: Act, encoded: Encoded) -> Entry:
    return _put_up(act, picture=store(act, encoded))


@master_service
def show_note(act: Act, note: Note) -> Entry:
    """It hands a private note to the table, to read."""
    current = notes_of(act.campaign.pk).filter(pk=note.pk, removed=False).first()
    if current is None:
        raise Refused("That note has been removed.")
    first = _put_up(act, note=current)
    if not current.is_shared:
        notes.hand_out(act, current, None)
    return first


@master_service
def take_down(act: Act, showing: Showing, *, forget: bool = False) -> Entry:
    """Whatever has been shown since stays up. With `forget`, it leaves the recap too."""
    showings = act.campaign.showings
    same = showings.filter(picture=showing.picture, note=showing.note_id)
    if same.filter(is_up=True).exists():
        _clear(act, is_showing=False)
    if forget:
        same.delete()
        drop_unused(act.campaign)
    return act.refresh_pages()
