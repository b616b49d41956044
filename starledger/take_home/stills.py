"""Turns the HTML of a live page into HTML that needs no server: what it says stays, and what it does goes."""

import re
from collections.abc import Mapping
from html import escape
from html.parser import HTMLParser

from starledger.take_home.pictures import Album

VOID = {"br", "col", "hr", "img", "input", "link", "meta", "wbr"}
CONTROLS = {"dialog", "form", "input", "link", "meta", "nav", "script", "select", "template", "textarea"}
# Controls, decoration that every roll would repeat, and what makes sense only on the page that it comes from.
LEFT_OUT = {"actions", "button", "icon", "on-paper", "on-screen", "onlookers", "onward", "room", "strip"}
# Buttons that also show a value.
READINGS = {"chip", "number"}
LIVE_ATTRIBUTES = ("hx-", "data-", "id", "aria-labelledby", "aria-describedby", "tabindex")
OUTWARD = ("https://", "http://", "mailto:")


class Still(HTMLParser):
    """`anchors` maps the addresses of pages to their places in the file. Headings move down by `depth`."""

    def __init__(self, anchors: Mapping[str, str], album: Album, depth: int) -> None:
        super().__init__()
        self.anchors, self.album, self.depth = anchors, album, depth
        self.parts: list[str] = []
        # Each open element's tag, and the tag that it is written as. None if it is left out.
        self.open: list[tuple[str, str | None]] = []

    def of(self, html: str) -> str:
        self.feed(html)
        self.close()
        return "".join(self.parts)

    @property
    def _is_leaving_out(self) -> bool:
        return bool(self.open) and self.open[-1][1] is None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        written = None if self._is_leaving_out else self._write(tag, given)
        if tag not in VOID:
            self.open.append((tag, written))

    def _write(self, tag: str, given: dict[str, str]) -> str | None:
        classes = set(given.get("class", "").split())
        if tag == "input" and given.get("type") == "checkbox":
            self.parts.append("☑" if "checked" in given else "☐")
        if tag in CONTROLS or classes & LEFT_OUT or (tag == "button" and not classes & READINGS):
            return None
        if tag == "img":
            self.parts.append(self.album.draw(given))
            return None
        kept = {name: value for name, value in given.items() if not name.startswith(LIVE_ATTRIBUTES)}
        address = kept.get("href", "")
        if tag == "a" and address in self.anchors:
            kept["href"] = self.anchors[address]
        elif tag == "button" or (tag == "a" and not address.startswith(OUTWARD)):
            tag, kept = "span", {"class": given["class"]} if classes else {}
        elif re.fullmatch(r"h\d", tag):
            # The tag stays, because the style sheets go by it.
            kept["aria-level"] = str(min(int(tag[1]) + self.depth, 6))
        attributes = "".join(f' {name}="{escape(value)}"' for name, value in kept.items())
        self.parts.append(f"<{tag}{attributes}>")
        return tag

    def handle_endtag(self, tag: str) -> None:
        if self.open and self.open[-1][0] == tag and (written := self.open.pop()[1]):
            self.parts.append(f"</{written}>")

    def handle_data(self, data: str) -> None:
        if self._is_leaving_out:
            return
        if all(tag != "pre" for tag, _ in self.open):
            data = " " if data.isspace() else re.sub(r"\n +", "\n", data)
            if data == " " and self.parts[-1:] == [" "]:
                return
        self.parts.append(escape(data, quote=False))
