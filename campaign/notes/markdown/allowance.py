"""Keeps the cost of showing a note in proportion to its length.

A short text can ask for a great deal: a table pads its short rows, and a reference repeats its address at each use.
So the parser counts its work, and gives up past an allowance. Unlike a time, a count is the same on every server.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from campaign.notes.markdown.exceptions import TooIntricate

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


class Allowance:
    def __init__(self, text: str) -> None:
        self.work: float = WORK_PER_CHARACTER * (len(text) + HEAD_START)
        self.room = HTML_PER_CHARACTER * (len(text) + HEAD_START)

    def spend(self, work: float) -> None:
        self.work -= work
        if self.work < 0:
            raise TooIntricate("It has too many table cells, brackets or other marks for its length.")

    def require_room(self, html_length: int) -> None:
        if html_length > self.room:
            raise TooIntricate("It repeats a long link, or has too many links or table cells for its length.")


class CountedTokens(list[Token]):
    """One rule can make thousands of tokens, so they are paid for as they are made."""

    def __init__(self, allowance: Allowance) -> None:
        self.allowance = allowance

    def append(self, token: Token) -> None:
        self.allowance.spend(WORK_PER_TOKEN)
        super().append(token)


def _count_blocks(state: StateCore) -> None:
    state.tokens = CountedTokens(state.env["allowance"])


def _count_inlines(state: StateCore) -> None:
    allowance = state.env["allowance"]
    for token in state.tokens:
        if token.type == "inline":
            token.children = CountedTokens(allowance)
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


def _check_size(state: StateCore) -> None:
    depth = attributes = 0
    for token in (each for block in state.tokens for each in (block, *(block.children or ()))):
        attributes += sum(len(str(value)) for value in token.attrs.values())
        depth += token.nesting
        if depth > MAX_DEPTH:
            raise TooIntricate("Its lists, quotations or emphasis are nested too deeply.")
    state.env["allowance"].require_room(attributes)


def allowance_plugin(parser: MarkdownIt) -> None:
    """Use it last, so that its rules come before all others. A parse needs an `Allowance` in its `env`."""
    parser.core.ruler.before("block", "count_blocks", _count_blocks)
    parser.core.ruler.before("inline", "count_inlines", _count_inlines)
    parser.core.ruler.after("inline", "check_size", _check_size)
    parser.block.ruler.before(
        "table", "count", _count_block_try, {"alt": ["paragraph", "reference", "blockquote", "list"]}
    )
    parser.inline.ruler.before("text", "count", _count_inline_try)
