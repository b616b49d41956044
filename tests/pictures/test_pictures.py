import io

import pytest

from campaign.exceptions import Refused
from campaign.notes import services as notes
from campaign.pictures import services, showing, storing
from campaign.pictures.permissions import may_see
from characters.combat.models import Opponent
from characters.combat.services import opponents
from characters.library import bringing, merging, packs
from characters.library.models import LibraryOpponent
from starledger.transfer import character_imports, sheet_file
from tests.pictures.support import encoded, upload
from tests.support.cast import Table, now
from tests.support.factories import NoteFactory
from tests.transfer.support import exported, imported


def fetch(table, seat, colour="red", **headers):
    return table.client(seat).get(table.url("picture", encoded(colour).digest, "page"), headers=headers)


def test_a_hidden_opponents_portrait_waits_for_it(table):
    lurker = table.opponent(hidden=True)
    services.set_picture(table.master, lurker, encoded())
    assert fetch(table, table.ana).status_code == 404
    assert not may_see(table.campaign, None, encoded().digest)
    opponents.reveal(table.master, [lurker])
    assert fetch(table, table.ana).content == encoded().page


def test_a_cached_picture_does_not_outlive_the_right_to_it(table):
    note = NoteFactory(author=table.master)
    table.post(table.master, "add_picture_to_note", note, picture=upload())
    notes.hand_out(table.master, note, None)
    first = fetch(table, table.ana)
    assert first["Cache-Control"] == "private, no-cache"
    assert fetch(table, table.ana, if_none_match=first["ETag"]).status_code == 304
    table.post(table.master, "withdraw_note", note)
    assert fetch(table, table.ana, if_none_match=first["ETag"]).status_code == 404


def test_a_picture_in_a_remark_is_private_even_if_its_name_is_guessed(table):
    note = NoteFactory(author=table.master, text="![[town.png]]\n\n%%![[trap.png]]%%")
    services.attach(table.master, note, "Town.png", encoded())
    services.attach(table.master, note, "trap.png", encoded("blue"))
    notes.hand_out(table.master, note, None, editable=True)
    notes.edit(table.ana, note, note.title, "![[town.png]] ![[trap.png]]", now(note).version)
    page = table.read(table.ana, "note", note)
    assert encoded().digest in page
    assert encoded("blue").digest not in page
    assert [fetch(table, table.ana, colour).status_code for colour in ("red", "blue")] == [200, 404]


def test_the_last_picture_can_be_brought_back_and_older_ones_go(table):
    for colour in ("green", "red", "blue"):
        services.set_picture(table.ana, table.kaylia, encoded(colour))
    for _ in range(2):
        services.bring_back(table.ana, table.kaylia, encoded().digest)
    assert now(table.kaylia).picture == encoded().digest
    assert table.campaign.pictures.count() == 2


def test_a_full_campaign_refuses_and_loses_nothing(table, monkeypatch):
    services.set_picture(table.ana, table.kaylia, encoded())
    monkeypatch.setattr(storing, "MAX_TOTAL", storing.bytes_used(table.campaign))
    with pytest.raises(Refused, match="make room"):
        services.set_picture(table.ben, table.brakka, encoded("blue"))
    assert fetch(table, table.ben).status_code == 200


def test_what_was_shown_stays_for_the_recap_until_taken_back(table):
    session = table.start()
    showing.show_upload(table.master, encoded())
    shown = showing.on_show(table.campaign)
    showing.take_down(table.master, shown)
    assert (showing.on_show(table.campaign), showing.shown_in(session)) == (None, [shown])
    showing.take_down(table.master, shown, forget=True)
    assert fetch(table, table.ana).status_code == 404


def test_a_note_that_is_made_private_leaves_the_show(table):
    note = NoteFactory(author=table.master, text="Wanted alive %%a trap%%")
    showing.show_note(table.master, note)
    page = table.read(table.ana, "sheet", table.kaylia)
    assert "Wanted alive" in page
    assert "a trap" not in page
    table.post(table.master, "withdraw_note", note)
    assert "Wanted alive" not in table.read(table.ana, "sheet", table.kaylia)


def test_a_characters_file_carries_its_portrait(table):
    services.set_picture(table.ana, table.kaylia, encoded())
    other = Table("Elsewhere")
    file = io.BytesIO(b"".join(sheet_file.export_sheet(now(table.kaylia))))
    character_imports.offer(other.ana, sheet_file.read_rows(file))
    character_imports.approve(other.master, other.ana.arrivals.get())
    assert fetch(other, other.ben).content == encoded().page


def test_a_pack_carries_a_portrait_to_the_opponents_brought_out(table):
    rat = LibraryOpponent.objects.create(campaign=table.campaign, name="Rat", vitality="3", rank=1)
    services.set_picture(table.master, rat, encoded())
    other, game = Table("Elsewhere"), table.campaign.game
    pack = packs.read(packs.write(game, {"opponents": [now(rat)]}), game)
    merging.merge(other.master, pack.batch, pictures=pack.pictures)
    bringing.bring_out(other.master, [bringing.Group(LibraryOpponent.objects.last(), hidden=False)])
    assert Opponent.objects.get().picture == encoded().digest
    assert fetch(other, other.ana).content == encoded().page


def test_an_export_carries_pictures(table):
    services.set_picture(table.ana, table.kaylia, encoded())
    copy = imported(exported(table.campaign))
    assert storing.stored(copy, copy.figures.get(name="Kaylia").picture) == encoded()
