import re
from collections.abc import Callable
from typing import Any

import nh3
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import normalize_newlines

from campaign.notes import front_matter, remarks
from campaign.notes.markdown import pieces
from campaign.notes.markdown.allowance import MAX_DEPTH, WORK_PER_TOKEN, Allowance, allowance_plugin
from campaign.notes.markdown.blocks import blocks_plugin
from campaign.notes.markdown.inlines import inlines_plugin
from campaign.notes.markdown.links import Parser, hide_pipes, links_plugin
from campaign.notes.markdown.stand_ins import PIPE, REMARK_END, REMARK_START, remove_typed
from campaign.notes.markdown.tables import tables_plugin

_REMARK = re.compile(rf"{REMARK_START}(\d+){REMARK_END}")
_PIECE = re.compile(rf"{REMARK_START}p(\d+){REMARK_END}")
_CLEANER = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS | {"input"},
    attributes={
        "*": {"class"},
        "a": {"href"},
        "div": {"tabindex", "role", "aria-label"},
        "input": {"type", "checked", "disabled", "aria-label"},
        "li": {"value"},
        "ol": {"start"},
    },
    url_schemes={"http", "https", "mailto"},
)

# The parser silently drops what is nested beyond its own limit, so ours must come first.
_PARSER = Parser("commonmark", {"html": False, "breaks": True, "maxNesting": MAX_DEPTH + 2})
# No images: one from another host would tell that host who is reading.
_PARSER.enable(["table", "strikethrough"]).disable("image")
for plugin in blocks_plugin, tables_plugin, inlines_plugin, links_plugin, allowance_plugin:
    _PARSER.use(plugin)


def render(text: str, fill: pieces.Filler | None = None) -> SafeString:
    """Shows any remarks that `text` has."""
    allowed = Allowance(text)
    parsed = remarks.parse(remove_typed(normalize_newlines(text)))
    allowed.spend(len(parsed.remarks) * WORK_PER_TOKEN)
    source = parsed.joined(f"{REMARK_START}{number}{REMARK_END}" for number in range(len(parsed.remarks)))
    properties, body = front_matter.split(hide_pipes(source))
    found: list[pieces.Piece] = []

    def stand_in(piece: pieces.Piece) -> str:
        found.append(piece)
        return f"{REMARK_START}p{len(found) - 1}{REMARK_END}"

    env = {"allowance": allowed, "stand_in": stand_in}
    html = _properties(properties, env) + _PARSER.render(body, env)
    html = _REMARK.sub(lambda number: _remark(parsed.remarks[int(number[1])], stand_in), html.replace(PIPE, "|"))
    html = _CLEANER.clean(html)
    allowed.require_room(len(html))
    filled = fill(found) if fill else [escape(piece.text) for piece in found]
    return mark_safe(_PIECE.sub(lambda number: filled[int(number[1])], html))


def _remark(remark: remarks.Remark, stand_in: Callable[[pieces.Piece], str]) -> str:
    parts = (escape(part) if isinstance(part, str) else stand_in(part) for part in pieces.split(remark.words.strip()))
    return f'<span class="remark">{"".join(parts)}</span>'


def _properties(properties: list[tuple[str, list[str]]], env: dict[str, Any]) -> str:
    rows = []
    for name, values in properties:
        env["allowance"].spend(6 * WORK_PER_TOKEN)
        rows.append(f"<dt>{escape(name)}</dt><dd>{_PARSER.renderInline(', '.join(values), env)}</dd>")
    return f'<dl class="properties">{"".join(rows)}</dl>\n' if rows else ""
