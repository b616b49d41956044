"""Only a note's author and the game masters receive its remarks."""

import random
import re

import pytest

from campaign.notes import services
from campaign.notes.markdown import as_html, as_html_or_plain
from campaign.notes.merging import with_remarks_of
from campaign.notes.models import MAX_NOTE, Note
from campaign.notes.remarks import parse, without_remarks
from tests.support.cast import now
from tests.support.forms import form_on
from tests.transfer.support import exported, imported, sheet_exported

TEXT = "Voss is kind. %% SECRET traitor %%\n\n<!-- SECRET\n\nvault -->\n\nMira sells maps."
PUBLIC = "Voss is kind.\n\nMira sells maps."


@pytest.mark.parametrize(
    ("text", "public"),
    [
        (TEXT, PUBLIC),
        (TEXT.replace("\n", "\r\n"), PUBLIC.replace("\n", "\r\n")),
        ("a %% SECRET %% b", "a b"),
        ("a %%%% SECRET %%%% b", "a b"),
        ("a %%%%%%%% SECRET %% SECRET %%%%%%%% b", "a b"),
        ("a %%SECRET%%%%SECRET%% b", "a b"),
        ("a %% SECRET\n\nnever closed", "a"),
        ("a <!-- SECRET %% b", "a"),
        ("a <!— SECRET —> b <!– SECRET –>", "a b"),
        ("a <!-- b —> SECRET --> c", "a c"),
        ("%%\n```\nSECRET\n```\n%%\na", "a"),
        ("```\nnever closed %% SECRET %%", "```\nnever closed"),
        ("> ```\n> a\n\n%% SECRET %%\n\n> ```", "> ```\n> a\n\n> ```"),
        ("a\n ```\na\n```\n%% SECRET %%\n```\nb\n```", "a\n ```\na\n```\n```\nb\n```"),
        ("don`t %% he`s SECRET %%", "don`t"),
        ("[a](http://example.org/%%SECRET%%)", "[a](http://example.org/)"),
        ("---\nrole: cook %% SECRET %%\n---", "---\nrole: cook\n---"),
    ],
)
def test_a_remark_leaves_no_trace_for_others(text, public):
    assert without_remarks(text) == public and as_html(text) == as_html(public)
    assert "SECRET" in as_html(text, with_remarks=True)
    assert parse(text).joined() == text


@pytest.mark.parametrize("text", ["`%% a %%`", "```\n%% a\n```", "- ~~~\n  <!-- a -->\n  ~~~", r"100\%% sure", "5% 6%"])
def test_marks_in_code_or_escaped_are_text(text):
    assert not parse(text).remarks


def test_a_remark_reaches_others_only_where_its_writer_sees_it_as_code():
    rng = random.Random(1)
    margins = ["", "", "", " ", "  ", "    ", "\t", "> ", "- ", "1. "]
    lines = ["```", "```", "```", "~~~", "````", "```a", "", "a", "`a`", "`a", "%%SECRET%%", "a %%SECRET%% `b`"]
    for _ in range(1000):
        text = "\n".join(rng.choice(margins) + line for line in rng.choices(lines, k=7))
        if "SECRET" in without_remarks(text):
            html = as_html(text, with_remarks=True)
            assert "%%SECRET" not in re.sub(r"(?s)<code>.*?</code>", "", html), text


def test_a_note_shown_as_plain_text_hides_its_remarks():
    assert "SECRET" not in as_html_or_plain(">" * 30 + TEXT)


