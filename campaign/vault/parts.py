"""A file too long for one note becomes several, each of which leads to the next."""

import re

from campaign.notes import remarks
from campaign.notes.markdown import pieces
from campaign.notes.models import MAX_NOTE, MAX_TITLE
from campaign.vault.files import Unreadable

_ROOM = MAX_NOTE - 2 * MAX_TITLE
_ONWARD = re.compile(r"\n\nContinued in \[\[[^\n]*\]\]\Z")


def _masked(text: str) -> str:
    """With no space in a remark, code or a link. The second half of a divided remark would be public."""
    parsed = remarks.parse(text)
    masked = list(parsed.joined("x" * len(remark.source) for remark in parsed.remarks))
    for span in [*remarks.code_ranges(text), *(range(*link.span()) for link in pieces.NAMED.finditer(text))]:
        masked[span.start : span.stop] = "x" * len(span)
    return "".join(masked)


def split(text: str) -> list[str]:
    """Before a heading if there is one near the limit, or else a paragraph, a line or a word."""
    if len(text) <= MAX_NOTE:
        return [text]
    masked, start, parts = _masked(text), 0, []
    while len(text) - start > _ROOM:
        late = [masked.rfind(gap, start + _ROOM // 2, start + _ROOM) for gap in ("\n#", "\n\n", "\n")]
        early = [masked.rfind(gap, start + 1, start + _ROOM) for gap in ("\n", " ", "。")]
        cut = next((at + 1 for at in late + early if at > 0), None)
        if cut is None:
            raise Unreadable(f"One remark, word or block of code has over {_ROOM:,} characters. Divide it.")
        parts.append(text[start:cut])
        start = cut
    return [part.strip("\n") for part in [*parts, text[start:]] if part.strip()]


def with_suffix(title: str, suffix: object) -> str:
    suffix = f" ({str(suffix)[-60:]})"
    return title[: MAX_TITLE - len(suffix)] + suffix


def linked(title: str, texts: list[str]) -> list[tuple[str, str]]:
    """Each part's title and text."""
    plain = re.sub(r"[\[\]|]", "", title)
    titles = [title, *(with_suffix(plain, f"part {number}") for number in range(2, len(texts) + 1))]
    endings = [f"\n\nContinued in [[{following}]]" for following in titles[1:]]
    return [(name, text + ending) for name, text, ending in zip(titles, texts, [*endings, ""], strict=True)]


def join(texts: list[str]) -> str:
    return "\n\n".join([*(_ONWARD.sub("", text) for text in texts[:-1]), texts[-1]])
