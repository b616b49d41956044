"""A page without a seat puts `picture_base` in its context: the address under which it serves pictures."""

from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from campaign.notes.permissions import keeps
from campaign.pictures import serving, showing
from campaign.pictures.emblems import emblem

register = template.Library()
register.filter(showing.on_show)
register.filter(showing.shown_in)


@register.simple_tag(takes_context=True)
def picture_url(context: template.Context, digest: str, size: str = "page") -> str:
    return serving.picture_url(context["campaign"], digest, size, context.get("picture_base") or "")


@register.simple_tag(takes_context=True)
def face(context: template.Context, figure: Any, pixels: int = 32) -> SafeString:
    """A figure's portrait or emblem, with no query. It is decoration: put the name beside it."""
    if figure.picture:
        url = picture_url(context, figure.picture, "face" if pixels <= 96 else "page")
        return format_html('<img class="avatar" src="{0}" width="{1}" height="{1}" alt="">', url, pixels)
    return format_html(
        '<svg class="avatar" viewBox="0 0 48 48" width="{0}" height="{0}" aria-hidden="true">{1}</svg>',
        pixels,
        mark_safe(emblem(figure.name)),
    )


@register.filter
def portrait_of(note: Any) -> str:
    """Its digest, or nothing. Prefetch `attachments` for a list of notes."""
    return next((each.picture for each in note.attachments.all() if not each.file_name), "")


@register.filter
def kept_by(note: Any, seat: Any) -> bool:
    return keeps(seat, note)
