"""No byte sent to a player, on any page or stream, names a hidden opponent or a private note."""

import pytest

from campaign.chat import services as messages
from campaign.feed.models import Entry
from campaign.feed.undo import undo
from campaign.notes import services as notes
from campaign.notes.models import Note
from characters.combat.services import damage, fights, opponents
from characters.encounters.models import Loot
from characters.encounters.services import parcels, starting
from characters.games.solar_blades.services import attribute_tests
from characters.games.solar_blades.services.attribute_tests import Circumstances
from characters.gear import services as holdings
from characters.gear.models import Condition
from characters.initiative import ordering
from characters.library.models import LibraryGear
from characters.sheets import services as sheets
from characters.tracks import services as tracks
from rolls.dice_source import Throw
from rolls.services import corrections, rolling
from tests.access.row import all_rows
from tests.encounters.support import encounter_of, in_library, parcel_of
from tests.support.cast import Table
from tests.support.ready_made import ready_made
from tests.support.remote import Remote

SECRET = "Zzyzx"
PAGES = [row for row in all_rows() if "owner" in row.allowed and row.post is None and not row.name.endswith("stream")]


def prepare_secrets(table):
    """A library, an encounter that waits, one that comes out hidden, and a parcel of which a part is given."""
    running = table.campaign.adventures.create(title="In plain sight", state="running")
    beast, rat = in_library(table, f"{SECRET} Beast"), in_library(table, "Wharf rat")
    gear = LibraryGear.objects.create(campaign=table.campaign, name=f"{SECRET} Blade")
    waiting = encounter_of(table, (beast, 2, False), name=f"{SECRET} lair", adventure=running)
    begun = encounter_of(table, (beast, 1, True), (rat, 2, False), name=f"{SECRET} trap", adventure=running)
    given = Loot(name="Pebble")
    parcel = parcel_of(table, Loot(gear=gear), Loot(name=SECRET), given, name=f"{SECRET} hoard", adventure=running)
    parcels.give(table.master, parcel, [given], table.campaign.stash)
    ordering.choose(table.master, "roll")
    undo(table.master, undo(table.master, starting.start(table.master, begun)))
    return [each.key for each in (beast, gear, waiting, begun, parcel)]


def keep_secrets(table):
    """Do everything that can be done with a secret. Returns the keys that would betray one."""
    master, foe = table.master, table.opponent(f"{SECRET} Demon", hidden=True)
    planned = table.campaign.adventures.create(title=f"{SECRET} Rising")
    written = [Note(), Note(adventure=planned), Note(figure=foe), Note()]
    for author, note in zip([master, master, master, table.ben], written, strict=True):
        notes.create(author, note, f"{SECRET} title", f"{SECRET} text")
    notes.hand_out(master, written[0], table.ben)
    messages.whisper(master, f"Ben {SECRET} is near")
    rolling.type_line(master, f"/gmroll 1d20 {SECRET} stalks", "everyone")
    holdings.add(master, foe, Condition, {"name": f"{SECRET} rage", "rounds": 1})
    undo(master, sheets.damage(master, foe, 99, SECRET))
    if isinstance(table, Table):
        fights.set_order(master, [foe, table.kaylia])
        attack = opponents.attack(master, foe.attacks.get(), table.kaylia, "plain", Throw(faces=[20]))
        damage.apply_damage(master, damage.roll_damage(master, attack, faces=[2]))
        corrections.amend(master, attack, mode="positive")
        form = {"test": "agility", "opponent": foe.key}
        assert table.post(master, "solar_blades:ask", **form).status_code == 200
        attribute_tests.test_attribute(master, table.kaylia, "agility", Circumstances(label=SECRET), Throw("blind"))
        for _ in range(3):
            fights.next_turn(master, fights.current(table.campaign).acting)
    doom = tracks.put(master, f"{SECRET} doom", 4, {1: f"{SECRET} patrol"}).track_change.track
    undo(master, tracks.move(master, doom, 1, 1))
    tracks.move(master, doom, 1, 1)
    prepared = prepare_secrets(table)
    # A card that was withdrawn had been open, and its key tells the players' pages which to remove.
    hidden = Entry.objects.filter(audience="masters").exclude(kind="entrance").values_list("key", flat=True)
    return [foe.key, doom.key, planned.key, *(note.key for note in written), *prepared, *hidden]


def table_with_secrets(make_table, make_args):
    """The secrets come last, so that they fall within whatever the page is about."""
    table = ready_made(make_table)
    args, keys = make_args(table), keep_secrets(table)
    # Clients cannot be copied.
    table.clients.clear()
    return table, args, keys


@pytest.mark.parametrize("row", PAGES, ids=str)
def test_no_page_names_a_secret(db, row):
    table, args, keys = ready_made(table_with_secrets, row.table, row.args)
    url, _ = row.address(table, args)
    response = table.client(table.ana).get(url, follow=True)
    assert response.status_code == 200
    sent = b"".join(response).decode(errors="replace")
    assert [each for each in (SECRET, *keys) if each in sent] == []


def test_the_game_master_does_see_them(table):
    keep_secrets(table)
    assert all(SECRET in table.read(table.master, page) for page in ("table", "notes", "adventures"))


def test_no_stream_names_a_secret(server, table):
    keys = keep_secrets(table)
    messages.say(table.master, "The end")
    received = {}
    for seat in (table.ana, table.master):
        with Remote(server, seat) as remote, remote.listen(table.url("stream"), after="") as events:
            events.until("The end")
            received[seat.name] = events.received
    assert [each for each in (SECRET, *keys) if each in received["Ana"]] == []
    assert SECRET in received["Olga"]
