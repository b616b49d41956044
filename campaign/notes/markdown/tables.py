"""Tables that keep every cell, and fit a phone."""

import re

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

# A cell up to this long, such as 13-20, stays on one line.
SHORT_CELL = 14
_DIVIDER = re.compile(r"(?<!\\)\|")


def _table(state: StateBlock, start: int, end: int, looking_ahead: bool) -> bool:
    first = len(state.tokens)
    if not rules_block.table(state, start, end, looking_ahead):
        return False
    cells: list[tuple[Token, Token]] = []
    for place in range(first, len(state.tokens)):
        token = state.tokens[place]
        if token.type in ("th_open", "td_open"):
            cells.append((token, state.tokens[place + 1]))
        elif token.type == "tr_close":
            _keep_surplus(state, cells[-1][1], len(cells))
            for cell, words in cells:
                _style(state, cell, words)
            cells = []
    return True


def _keep_surplus(state: StateBlock, last: Token, columns: int) -> None:
    """Markdown drops the cells that a row has beyond its header's. They join the last one."""
    assert last.map
    line = last.map[0]
    row = state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].strip().removeprefix("|")
    last.content = " | ".join([last.content, *filter(None, map(str.strip, _DIVIDER.split(row)[columns:]))])


def _style(state: StateBlock, cell: Token, words: Token) -> None:
    # The Content-Security-Policy allows no style attribute.
    alignment = str(cell.attrs.pop("style", "")).removeprefix("text-align:")
    if alignment in ("center", "right"):
        cell.attrSet("class", f"to-{alignment}")
        # The number of cells is bounded already, and aligning them is no reason to refuse a table.
        state.env["allowance"].room += len(f' class="to-{alignment}"')
    if len(words.content) > SHORT_CELL:
        cell.attrJoin("class", "wraps")


def tables_plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})
    frame = '<div class="scrolls" tabindex="0" role="group" aria-label="Table">'
    parser.add_render_rule("table_open", lambda *_: f"{frame}<table>\n")
    parser.add_render_rule("table_close", lambda *_: "</table></div>\n")
