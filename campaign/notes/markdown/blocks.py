"""Headings, lists, tasks, callouts and fences."""

import re

from django.utils.html import escape
from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from campaign.notes.markdown.allowance import CountedTokens

_TASK = re.compile(r"\[([ xX])\](?:\s+|$)")
_CALLOUT = re.compile(r"\[!([\w-]{1,30})\][+-]?[ \t]*(.*)\n?")
_COMPARISON = re.compile(r">(?:\d|= ?\d)")
_WARNINGS = {"attention", "bug", "caution", "danger", "error", "fail", "failure", "warning"}


def _html(content: str) -> Token:
    return Token("html_block", "", 0, content=content)


def _first_words(tokens: list[Token], place: int) -> Token | None:
    """The text of the paragraph with which the container at `place` starts."""
    return tokens[place + 2] if tokens[place + 1].type == "paragraph_open" else None


def _list_item(item: Token, words: Token | None) -> list[Token]:
    added = []
    if item.info:
        item.attrSet("value", int(item.info))
        # A browser would count 00 as 0, and end every number with a full stop.
        if item.info + item.markup != f"{int(item.info)}.":
            added.append(_html(f'<span class="numeral">{item.info}{item.markup}</span> '))
    elif item.markup == "+":
        # As in "+ 2 to hit".
        item.attrSet("class", "plus")
    if words and (task := _TASK.match(words.content)):
        words.content = words.content[task.end() :]
        state = 'aria-label="To do"' if task[1] == " " else 'aria-label="Done" checked'
        added.append(_html(f'<input type="checkbox" disabled {state}>'))
    return added


def _callout(quotation: Token, words: Token | None) -> list[Token]:
    if not words or not (callout := _CALLOUT.match(words.content)):
        return []
    kind, title = callout.groups()
    quotation.attrSet("class", "callout alarming" if kind.lower() in _WARNINGS else "callout")
    words.content = words.content[callout.end() :]
    heading = Token("inline", "", 0, content=title, children=[])
    return [_html(f'<p class="callout-title"><small>{kind}</small> '), heading, _html("</p>")]


def _quotation(state: StateBlock, start: int, end: int, looking_ahead: bool) -> bool:
    """In ">=15: it opens" the sign is no quotation mark."""
    if _COMPARISON.match(state.src, state.bMarks[start] + state.tShift[start]):
        return False
    return rules_block.blockquote(state, start, end, looking_ahead)


def _adjust(state: StateCore) -> None:
    tokens = CountedTokens(state.env["allowance"])
    for place, token in enumerate(state.tokens):
        added = []
        if token.tag == "h1":
            token.tag = "h2"  # The page has its own h1.
        elif token.type == "list_item_open":
            added = _list_item(token, _first_words(state.tokens, place))
        elif token.type == "blockquote_open":
            added = _callout(token, _first_words(state.tokens, place))
        elif token.type == "fence" and token.info.strip():
            tokens.append(_html(f"<p><small>{escape(token.info.strip())}</small></p>"))
            token.info = ""
        # This one is paid for already.
        tokens.extend([token])
        for each in added:
            tokens.append(each)
    state.tokens = tokens


def blocks_plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.at("blockquote", _quotation, {"alt": ["paragraph", "reference", "blockquote", "list"]})
    parser.core.ruler.after("block", "adjust_blocks", _adjust)
