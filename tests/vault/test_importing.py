import io
import zipfile
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from PIL import Image

from campaign.exceptions import Refused
from campaign.notes import services as notes
from campaign.notes.links import Directory, names_in
from campaign.notes.models import MAX_NOTE, Note
from campaign.notes.remarks import without_remarks
from campaign.vault import limits, properties, services
from campaign.vault.batches import summary
from campaign.vault.documents import document_of
from campaign.vault.packing import zip_of_notes
from tests.vault.support import finished, imported, png, prepared, zipped

VAULT = {
    "V/NPCs/voss.md": '---\ntitle: Captain Voss\naliases: ["Red, the", No]\ntags:\n  - crew\n'
    "age: 010\n---\n![[map.png|200]]\n",
    "V/Act 1/Notes.md": "[him](../NPCs/voss.md#Past) [[Act 2/Notes]] [c](../Caf%C3%A9%20Nine.md) `[x](Notes.md)`\n",
    "V/Act 2/Notes.md": "![a](../art/map.png) ![b](map.png) [[Notes]]\n",
    "V/Café Nine.md": "",
    "V/art/map.png": png(),
    "V/Act 2/map.png": png("blue"),
}


def note(title):
    return Note.objects.get(title=title)


def edit(seat, title, text):
    notes.edit(seat, note(title), title, text, note(title).version)


def leads_to(seat, title):
    return {each.name for each in Directory(seat).resolve(note(title), names_in(note(title).text)).values()}


def downloaded(seat):
    archive = zipfile.ZipFile(io.BytesIO(b"".join(zip_of_notes(seat))))
    return {name: archive.read(name) for name in archive.namelist()}


def decide(batch, choice):
    item = batch.items.get(status="held")
    services.decide(batch.seat, item, choice, services.seen_as(document_of(batch.seat.campaign_id, item.note_id)))


def test_a_vault_arrives_private_with_its_properties_links_and_pictures(table):
    batch = prepared(table.master, VAULT | {"V/.obsidian/a.md": "", "V/.obsidian/b": "", "__MACOSX/V/._a.md": ""})
    assert not Note.objects.exists()
    assert summary(finished(batch)) == "4 new, 2 skipped."
    voss = note("Captain Voss")
    assert (voss.kind, voss.aliases, voss.tags) == ("person", ["Red, the", "No"], ["crew"])
    assert voss.text == "---\nage: 010\n---\n![[map.png|200]]"
    assert leads_to(table.master, "Notes (Act 1)") == {"Captain Voss", "Notes (Act 2)", "Café Nine"}
    assert "`[x](Notes.md)`" in note("Notes (Act 1)").text
    assert len({each.picture for each in note("Notes (Act 2)").attachments.all()}) == 2
    assert not Note.objects.filter(handouts__isnull=False).exists()
    assert not batch.pictures.exists()


def test_the_same_zip_comes_back_out_and_goes_back_in_unchanged(table):
    imported(table.master, VAULT)
    notes.create(table.master, Note(tags=["a"]), "../What?", "Ask [[Captain Voss]].")
    notes.create(table.ana, Note(), "Diary", "Mine.")
    out = downloaded(table.master)
    assert out.keys() == {*VAULT, "What.md", "Players/Ana/Diary.md"}
    assert all(out[path].decode() == text for path, text in VAULT.items() if path.endswith(".md"))
    assert out["What.md"] == b'---\ntitle: "../What?"\ntags: ["a"]\n---\nAsk [[V/NPCs/voss|Captain Voss]].\n'
    assert summary(imported(table.master, out)) == "6 unchanged."
    without_root = {path.removeprefix("V/"): content for path, content in VAULT.items()}
    assert summary(imported(table.master, without_root)) == "4 unchanged."
    assert summary(imported(table.master, {"voss.md": "Sent by itself."})) == "1 updated."
    assert note("voss").kind == "person"
    assert downloaded(table.master)["V/NPCs/voss.md"] == b"Sent by itself."


@pytest.mark.parametrize(("choice", "texts"), [("note", {"Mine"}), ("file", {"Three"}), ("both", {"Mine", "Three"})])
def test_a_second_import_updates_but_asks_about_an_edit(table, choice, texts):
    imported(table.master, {"A.md": "One"})
    assert summary(imported(table.master, {"A.md": "Two"})) == "1 updated."
    edit(table.master, "A", "Mine")
    assert summary(imported(table.master, {"A.md": "Two"})) == "1 unchanged."
    batch = imported(table.master, {"A.md": "Three"})
    assert note("A").text == "Mine"
    decide(batch, choice)
    assert set(Note.objects.values_list("text", flat=True)) == texts


