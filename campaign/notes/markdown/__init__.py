"""A note's Markdown as safe HTML. Where Markdown would drop or change what was typed, the typing wins."""

from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign.notes.markdown.exceptions import TooIntricate
from campaign.notes.markdown.pieces import Filler, without_link_names
from campaign.notes.remarks import without_remarks


def as_html(text: str, *, with_remarks: bool = False, fill: Filler | None = None) -> SafeString:
    """Raises `TooIntricate`."""
    # A server that has shown no note does not hold the parser in memory.
    from campaign.notes.markdown.rendering import render  # noqa: PLC0415

    return render(text if with_remarks else without_remarks(text), fill)


def as_html_or_plain(text: str, *, with_remarks: bool = False, fill: Filler | None = None) -> SafeString:
    """For a stored text, which may have come from an import or an earlier version."""
    try:
        return as_html(text, with_remarks=with_remarks, fill=fill)
    except TooIntricate as reason:
        shown = text if with_remarks else without_link_names(without_remarks(text))
        return format_html('<p class="muted">Shown as plain text. {}</p><pre>{}</pre>', reason, shown)
