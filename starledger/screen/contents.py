"""What a table screen shows. All of it is read as `everyone`, by the rules that a player's pages use."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from campaign.feed.cards import Card, cards, feed_entries
from campaign.notes.markdown import as_html_or_plain
from campaign.notes.permissions import text_for
from campaign.pictures.embeds import attachments_for
from campaign.pictures.showing import on_show
from campaign.seats.models import Seat
from characters.table import panels
from starledger.recap.recaps import Recap
from starledger.recap.templatetags.recap import last_session

# Between sessions, play gives way to the campaign's title after this long.
LINGERS = timedelta(minutes=30)
# How many entries back a roll can be and still hold its place.
LOOKS_BACK = 200
MOST_NEWS = 3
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
    news = [each.id for each in present if each.id != roll and each.kind != "seats"][:MOST_NEWS]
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
    note = showing.note
    picture = next((each.picture for each in attachments_for(None, note)), "")
    return {"title": note.title, "html": as_html_or_plain(text_for(viewer, note)), "picture": picture}


def contents(viewer: Seat) -> dict[str, Any]:
    campaign, table = viewer.campaign, panels.table(viewer)
    roll, news = _latest(viewer)
    last = None if roll else last_session(campaign)
    return {
        "seat": viewer,
        "campaign": campaign,
        "game": campaign.game,
        "party": table["party"],
        "fight": table["fight"],
        "up_next": _up_next(table["fight"]),
        "shown": _on_show(viewer),
        "roll": roll,
        "news": news,
        "recap": Recap(viewer, last) if last else None,
    }
