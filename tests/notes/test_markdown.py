"""Nothing that was typed vanishes or changes."""

import random
import re
from html import unescape
from itertools import count

import pytest
from django.template.loader import render_to_string

from campaign.feed.models import Entry
from campaign.notes.markdown import as_html

# W is a word and N a number, each different from every other.
INLINES = [
    *("W", "N*N", "W*N or W*N", "(N)*(N)", "N**N", "**W**", "*W*", "_W_", "~~W~~", "==W==", "W==W", "`W|W`", "[[W]]"),
    *("[W]", "[W](W)", "[W][W]", "[^W]", '[W](/ "W")', "![W](W.png)", "<W>", "<W:W>", "W<br>W", "W | W", "%% W %%"),
    *("https://W.org/_W_/N", "www.W.org", "W@W.org", "<!-- W -->", "*", "`", "[", "]", "=="),
]
LINES = [
    *("I", "I I", "", "", "# I", "- I", "  - I", "+ I", "N. I", "N) I", "0N. I", "- [ ] I", "> I", "> [!W] I", "    I"),
    *("[W]: W", "[^W]: W", '[W]: W "W"', "[W]:", "[W]: https://W.org 'W'", "```W W", "```", "---", "===", "W: I"),
    *("| I | I |\n|-|-:|", "| I | I | I | I |", "I | I", "---\nW: [W, W]\nW:\n  - W\n---"),
]


def shown(text):
    html = re.sub(r'<li value="(\d+)">(?!\s*<span class="numeral")', r" \1 ", as_html(text, with_remarks=True))
    return unescape(re.sub(r"<[^>]*>", "", html))


def typed_note(rng):
    numbers = count(1000)
    shape = re.sub("I", lambda _: rng.choice(INLINES), "\n".join(rng.choices(LINES, k=8)))
    return re.sub("[WN]", lambda kind: f"w{next(numbers)}" if kind[0] == "W" else str(next(numbers)), shape)


def test_every_word_and_number_is_still_shown_in_order():
    rng = random.Random(1)
    for _ in range(400):
        text = typed_note(rng)
        page = shown(text)
        assert re.findall(r"1\d{3}", page) == re.findall(r"1\d{3}", text), text
        assert all(product in page for product in re.findall(r"\d+\)?\*+\(?\d+", text)), text


@pytest.mark.parametrize(
    "text",
    [
        "Hit for 2*1d6 or 3*1d4",
        "[Voss]: dead",
        "A[^1]\n[^1]: Lie",
        "[2d6](fire)",
        "a ==> b <== c",
        "Voss.md",
        ">=15: it opens\n>5: it creaks",
        "x\ufffd",
    ],
)
def test_shown_as_typed(text):
    assert shown(text).strip() == text


def test_a_picture_with_no_description_shows_its_address():
    assert "https://example.org/map.png" in shown("![](https://example.org/map.png)")


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("3. a\n7. b", '<li value="7">b'),
        ("00. a", '<span class="numeral">00.</span>'),
        ("|a|b|\n|-|-:|\n|[[Voss|the captain]] waits|2|", 'the captain waits</td>\n<td class="to-right">2'),
        ("|a|\n|-|\n|[[Voss\\|<b>]]|", "<td>&lt;b&gt;</td>"),
        ("- [x] Rope", 'aria-label="Done" checked="">Rope'),
        ("> [!warning] The *pit*\n> Deep", "<small>warning</small> The <em>pit</em></p>"),
        ("==a **b**==", "<mark>a <strong>b</strong></mark>"),
        ("这是*重要*的", "<em>重要</em>"),
        ("a<br>b", "a<br>"),
        ("---\ntags: [npc, dock]\n---\nText", "<dt>tags</dt><dd>npc, dock</dd>"),
        ("---\nOnly prose\n\n---", "<p>Only prose</p>"),
        ("(see **https://example.org/_a_/b_(c)**).", 'href="https://example.org/_a_/b_(c)"'),
        ("[Map][1]\n\n[1]: https://example.org", 'noreferrer">Map</a>'),
        ("a %% <b> %%", '<span class="remark">&lt;b&gt;</span>'),
    ],
)
def test_markup(text, html):
    assert html in as_html(text, with_remarks=True)


def test_chat_links_addresses_and_nothing_else():
    card = render_to_string("chat/message.html", {"entry": Entry(text="<b>*a*</b> www.example.org/?a=1&b=2.")})
    assert '&lt;b&gt;*a*&lt;/b&gt; <a href="https://www.example.org/?a=1&amp;b=2"' in card and "</a>.</p>" in card