@pytest.mark.parametrize("when", ["before", "after the preview"])
@pytest.mark.parametrize("change", [{"A.md": "Secret ![[a.png]]"}, {"a.png": png("blue")}])
def test_nothing_new_reaches_a_shared_note_unasked(table, when, change):
    first = {"A.md": "![[a.png]]", "a.png": png()}
    imported(table.master, first)
    state = document_of(table.campaign.pk, note("A").pk).state
    if when == "before":
        notes.hand_out(table.master, note("A"), table.ana)
    batch = prepared(table.master, first | change)
    if when != "before":
        notes.hand_out(table.master, note("A"), None)
    assert summary(finished(batch)) == "1 for you to decide."
    assert document_of(table.campaign.pk, note("A").pk).state == state
    with pytest.raises(Refused, match="just been edited or shared"):
        services.decide(table.master, batch.items.get(), "file", f"{state}-False")
    decide(batch, "file")
    assert document_of(table.campaign.pk, note("A").pk).state != state


def test_a_long_note_is_divided_outside_its_remarks_and_comes_out_whole(table):
    text = "word\n\n" * 3000 + "%%" + "secret\n\n" * 1000 + "%%\n\n" + "more\n\n" * 4000
    imported(table.master, {"Long.md": text})
    texts = [each.text for each in Note.objects.all()]
    assert max(map(len, texts)) <= MAX_NOTE
    assert ["".join(texts).count(word) for word in ("word", "secret", "more")] == [3000, 1000, 4000]
    assert not any("secret" in without_remarks(each) for each in texts)
    assert leads_to(table.master, "Long") == {"Long (part 2)"}
    assert downloaded(table.master) == {"Long.md": text.encode()}
    imported(table.master, {"Long.md": "Short"})
    assert [each.text for each in Note.objects.filter(removed=False)] == ["Short"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp850"])
def test_names_and_texts_from_other_systems(table, encoding):
    name = ("a\\Søe\u0301.md" if encoding == "utf-8" else "a\\Søé.md").encode(encoding)
    stand_in = "x" * len(name)
    imported(table.master, zipped({stand_in: "Né\r\n\r\rici".encode("cp1252")}).replace(stand_in.encode(), name))
    assert note("Søé").text == "Né\n\n\nici"


def test_what_cannot_come_in_is_listed(table):
    bad = {"../up.md": "", "/root.md": "", "C:\\c.md": "", "b.md": b"\0\1", "cut.png": png()[:50], "a.pdf": ""}
    bad["big.md"] = "a" * (limits.MAX_NOTE_FILE + 1)
    batch = imported(table.master, bad | {"A.md": "![[cut.png]] ![[gone.png]]"})
    assert summary(batch) == "1 new, 8 skipped."


def test_limits_and_damage_are_refused(table):
    with pytest.raises(Refused, match="too much at once"):
        prepared(table.master, {f"{n}.md": b" " * limits.MAX_NOTE_FILE for n in range(70)})
    with pytest.raises(Refused, match="2,001 notes"):
        prepared(table.master, {f"{n}.md": "" for n in range(2001)})
    with pytest.raises(Refused, match="cut short"):
        prepared(table.master, zipped(VAULT)[:200])


@pytest.mark.parametrize(
    ("typed", "title", "tags", "left"),
    [
        ("title: Act 1: Dock #9\ntags: #a #b", "Act 1: Dock #9", ["a", "b"], ""),
        ("Title: Dock #9\ntags: a, b", "Dock #9", ["a", "b"], ""),
        ("kind: monster\ntags: []", "A", [], "---\nkind: monster\n---"),
    ],
)
def test_front_matter_as_people_type_it(typed, title, tags, left):
    found, text = properties.read("A.md", f"---\n{typed}\n---\n")
    assert (found.title, found.tags, text) == (title, tags, left)


def test_the_command_reads_a_folder_and_follows_no_link(table, tmp_path, capsys):
    folder = tmp_path / "vault"
    folder.mkdir()
    (folder / "A.md").write_text("One")
    (tmp_path / "Outside.md").write_text("Not for import")
    (folder / "B.md").symlink_to(tmp_path / "Outside.md")
    (folder / "up").symlink_to(tmp_path)
    call_command("import_notes", "void run", folder, "--dry-run")
    assert not Note.objects.exists()
    call_command("import_notes", "void run", folder)
    assert "Imported: 1 new, 2 skipped." in capsys.readouterr().out
    assert Note.objects.get().text == "One"
    with pytest.raises(CommandError, match="no folder or file"):
        call_command("import_notes", "void run", tmp_path / "gone")


def test_downloaded_pictures_are_what_their_names_say(table):
    heic = (Path(__file__).parents[1] / "pictures/sideways.heic").read_bytes()
    pictures = {"a.png": png(), "b.JPG": png("blue"), "c.heic": heic}
    imported(table.master, {"A.md": "![[a.png]] ![[b.JPG]] ![[c.heic]]"} | pictures)
    out = downloaded(table.master)
    formats = {name: Image.open(io.BytesIO(out[name])).format for name in out.keys() - {"A.md"}}
    assert formats == {"a.png": "PNG", "b.JPG": "JPEG", "c.heic.webp": "WEBP"}
    assert b"![[a.png]] ![[b.JPG]] ![[c.heic.webp]]" in out["A.md"]
    assert summary(imported(table.master, out)) == "1 unchanged."
