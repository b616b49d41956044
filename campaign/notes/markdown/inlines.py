"""Multiplication signs, `==marks==` and `<br>`."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.rules_inline.state_inline import Delimiter

# Chinese and Japanese have no spaces, so there emphasis does begin between two letters.
_LETTER = r"[^\W_\u2e80-\ud7ff]"
_SIGN = re.compile(
    rf"(?:(?<={_LETTER})|(?<=[)\]%]))(?:\*|==)(?={_LETTER}|[(\[]|[-+−.]\d)"  # 2*1d6, STR*2, a==b
    r"|(?<=[\d)])\*\*(?=[\d(])"  # 2**3
)
_BREAK = re.compile(r"<br ?/?>\n?", re.IGNORECASE)


def _sign(state: StateInline, looking_ahead: bool) -> bool:
    if not (sign := _SIGN.match(state.src, state.pos, state.posMax)):
        return False
    if not looking_ahead:
        state.pending += sign[0]
    state.pos = sign.end()
    return True


def _line_break(state: StateInline, looking_ahead: bool) -> bool:
    if not (tag := _BREAK.match(state.src, state.pos, state.posMax)):
        return False
    if not looking_ahead:
        state.push("hardbreak", "br", 0)
    state.pos = tag.end()
    return True


def _mark(state: StateInline, looking_ahead: bool) -> bool:
    if looking_ahead or not state.src.startswith("==", state.pos, state.posMax):
        return False
    run = state.scanDelims(state.pos, True)
    state.push("text", "", 0).content = state.src[state.pos : state.pos + run.length]
    # Longer runs are rulers, and "==>" is an arrow.
    if run.length == 2:
        opens = run.can_open and not state.src.startswith("==>", state.pos)
        state.delimiters.append(Delimiter(ord("="), 0, len(state.tokens) - 1, -1, opens, run.can_close))
    state.pos += run.length
    return True


def _pair_marks(state: StateInline) -> None:
    for delimiters in state.delimiters, *(meta["delimiters"] for meta in state.tokens_meta if meta):
        for opener in delimiters:
            if opener.marker == ord("=") and opener.end >= 0:
                start, end = state.tokens[opener.token], state.tokens[delimiters[opener.end].token]
                start.type, start.tag, start.nesting, start.content = "mark_open", "mark", 1, ""
                end.type, end.tag, end.nesting, end.content = "mark_close", "mark", -1, ""


def inlines_plugin(parser: MarkdownIt) -> None:
    parser.inline.ruler.before("emphasis", "sign", _sign)
    parser.inline.ruler.after("emphasis", "mark", _mark)
    parser.inline.ruler.after("autolink", "line_break", _line_break)
    parser.inline.ruler2.after("emphasis", "mark", _pair_marks)
