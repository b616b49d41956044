"""Keeps out what iOS 16.0 lacks, going by MDN's compatibility data.

What only polishes may stay: `text-wrap`, `content-visibility`, `scrollbar-color` and the like.
"""

import re

import pytest
from django.conf import settings

# The files, a pattern, something that it must catch, and the first iOS that has it.
TOO_NEW = [
    ("css", r"text-decoration: [^; ]+ ", "text-decoration: underline dotted;", "26.2"),
    ("css", r'(?<!";\n)  content: "[^"]*" /', '{\n  content: "" / "away";', "17.4"),
    ("css", r"(?m)^ *&|^ *[a-z-]+: [^\n]*;\n+ *[^\n]* \{$", "a {\n  &:hover {", "16.5"),
    ("css", r"\((width|height) *[<>]", "@media (width > 40rem)", "16.4"),
    ("css", r"color-mix\(|light-dark\(|\(from ", "color: light-dark(red, blue)", "16.2 to 18"),
    ("css", r"@(property|scope|starting-style)", "@starting-style {", "16.4 to 17.5"),
    ("css", r":(dir\(|user-(in)?valid|popover-open|open\b)", "p:dir(rtl)", "16.4 and later"),
    ("css", r"\dr?lh\b|field-sizing|anchor-name", "height: 2lh", "16.4 and later"),
    ("css", r"(?<!-webkit-)(user-select|backdrop-filter)", "user-select: none", "18 and later"),
    ("js", r"\(\?<[=!]", "/(?<=a)b/", "16.4"),
    ("js", r"userActivation\.|vibrate\(", "navigator.vibrate(120)", "16.4; never"),
    ("js", r"new FormData\(\w+, ", "new FormData(form, button)", "16.4"),
    ("js", r"\.(checkVisibility|showPopover|groupBy|withResolvers|fromAsync)\(", "a.checkVisibility()", "16.4 to 17.4"),
    ("js", r"AbortSignal\.any|URL\.(canParse|parse)|requestIdleCallback", "URL.canParse(a)", "17 and later"),
    ("html", r"\spopover(target)?[\s=>]|<search\b|<details[^>]* name=|importmap", "<p popover>", "16.4 to 17.2"),
]


@pytest.mark.parametrize(("kind", "pattern", "example", "since"), TOO_NEW, ids=[row[2] for row in TOO_NEW])
def test_no_file_uses(kind, pattern, example, since):
    files = list((settings.ASSETS_DIR / ("templates" if kind == "html" else "static")).rglob(f"*.{kind}"))
    assert files and re.search(pattern, example)
    assert [path.name for path in files if re.search(pattern, path.read_text("utf-8"))] == [], f"iOS: {since}"
