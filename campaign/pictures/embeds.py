"""Which of its pictures a note's text embeds, and which of those a reader gets."""

import re
from urllib.parse import unquote

from campaign.notes.models import Note
from campaign.notes.permissions import keeps
from campaign.notes.remarks import without_remarks
from campaign.pictures.models import Attachment
from campaign.seats.models import Seat
from campaign.text import fold

_EMBED = re.compile(
    r"!\[\[([^\[\]|\n]{1,500}?)\\?[|\]]"
    r"|!\[[^\[\]\n]{0,500}\]\( ?(?:<([^<>\n]{1,500})>|((?:[^\s()]|\([^\s()]{0,50}\)){1,500}))"
)


def name_key(target: str) -> str:
    """`Maps/The%20Docks.PNG` and `the docks.png` name the same picture."""
    return fold(unquote(target).rpartition("/")[2].strip())


def embedded_in(text: str) -> set[str]:
    return {name_key(next(filter(None, match.groups()))) for match in _EMBED.finditer(text)}


def _published(note: Note) -> set[str]:
    """An editor from the table cannot bring out a private picture by guessing its name."""
    names = embedded_in(without_remarks(note.text))
    versions = note.versions.filter(clashed=False).select_related("author").defer("text")
    kept = next((version for version in versions if keeps(version.author, note)), None) if names else None
    return names & embedded_in(without_remarks(kept.text)) if kept else names


def attachments_for(seat: Seat | None, note: Note) -> list[Attachment]:
    """For a seat that may read the note. With no seat, what everyone who may read it gets."""
    attachments = [each for each in note.attachments.all() if each.picture]
    if not attachments or (seat and keeps(seat, note)):
        return attachments
    published = _published(note)
    return [each for each in attachments if not each.file_name or name_key(each.file_name) in published]
