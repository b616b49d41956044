import re

import pytest

from campaign.campaigns import archiving
from campaign.exceptions import Refused
from campaign.feed.undo import undo
from campaign.models import Campaign
from characters.favourites import services
from characters.favourites.offers import read_offers
from characters.gear import services as holdings
from characters.gear.models import SavedRoll
from rolls.dice_source import Throw
from starledger.transfer import character_imports
from tests.server.test_costs import queries
from tests.support.cast import BareTable, Table
from tests.support.forms import form_on
from tests.support.raiders import PilotTable, RaiderTable
from tests.transfer.support import exported, imported, offered, sheet_exported


def saved_roll(table, figure):
    holdings.add(table.master, figure, SavedRoll, {"name": "Grenade", "notation": "3d6"})
    return SavedRoll.objects.filter(figure=figure).last()


def pinned(table, character):
    return [each.label for each, is_pinned in read_offers(table.master, character.key)[1] if is_pinned]


def test_a_removed_thing_drops_out_and_comes_back_with_undo(table):
    grenade = saved_roll(table, table.kaylia)
    assert 'class="pins"' not in table.read(table.ana, "sheet", table.kaylia)
    services.pin(table.ana, table.kaylia, {grenade.key: True})
    page = form_on(table.read(table.ana, "favourites", table.kaylia))
    removal = holdings.remove(table.ana, grenade)
    assert 'class="pins"' not in table.read(table.ana, "sheet", table.kaylia)
    assert table.post(table.ana, "favourites", table.kaylia, **page).status_code == 204
    assert "no longer on" in table.post(table.ana, "favourites", table.kaylia, **{f"pin-{grenade.key}": "on"}).text
    undo(table.ana, removal)
    assert table.url("roll_saved", grenade) in table.read(table.ana, "sheet", table.kaylia)


def test_a_stale_page_changes_only_its_own_ticks_and_there_is_a_limit(db):
    table = RaiderTable()
    page = form_on(table.read(table.ana, "favourites", table.tamsin))
    for name in "rating-CO", "defend":
        table.post(table.ana, "favourites", table.tamsin, **page | {f"pin-{name}": "on"})
    assert pinned(table, table.tamsin) == ["Defend", "Courage"]
    more = {f"pin-rating-{code}": "on" for code in ("EN", "HO", "KN", "WM", "VIS")}
    assert "room for 6" in table.post(table.ana, "favourites", table.tamsin, **page | more).text


@pytest.mark.parametrize("make", [PilotTable, RaiderTable])
def test_every_offer_has_a_button_that_costs_no_query(db, make, monkeypatch):
    table = make()
    holdings.roll_saved(table.ana, saved_roll(table, table.learner), Throw())
    before = queries(lambda: table.read(table.ana, "sheet", table.learner))
    monkeypatch.setattr(services, "MAX_PINS", 99)
    names = {each.name for each, _ in read_offers(table.ana, table.learner.key)[1]}
    services.pin(table.ana, table.learner, dict.fromkeys(names, True))
    assert set(re.findall(r'id="pin-[a-z]+-([^"]+)', table.read(table.ana, "sheet", table.learner))) == names
    assert queries(lambda: table.read(table.ana, "sheet", table.learner)) == before


@pytest.mark.parametrize("make", [Table, PilotTable, RaiderTable])
def test_an_archived_sheet_has_nothing_to_roll(db, make):
    table = make()
    character = table.ana.figures.get()
    services.pin(table.ana, character, {saved_roll(table, character).key: True})
    archiving.set_archived(table.master, True)
    page = table.read(table.ana, "sheet", character)
    assert re.findall(r'hx-post="[^"]*|data-step|data-ticks', page) == []
    assert re.search("Physique|Courage", page)


def test_pins_travel_in_an_export(table):
    services.pin(table.ana, table.kaylia, {saved_roll(table, table.kaylia).key: True, "luck": True})
    imported(exported(table.campaign))
    copy = Campaign.objects.latest("pk")
    assert copy != table.campaign
    _, offers = read_offers(copy.seats.get(is_master=True, user__isnull=False), copy.figures.get(name="Kaylia").key)
    assert [each.label for each, is_pinned in offers if is_pinned] == ["Luck Roll", "Grenade"]


def test_pins_move_with_their_character(table):
    removed, _, grenade = (saved_roll(table, table.kaylia) for _ in range(3))
    services.pin(table.ana, table.kaylia, {removed.key: True, grenade.key: True, "luck": True})
    holdings.remove(table.ana, removed)
    content, elsewhere = sheet_exported(table.kaylia), BareTable("solar_blades", "Elsewhere")
    arrived = character_imports.approve(elsewhere.master, offered(elsewhere.ana, content)).figure
    assert pinned(elsewhere, arrived) == ["Luck Roll", "Grenade"]
    assert [hasattr(each, "pin") for each in SavedRoll.objects.filter(figure=arrived).order_by("pk")] == [False, True]
    assert sheet_exported(arrived) == content
    with pytest.raises(Refused, match="for names"):
        offered(elsewhere.ana, content.replace(b'["luck"]', b"[7]"))
