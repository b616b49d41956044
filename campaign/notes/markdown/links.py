"""Links, bare addresses and `[[Name|words]]`. What only looks like a link is shown as typed."""

import re

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from campaign.notes import web_addresses
from campaign.notes.markdown import pieces
from campaign.notes.markdown.allowance import CountedTokens
from campaign.notes.markdown.stand_ins import PIPE, REMARK_START

_DESTINATION = re.compile(r"https?://|mailto:|/|#", re.IGNORECASE)
_DEFINITION = re.compile(r"\[(?!\^)[^\[\]\n]+\]:[ \t]*<?(?:https?://|mailto:|/)", re.IGNORECASE)
_AFTER_SCHEME = re.compile(rf"(?:(?<=http)|(?<=https))://{web_addresses.TAIL}", re.IGNORECASE)


class Parser(MarkdownIt):
    def normalizeLink(self, url: str) -> str:
        return web_addresses.as_href(url.replace(PIPE, "|"))

    def normalizeLinkText(self, link: str) -> str:
        return link

    def validateLink(self, url: str) -> bool:
        """In "[2d6](fire)" there is no address."""
        return bool(_DESTINATION.match(url)) and self.normalizeLink(REMARK_START) not in url


def hide_pipes(text: str) -> str:
    """So that `[[Name|words]]` does not end a table's cell."""
    return pieces.WIKI_LINK.sub(lambda link: re.sub(r"(?<!\\)\|", PIPE, link[0]), text)


def _wiki_link(state: StateInline, looking_ahead: bool) -> bool:
    link = pieces.NAMED.match(state.src, state.pos, state.posMax)
    if not link or not (piece := pieces.named_piece(link)):
        return False
    if not looking_ahead:
        token = state.push("piece", "", 0)
        token.content, token.meta = piece.text, {"piece": piece}
    state.pos = link.end()
    return True


def _definition(state: StateBlock, start: int, end: int, looking_ahead: bool) -> bool:
    """It needs a real address, unlike "[Voss]: dead", and is shown as well as used."""
    if not _DEFINITION.match(state.src, state.bMarks[start] + state.tShift[start]):
        return False
    if not rules_block.reference(state, start, end, looking_ahead):
        return False
    if not looking_ahead:
        state.push("paragraph_open", "p", 1)
        # The backslash keeps its label from becoming a link.
        state.push("inline", "", 0).content = "\\" + state.getLines(start, state.line, state.blkIndent, False).strip()
        state.push("paragraph_close", "p", -1)
    return True


def _whole_address(state: StateInline, looking_ahead: bool) -> bool:
    """Keeps the `_` and `*` in an address from being read as emphasis."""
    if looking_ahead or not (found := _AFTER_SCHEME.match(state.src, state.pos, state.posMax)):
        return False
    rest = web_addresses.trimmed(web_addresses.trimmed(found[0]).removesuffix("=="))
    state.pending += rest
    state.pos += len(rest)
    return True


def _finish_links(state: StateCore) -> None:
    """Links bare addresses, and shows links' titles, as a phone has no tooltips."""
    for block in state.tokens:
        if not block.children:
            continue
        tokens = CountedTokens(state.env["allowance"])
        titles: list[str] = []
        for token in block.children:
            if token.type == "link_close" and tokens[-1].type == "link_open":
                # As in a picture with no description, which would leave nothing to see.
                tokens.append(Token("text", "", 0, content=str(tokens[-1].attrs["href"])))
            if token.type == "piece" and titles:
                token.type = "text"  # A link cannot hold another.
            if token.type == "text" and not titles:
                _link_addresses(token, tokens)
                continue
            tokens.extend([token])
            if token.type == "link_open":
                titles.append(str(token.attrs.pop("title", "")))
            elif token.type == "link_close" and (title := titles.pop()):
                tokens.append(Token("text", "", 0, content=f" ({title})"))
        block.children = tokens


def _link_addresses(text: Token, tokens: CountedTokens) -> None:
    for piece, href in web_addresses.split(text.content):
        if href:
            tokens.append(Token("link_open", "a", 1, attrs={"href": href}))
            tokens.append(Token("text", "", 0, content=piece))
            tokens.append(Token("link_close", "a", -1))
        else:
            tokens.extend(map(_token, pieces.split_dice(piece)))


def _token(part: str | pieces.Piece) -> Token:
    if isinstance(part, str):
        return Token("text", "", 0, content=part)
    return Token("piece", "", 0, content=part.text, meta={"piece": part})


def links_plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.at("reference", _definition)
    parser.inline.ruler.before("link", "wiki_link", _wiki_link)
    parser.inline.ruler.after("autolink", "whole_address", _whole_address)
    parser.core.ruler.push("finish_links", _finish_links)
    parser.add_render_rule("piece", lambda _, tokens, at, options, env: env["stand_in"](tokens[at].meta["piece"]))
