"""Turning a private remark into ordinary text."""

from collections import Counter

from django.utils.text import normalize_newlines

from campaign.notes import remarks
from campaign.notes.markdown.stand_ins import remove_typed
from campaign.notes.models import Note, Version


def _parse(text: str) -> remarks.ParsedText:
    """As the renderer does, so that both number the remarks alike."""
    return remarks.parse(remove_typed(normalize_newlines(text)))


def with_revealed(text: str, number: int) -> str | None:
    """None if there is no such remark, or if its words would bring another out with them, as a code fence can."""
    parsed = _parse(text)
    if not 0 <= number < len(parsed.remarks):
        return None
    sources = [remark.source for remark in parsed.remarks]
    before, after = sources[:number], sources[number + 1 :]
    revealed = parsed.joined([*before, parsed.remarks[number].words.strip(), *after])
    still_private = Counter(remark.source for remark in remarks.parse(revealed).remarks)
    return revealed if Counter(before + after) <= still_private else None


def before_reveal(note: Note) -> Version | None:
    """The previous version, if the last change did nothing but reveal a remark."""
    previous = note.versions.filter(clashed=False)[1:2].first()
    if previous is None or previous.title != note.title:
        return None
    then, now = _parse(previous.text).remarks, _parse(note.text).remarks
    first_change = next((n for n, (old, new) in enumerate(zip(then, now, strict=False)) if old != new), len(now))
    return previous if with_revealed(previous.text, first_change) == note.text else None
