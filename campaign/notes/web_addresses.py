"""Finds bare web and mail addresses, in notes and in chat, in one pass over the text.

Only what is plainly an address counts: "the.end" and "Voss.md" are words.
"""

import re
from collections.abc import Iterator
from urllib.parse import quote

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

# An address ends at a space, a bracket, a quotation mark, CJK punctuation, a change of direction or a noncharacter.
TAIL = r"[^\s<>\[\]`\"|“”«»\u200e\u200f\u202a-\u202e\u2066-\u2069\u3001-\u3011\uff01-\uff1f\ufdd0-\ufdef]*"
_ADDRESS = re.compile(
    rf"(?<![a-z0-9])(?:https?://|(?P<www>www\.))[^\W_]{TAIL}"
    r"|(?<![\w.+-])(?P<mail>[a-z0-9][a-z0-9_.+-]{0,63}@(?:[a-z0-9-]{1,63}\.){1,5}[a-z]{2,24})(?![\w-])",
    re.IGNORECASE,
)


def trimmed(address: str) -> str:
    """Without the punctuation of the sentence around it."""
    end, unopened = len(address), address.count(")") - address.count("(")
    while address[end - 1] in ".,:;!?'’…*_~" or (address[end - 1] == ")" and unopened > 0):
        end -= 1
        if address[end] == ")":
            unopened -= 1
    return address[:end]


def as_href(address: str) -> str:
    """Leaves foreign host names to the browser: Punycode takes time that grows with the square of their length."""
    return quote(address, safe="%/:?#[]@!$&'()*+,;=")


def split(text: str) -> Iterator[tuple[str, str]]:
    """The text in pieces, each with where it leads, if anywhere."""
    done = 0
    for found in _ADDRESS.finditer(text):
        address = trimmed(found[0])
        scheme = "mailto:" if found["mail"] else "https://" if found["www"] else ""
        yield text[done : found.start()], ""
        yield address, as_href(scheme + address)
        done = found.start() + len(address)
    yield text[done:], ""


def with_links(text: str) -> SafeString:
    link = '<a href="{}" rel="noopener noreferrer" target="_blank">{}</a>'
    return mark_safe("".join(format_html(link, href, piece) if href else escape(piece) for piece, href in split(text)))