@pytest.mark.parametrize(
    ("stored", "edited", "merged"),
    [
        (TEXT, PUBLIC, TEXT),
        (TEXT, f"New.\n\n{PUBLIC} Cheap.", f"New.\n\n{TEXT} Cheap."),
        ("Voss is ok. %%a%%\nMira is ok. %%b%%", "Mira is ok.\nVoss is ok.", "Mira is ok. %%b%%\nVoss is ok. %%a%%"),
        ("Voss is kind %%a%% and old", "Voss is rude and old", "Voss is rude %%a%% and old"),
        ("One\nTwo %%a%%\nThree", "One\nThree", "One\n%%a%%\nThree"),
        ("One\nTwo %%a%%\nThree", "One\nOther\nThree", "One\nOther\n%%a%%\nThree"),
        ("| 1 | Rat %%a%% |\n| 2 | Bat |", "| 1 | Rat |\n| 2 | Cat |", "| 1 | Rat %%a%% |\n| 2 | Cat |"),
        ("One %%a%% two", "```\nOne two\n```\nEnd", "```\nOne two\n```\n%%a%%\nEnd"),
        ("One %%open", "One\nTwo", "One %%open %%\nTwo"),
        ("Say `open` %%a%%", "Then say `open`", "Then say `open` %%a%%"),
        ("One\n\n%%a%%\n%%b%%\n\nTwo", "One\n\nNew\n\nTwo", "One\n\n%%a%%\n%%b%%\n\nNew\n\nTwo"),
        ("One %%a%%", "", "%%a%%"),
    ],
)
def test_a_remark_follows_its_words(stored, edited, merged):
    assert with_remarks_of(stored, edited) == merged


def test_no_edit_loses_or_reveals_a_remark():
    rng = random.Random(1)
    pieces = ["Voss", "Mira", "is", ".", " ", " ", "\n", "\n\n", "`", "\n```\n", "\\", "%", "<", "-->", "> ", "- "]
    tried = 0
    for _ in range(1500):
        stored = "".join(rng.choices([*pieces, "%%SECRET%%", "<!--SECRET-->", "%%SECRET"], k=14)).strip()
        edited = without_remarks(stored)
        for _ in range(3):
            place = rng.randint(0, len(edited))
            edited = (edited[:place] + rng.choice(pieces) + edited[place + rng.randint(0, 4) :]).strip()
        if not parse(edited).remarks:
            tried += 1
            merged = with_remarks_of(stored, edited)
            assert without_remarks(merged) == edited, stored
            before, after = (sorted(each.words.strip() for each in parse(text).remarks) for text in (stored, merged))
            assert before == after
    assert tried > 1000


@pytest.fixture
def note(table):
    note = Note()
    services.create(table.ana, note, "Clue", TEXT, shared=True, editable=True)
    return note


def save(table, seat, note, text, version=1):
    return table.post(seat, "edit_note", note, title="Clue", text=text, version=version)


def test_pages_hold_remarks_only_for_the_author_and_game_masters(table, note):
    save(table, table.ben, note, PUBLIC + " Cheap.")
    assert now(note).text == TEXT + " Cheap."
    for page in "note", "edit_note", "note_versions":
        assert "SECRET" in table.read(table.ana, page, note) and "SECRET" in table.read(table.master, page, note)
        assert "Mira" in table.read(table.ben, page, note) and "SECRET" not in table.read(table.ben, page, note)
    assert "SECRET" not in table.read(table.ben, "table") + table.read(table.ben, "notes")


def test_a_clash_neither_shows_nor_drops_remarks(table, note):
    save(table, table.ana, note, TEXT + " Dear.")
    clash = save(table, table.ben, note, PUBLIC + " Cheap.")
    assert "Dear." in clash.text and "SECRET" not in clash.text
    assert note.versions.get(clashed=True).text == TEXT + " Cheap."


def test_another_players_remark_is_refused_and_kept_in_the_form(table, note):
    refused = save(table, table.ben, note, PUBLIC + " %% mine %%")
    assert "a note of your own" in refused.text and "SECRET" not in refused.text
    assert form_on(refused.text)["text"] == PUBLIC + " %% mine %%" and now(note).text == TEXT


def test_the_limit_does_not_tell_how_long_the_remarks_are(table, note):
    assert save(table, table.ben, note, "a" * (MAX_NOTE + 1)).status_code == 422
    save(table, table.ben, note, "a" * MAX_NOTE)
    assert without_remarks(now(note).text) == "a" * MAX_NOTE
    save(table, table.ana, note, now(note).text.replace("traitor", "spy"), version=2)
    assert "SECRET spy" in now(note).text
    assert imported(exported(table.campaign)).notes.get().text == now(note).text


def test_a_characters_file_holds_no_remark(table):
    services.create(table.master, Note(figure=table.kaylia), "Clue", TEXT, shared=True)
    assert b"SECRET" not in sheet_exported(table.kaylia)
