from typing import Any

from django import template
from django.core.paginator import Page, Paginator
from django.urls import reverse
from django.utils.safestring import SafeString

from campaign.models import Adventure
from campaign.notes.display import NoteRenderer
from campaign.notes.links import Directory
from campaign.notes.mentions import backlinks, sessions_mentioning
from campaign.notes.models import Note
from campaign.notes.permissions import notes_for, scenes_for, subject_seen_by, text_for
from campaign.notes.web_addresses import with_links
from campaign.seats.models import Seat

NOTES_ON_ADVENTURE = 20
SCENES_SHOWN = 60
BACKLINKS_SHOWN = 30

register = template.Library()
register.filter(with_links)
register.filter(subject_seen_by)


@register.filter
def text_seen_by(note: Note, seat: Seat) -> str:
    return text_for(seat, note, directory=Directory(seat))


@register.filter
def html_seen_by(note: Note, seat: Seat) -> SafeString:
    return NoteRenderer(seat).html(note)


@register.filter
def privacy(note: Note) -> str:
    readers = "; ".join(str(handout.seat) for handout in note.handouts.all())
    return f"Private; handed to {readers}" if readers else "Private"


@register.filter
def notes_seen_by(adventure: Adventure, seat: Seat) -> "Page[Note]":
    """The newest. The list of notes has the rest."""
    notes = notes_for(seat).filter(adventure=adventure, removed=False).exclude(kind=Note.Kind.SCENE).defer("text")
    return Paginator(notes, NOTES_ON_ADVENTURE).page(1)


@register.filter
def scenes_seen_by(adventure: Adventure, seat: Seat) -> "Page[Note]":
    return Paginator(scenes_for(seat, adventure.pk), SCENES_SHOWN).page(1)


@register.filter
def scene_titles(adventure: Adventure, seat: Seat) -> list[Note]:
    """In one query, as the table is fetched often."""
    return list(scenes_for(seat, adventure.pk).prefetch_related(None)[:SCENES_SHOWN])


@register.inclusion_tag("notes/mentions.html", takes_context=True)
def mentions(context: template.Context, thing: Any, says_if_none: bool = False) -> dict[str, Any]:
    """What links to a thing, and the sessions that spoke of it. It is costly, so live updates leave it out."""
    seat = context["seat"]
    directory = Directory(seat)
    target = None if context.get("is_refresh") else next((t for t in directory.targets if t.key == thing.key), None)
    if target is None:
        return {}
    linking = backlinks(directory, target)
    all_linking = reverse("notes", args=[seat.campaign.key], query={"links_to": target.key})
    return {
        "request": context["request"],
        "seat": seat,
        "campaign": seat.campaign,
        "linking": linking[:BACKLINKS_SHOWN],
        "count": len(linking),
        "more_address": all_linking if len(linking) > BACKLINKS_SHOWN else "",
        "sessions": sessions_mentioning(seat, target, linking),
        "says_if_none": says_if_none,
    }
