"""A note as one seat reads it, with its links, pictures and dice."""

from collections.abc import Callable, Sequence

from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from campaign.notes.links import Directory
from campaign.notes.markdown import as_html_or_plain
from campaign.notes.markdown.pieces import MAX_DICE, Piece
from campaign.notes.models import Note
from campaign.notes.permissions import keeps, may_edit
from campaign.notes.targets import DICE_BUTTONS, EMBEDDERS, TARGET_KINDS, Embed, Embedder, Target
from campaign.seats.models import Seat


class NoteRenderer:
    """One can render many notes, and looks up the campaign's names only once.

    Given `address`, it makes HTML that needs no server: links lead where that says, or are text where it gives
    nothing, and nothing rolls. `embedder` takes the place of the registered ones.
    """

    def __init__(
        self, seat: Seat, address: Callable[[Target], str] | None = None, embedder: Embedder | None = None
    ) -> None:
        self.seat = seat
        self.directory = Directory(seat)
        self.address = address or self.directory.address
        self.is_interactive = address is None and not seat.campaign.archived_at
        self.embedders = [embedder] if embedder else list(EMBEDDERS.values())

    def html(self, note: Note) -> SafeString:
        with_remarks = keeps(self.seat, note)
        return as_html_or_plain(note.text, with_remarks=with_remarks, fill=lambda found: self._fill(note, found))

    def _fill(self, note: Note, found: Sequence[Piece]) -> list[str]:
        html: dict[Piece, str] = {}
        if links := {piece for piece in found if piece.kind == "link"}:
            targets = self.directory.resolve(note, (piece.name for piece in links))
            # Only those who can open the text may learn the name behind a link's words.
            offers = self.is_interactive and may_edit(self.seat, note)
            for piece in links:
                if piece.name in targets:
                    html[piece] = self._link(piece, targets[piece.name])
                elif offers:
                    html[piece] = self._offer(piece)
        if embeds := {Embed(piece.name, piece.alt) for piece in found if piece.kind == "embed"}:
            for embedder in self.embedders:
                known = embedder(self.seat, note, embeds)
                shown = (piece for piece in found if piece.kind == "embed" and Embed(piece.name, piece.alt) in known)
                html |= {piece: known[Embed(piece.name, piece.alt)] for piece in shown}
        if self.is_interactive:
            for piece in set([piece for piece in found if piece.kind == "dice"][:MAX_DICE]):
                html[piece] = "".join(button(self.seat, piece.name) for button in DICE_BUTTONS.values())
        return [html.get(piece) or escape(piece.text) for piece in found]

    def _link(self, piece: Piece, target: Target) -> str:
        if self.is_interactive and (view := TARGET_KINDS[target.kind].roll_view):
            return format_html(
                '<button type="button" class="rolls" hx-post="{}" data-roll aria-label="Roll {}">{}</button>',
                reverse(view, args=[self.seat.campaign.key, target.key]),
                piece.text,
                piece.text,
            )
        address = self.address(target)
        return format_html('<a href="{}">{}</a>', address, piece.text) if address else ""

    def _offer(self, piece: Piece) -> str:
        address = reverse("new_note", args=[self.seat.campaign.key], query={"title": piece.name})
        link = '{}<a class="unwritten" href="{}" aria-label="Make the note {}"></a>'
        return format_html(link, piece.text, address, piece.name)
