"""Tags that every template has."""

import json
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from django import template
from django.conf import settings
from django.template import Context
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from campaign.feed.cards import latest_key
from campaign.games import Game
from campaign.live.page_version import page_version
from campaign.menus import Link
from campaign.models import GameSession, Keyed
from campaign.models.base import new_key
from campaign.seats.services import waiting_claims
from campaign.shortcuts import is_htmx
from campaign.slots import render_slot
from campaign.stylesheets import STYLESHEETS

# Every module is named in the page, so that the browser need not fetch one to learn of the next.
# upload.js is left to the one page that uses it.
SCRIPTS = sorted(f"js/{path.name}" for path in settings.ASSETS_DIR.glob("static/js/*.js") if path.stem != "upload")

register = template.Library()
register.filter(waiting_claims)
register.filter(page_version)
register.filter(latest_key)
register.simple_tag(render_slot, takes_context=True, name="slot")


@register.simple_tag(takes_context=True)
def here(context: Context, name: str, *args: Any) -> str:
    """`url` for an address inside the present campaign. A row stands for its key."""
    keys = [arg.key if isinstance(arg, Keyed) else arg for arg in args]
    return _address(name, context["campaign"].key, *keys)


@register.simple_tag(takes_context=True)
def link_address(context: Context, link: Link) -> str:
    return here(context, link.url_name, *link.args)


@register.simple_tag(takes_context=True)
def session_address(context: Context, session: GameSession) -> str:
    """A game session's page. Spelled out, like a campaign's, because a higher layer serves it."""
    return f"{context['campaign'].get_absolute_url()}sessions/{session.key}/"


@lru_cache(maxsize=4096)
def _address(name: str, *args: Any) -> str:
    return reverse(name, args=args)


@register.simple_tag(takes_context=True)
def tab(context: Context, label: str, symbol: str, name: str, *args: Any) -> SafeString:
    address = here(context, name, *args)
    current = mark_safe(' aria-current="page"' if context["request"].path == address else "")
    return format_html('<a href="{}"{}>{}{}</a>', address, current, icon(symbol) if symbol else "", label)


@register.simple_tag
def stylesheets(game: Game | None) -> SafeString:
    shared = sorted(STYLESHEETS, key=STYLESHEETS.__getitem__)
    return _tags('<link rel="stylesheet" href="{}">', *shared, *([game.stylesheet] if game else []))


@register.simple_tag
def scripts(game: Game | None) -> SafeString:
    return _tags('<script type="module" src="{}"></script>', *SCRIPTS, *([game.script] if game else []))


@cache
def _tags(markup: str, *paths: str) -> SafeString:
    return format_html_join("", markup, ((static(path),) for path in paths))


@register.simple_tag(takes_context=True)
def form_tokens(context: Context) -> SafeString:
    """What a form posted without htmx needs: the CSRF token, and a tap so that it counts once."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}"><input type="hidden" name="tap" value="{}">',
        context["csrf_token"],
        new_key(),
    )


@register.simple_tag
def error_messages(errors: Iterable[str]) -> SafeString:
    return format_html_join("", '<p class="error" role="alert">{}</p>', ((error,) for error in errors))


@register.simple_tag(takes_context=True)
def heading(context: Context, title: object) -> SafeString:
    """For a template that extends `layout`, and so is either a dialog or a page."""
    return format_html('<h2 id="dialog-title">{}</h2>' if is_htmx(context["request"]) else "<h1>{}</h1>", title)


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    """One of the symbols in `icons.html`."""
    return format_html('<svg class="icon" aria-hidden="true"><use href="#i-{}"/></svg>', name)


@register.simple_tag
def qr_code(url: str) -> SafeString:
    import segno  # noqa: PLC0415

    code = segno.make(url, error="m")
    return mark_safe(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title="QR code"))


def whole_percent(chance: float) -> int:
    """To the nearest, with halves going up. Only the impossible is 0, and only the certain is 100."""
    nearest = int(round(chance * 100, 6) + 0.5)
    return min(99, max(1, nearest)) if 0 < chance < 1 else nearest


@register.filter
def percent(chance: float | None) -> str:
    return "" if chance is None else f"{whole_percent(chance)}%"


@register.filter
def as_json(value: Any) -> str:
    """Compact, for an attribute."""
    return json.dumps(value, separators=(",", ":"))


@register.filter
def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


@register.filter
def pluck(rows: Iterable[Any], attribute: str) -> list[Any]:
    return [getattr(row, attribute) for row in rows]


@register.filter
def with_article(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"
