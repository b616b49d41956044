"""A note's Markdown as safe HTML, at a cost in proportion to its length.

A short text can ask for a great deal: a table pads its short rows, and a reference repeats its address at each use.
So the parser counts its work, and gives up past an allowance. Unlike a time, a count is the same on every server.
"""

import re
from urllib.parse import quote

import nh3
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

# The unit of work is one try of the inline rules. The weights are measured: prose uses a tenth of its allowance.
WORK_PER_CHARACTER = 2.5
WORK_PER_TOKEN = 2
WORK_PER_BLOCK_TRY = 2
ADDRESS_CHARACTERS_PER_WORK = 4
HTML_PER_CHARACTER = 6
# Even an empty note has a page around it, so every text is allowed as much as if it were this much longer.
HEAD_START = 1000
MAX_DEPTH = 20
_ADDRESS = re.compile(r"\]\((?=[ \t\n]*([^ \n]*))")


class TooIntricate(Exception):
    """The message says what to simplify."""


class _Allowance:
    def __init__(self, text: str) -> None:
        self.work: float = WORK_PER_CHARACTER * (len(text) + HEAD_START)

    def spend(self, work: float) -> None:
        self.work -= work
        if self.work < 0:
            raise TooIntricate("It has too many table cells, brackets or other marks for its length.")


class _CountedTokens(list[Token]):
    """One rule can make thousands of tokens, so they are paid for as they are made."""

    def __init__(self, allowance: _Allowance) -> None:
        self.allowance = allowance

    def append(self, token: Token) -> None:
        self.allowance.spend(WORK_PER_TOKEN)
        super().append(token)


def _count_blocks(state: StateCore) -> None:
    state.tokens = _CountedTokens(state.env["allowance"])


def _count_inlines(state: StateCore) -> None:
    allowance = state.env["allowance"]
    for token in state.tokens:
        if token.type == "inline":
            token.children = _CountedTokens(allowance)
            # What may be an address is read afresh for each link that might lead to it.
            for address in _ADDRESS.finditer(token.content):
                allowance.spend(len(address[1]) / ADDRESS_CHARACTERS_PER_WORK)


def _count_block_try(state: StateBlock, start: int, end: int, looking_ahead: bool) -> bool:
    state.env["allowance"].spend(WORK_PER_BLOCK_TRY)
    return False


def _count_inline_try(state: StateInline, looking_ahead: bool) -> bool:
    # Each bracket that is still open goes over this place again.
    state.env["allowance"].spend(1 + state.level)
    return False


class _Parser(MarkdownIt):
    """Leaves foreign host names to the browser: Punycode takes time that grows with the square of their length."""

    def normalizeLink(self, url: str) -> str:
        return quote(url, safe="%/:?#[]@!$&'()*+,;=")

    def normalizeLinkText(self, link: str) -> str:
        return link


# The parser silently drops what is nested beyond its own limit, so ours must come first.
_PARSER = _Parser("commonmark", {"html": False, "breaks": True, "maxNesting": MAX_DEPTH + 2})
# No images: one from another host would tell that host who is reading.
_PARSER.enable(["table", "strikethrough"]).disable("image")
_PARSER.core.ruler.before("block", "count_blocks", _count_blocks)
_PARSER.core.ruler.before("inline", "count_inlines", _count_inlines)
_PARSER.block.ruler.before(
    "table", "count", _count_block_try, {"alt": ["paragraph", "reference", "blockquote", "list"]}
)
_PARSER.inline.ruler.before("text", "count", _count_inline_try)


def as_html(text: str) -> SafeString:
    """Raises `TooIntricate`."""
    tokens = _PARSER.parse(text, {"allowance": _Allowance(text)})
    depth = attributes = 0
    for token in (each for block in tokens for each in (block, *(block.children or ()))):
        if token.tag == "h1":
            token.tag = "h2"  # The page has its own h1.
        attributes += sum(len(str(value)) for value in token.attrs.values())
        depth += token.nesting
        if depth > MAX_DEPTH:
            raise TooIntricate("Its lists, quotations or emphasis are nested too deeply.")
    _require_room(text, attributes)
    html = _PARSER.renderer.render(tokens, _PARSER.options, {})
    html = nh3.clean(html, url_schemes={"http", "https", "mailto"})
    _require_room(text, len(html))
    return mark_safe(html)


def _require_room(text: str, html_length: int) -> None:
    if html_length > HTML_PER_CHARACTER * (len(text) + HEAD_START):
        raise TooIntricate("It repeats a long link, or has too many links or table cells for its length.")


def as_html_or_plain(text: str) -> SafeString:
    """For a stored text, which may have come from an import or an earlier version."""
    try:
        return as_html(text)
    except TooIntricate as reason:
        return format_html('<p class="muted">Shown as plain text. {}</p><pre>{}</pre>', reason, text)
