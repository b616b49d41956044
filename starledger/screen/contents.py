"""What a table screen shows. All of it is read as `everyone`, by the rules that a player's pages use."""

from datetime import timedelta
from typing import Any

from django.utils import timezone
from django.utils.html import format_html

from campaign.feed.cards import Card, cards, feed_entries
from campaign.notes.display import NoteRenderer
from campaign.notes.models import Note
from campaign.notes.targets import Embed
from campaign.pictures.embeds import attachments_for, name_key
from campaign.pictures.serving import picture_url
from campaign.pictures.showing import on_show
from campaign.seats.models import Seat
from characters.table import panels
from starledger.recap.recaps import Recap
from starledger.recap.templatetags.recap import last_session

# Between sessions, play gives way to the campaign's title after this long.
LINGERS = timedelta(minutes=30)
# How many entries back a roll can be and still hold its place.
LOOKS_BACK = 200
PICTURE_BASE = "/screen/pictures/"
MOST_NEWS = 3
# An open track is on the screen itself, as it stands now.
NOT_NEWS = ("seats", "track")
MOST_TURNS = 6


def _latest(viewer: Seat) -> tuple[Card | None, list[Card]]:
    """The latest roll, and what else has just happened."""
    running = viewer.campaign.running_session_id
    newest = feed_entries(viewer).order_by("-id").values_list("id", "kind", "session", "at", "struck", named=True)
    present = [
        each
        for each in newest[:LOOKS_BACK]
        if each.session == running and not each.struck and (running or each.at > timezone.now() - LINGERS)
    ]
    roll = next((each.id for each in present if each.kind == "roll"), None)
    news = [each.id for each in present if each.id != roll and each.kind not in NOT_NEWS][:MOST_NEWS]
    found = cards(viewer, feed_entries(viewer).filter(id__in=[*news, roll or 0]).order_by("-id"))
    return next((card for card in found if card.entry.id == roll), None), [c for c in found if c.entry.id != roll]


def _up_next(fight: panels.FightView | None) -> list[Any]:
    if fight is None or fight.acting is None:
        return []
    order, keys = fight.order, [figure.pk for figure, _ in fight.order]
    place = keys.index(fight.acting.pk) if fight.acting.pk in keys else -1
    following = order[place + 1 :] + order[: max(place, 0)]
    return [figure for figure, is_out in following if not is_out][:MOST_TURNS]


def _on_show(viewer: Seat) -> dict[str, Any]:
    showing = on_show(viewer.campaign)
    if showing is None:
        return {}
    if showing.note is None:
        return {"picture": showing.picture}
    return _handout(viewer, showing.note)


def _handout(viewer: Seat, note: Note) -> dict[str, Any]:
    """Its first picture stands beside the text. Links are plain words, and nothing rolls."""
    digests = {name_key(each.file_name): each.picture for each in attachments_for(None, note)}
    first = next(iter(digests.values()), "")

    def image(embed: Embed) -> str:
        digest = digests[name_key(embed.name)]
        url = picture_url(viewer.campaign, digest, base=PICTURE_BASE)
        return format_html('<img src="{}" alt="{}"{}>', url, embed.alt, " hidden" if digest == first else "")

    renderer = NoteRenderer(
        viewer,
        address=lambda target: "",
        embedder=lambda seat, note, embeds: {each: image(each) for each in embeds if name_key(each.name) in digests},
    )
    return {"title": note.title, "html": renderer.html(note), "picture": first}


def contents(viewer: Seat) -> dict[str, Any]:
    campaign, table = viewer.campaign, panels.table(viewer)
    roll, news = _latest(viewer)
    last = None if roll else last_session(campaign)
    return {
        "picture_base": PICTURE_BASE,
        "seat": viewer,
        "campaign": campaign,
        "game": campaign.game,
        "party": table["party_side"],
        "fight": table["fight"],
        "up_next": _up_next(table["fight"]),
        "shown": _on_show(viewer),
        "roll": roll,
        "news": news,
        "recap": Recap(viewer, last) if last else None,
    }
