"""No note may cost much more to show than an ordinary one of its length."""

import cProfile
import tracemalloc
from functools import cache
from html import unescape

import pytest

from campaign.notes import services
from campaign.notes.markdown import as_html, as_html_or_plain
from campaign.notes.models import MAX_NOTE, Note
from tests.support.forms import form_on


def filled(unit, before="", after=""):
    return (before + unit * ((MAX_NOTE - len(before + after)) // len(unit)) + after).strip()


ORDINARY = filled(
    "## The dock\n\nThe **duke** met us at the gate, and said *little* of it. We followed him past the cranes to "
    "the [old pier](https://example.org/map), where a boat waited in the dark.\n\n- A coil of rope\n- Two torches\n\n"
)
DENSE = {
    "list": filled("- a rope\n"),
    "table": filled("| Bot | 3 | 12 | 1d6 | 2 | 0 |\n", "|a|b|c|d|e|f|\n|-|-|-|-|-|-|\n"),
    "empty grid": "|a" * 8 + "|\n" + "|-" * 8 + "|\n" + ("| " * 8 + "|\n") * 30,
    "links": filled("- [Map](https://example.org/some/long/path/to/a/map.png)\n"),
    "no spaces": filled("公爵在门口迎接我们，[地图](https://example.org/a)什么也没说。" * 10 + "\n\n"),
    "outline": "".join(f"{'  ' * depth}- level\n" for depth in range(9)),
    "aligned table": filled("| Bot | 3 | 12 | 1d6 | 2 | 0 |\n", "|a|b|c|d|e|f|\n" + "|:-:" * 6 + "|\n"),
    "marks": filled("==a== "),
    "tasks": filled("- [ ] Ask the duke about it\n"),
    "bare addresses": filled("See https://example.org/a_map and more.\n"),
    "one long address": filled(".)", "https://example.org/"),
    "wiki links": filled("[[Voss|the captain]] met [[Mira]]. "),
    "remarks": filled("The duke %% lies %% smiles. "),
    "surplus cells": filled("|a long cell", "|a|\n|-|\n"),
    "fenced": filled("[", "```\n", "\n```"),
    "foreign hosts": filled(
        f"<http://{''.join(map(chr, range(0x4E00, 0x4E3F)))}> and so on, at some length. " + "x" * 99
    ),
}
COSTLY = {
    "padded table": filled("|a" * 256 + "\n" + "|-" * 256 + "\n" + "a\n" * 256 + "\n"),
    "one padded table": "|a" * 256 + "\n" + "|-" * 256 + "\n" + "a\n" * 255 + "a",
    "long reference": f"[a]: http://example.org/{'x' * 5000}\n\n" + "[a] " * 2999 + "[a]",
    "less used reference": f"[a]: http://example.org/{'x' * 15000}\n\n" + "[a] " * 999 + "[a]",
    "reference title": f'[a]: /x "{"&" * 100}"\n\n' + "[a] and some words " * 999 + "[a]",
    "deep emphasis": "*" * 9999 + "a" + "*" * 9999,
    "deep quotation": ">" * 30 + " lost otherwise",
    "deep list": "- " * 30 + "lost otherwise",
    "brackets": filled("["),
    "unclosed addresses": filled("[a]("),
    "one address for many links": filled("x", "[a](" * 31),
    "lazy quotation": filled("a\n", ">" * 18 + "a\n"),
    "restarted quotation": filled("> # a\nb\n"),
    "empty items": filled("-\n"),
    "tiny links": filled("[](/)"),
    "tiny bare addresses": filled("www.a "),
    "empty tasks": filled("- [ ]\n"),
    "empty callouts": filled(">[!a]\n\n"),
    "empty properties": filled("a:\n", "---\n", "---"),
}


@cache
def cost(text):
    """Function calls, which stand for time, then peak memory and the size of the page."""
    as_html("Imports the parser.")
    # One after the other, as tracing the memory of a profiler takes far longer than both.
    with cProfile.Profile() as profile:
        html = as_html_or_plain(text, with_remarks=True)
    calls = sum(each.callcount for each in profile.getstats())
    tracemalloc.start()
    try:
        as_html_or_plain(text, with_remarks=True)
        return calls, tracemalloc.get_traced_memory()[1], len(html.encode())
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("name", DENSE | COSTLY)
def test_no_text_costs_ten_times_an_ordinary_one(name):
    text = (DENSE | COSTLY)[name]
    assert max(spent / usual for spent, usual in zip(cost(text), cost(ORDINARY), strict=True)) < 10


@pytest.mark.parametrize("name", DENSE)
def test_dense_but_honest_notes_are_rendered(name):
    assert as_html_or_plain(DENSE[name]) == as_html(DENSE[name])


@pytest.mark.parametrize("name", COSTLY)
@pytest.mark.sqlite
def test_a_costly_text_is_refused_and_kept_in_the_form(table, name):
    refused = table.post(table.ana, "new_note", title="Clue", text=COSTLY[name])
    assert refused.status_code == 422 and "too slow to show" in refused.text
    assert form_on(refused.text)["text"] == COSTLY[name]
    assert not Note.objects.exists()


def test_a_stored_costly_text_is_shown_as_typed_and_cannot_be_saved_again(table):
    note, text = Note(), ">" * 30 + " <script>"
    services.create(table.ana, note, "Clue", text)
    page = table.read(table.ana, "note", note)
    assert "<script>" not in page and f"<pre>{text}</pre>" in unescape(page)
    assert table.post(table.ana, "edit_note", note, title="Clue", text=text, version=1).status_code == 422


@pytest.mark.parametrize("address", ["https://example.org/a?b=c%20d#e", "http://[::1]:8000/", "mailto:a@example.org"])
def test_addresses_stay_as_typed(address):
    assert f'href="{address}"' in as_html(f"[x]({address})")
