import re

import pytest
from django.urls import reverse

from campaign.feed.undo import undo
from campaign.models import Campaign
from campaign.templatetags.starledger import percent
from characters.games.lightraiders.grid import SuccessGrid
from characters.games.lightraiders.services import grid
from characters.training.ratings import AbilityList
from rolls.models import Roll
from tests.server.test_costs import queries
from tests.support.forms import form_on
from tests.support.raiders import RaiderTable


@pytest.fixture
def table(db):
    return RaiderTable(house_grid=False)


def opened(table, name):
    return form_on(table.read(table.master, f"lightraiders:{name}"))


def send(table, name, page, changes):
    return table.post(table.master, f"lightraiders:{name}", **page | changes)


def cells(table):
    return SuccessGrid(table.campaign, with_secrets=True).rows


def test_odds_are_whole_and_only_certainty_is_0_or_100():
    chances = [0, 0.0025, 0.125, 0.285, 0.7975, 0.9975, 1, None]
    assert [percent(each) for each in chances] == ["0%", "1%", "13%", "29%", "80%", "99%", "100%", ""]


def test_a_new_campaign_must_say_which_grid(table):
    client, sent = table.client(table.master), {"name": "New", "game_slug": "lightraiders", "time_zone": "UTC"}
    assert "success_grid" not in form_on(client.get(reverse("new_campaign")).text)

    def create(**more):
        return client.post(reverse("new_campaign"), sent | more)

    assert "Choose one of these" in create().text
    assert create(game_slug="solar_blades").status_code == 302
    assert "people" in create(success_grid="house_grid").url
    assert Campaign.objects.latest("pk").lightraiders.house_grid
    assert "grid/type" in create(success_grid="book_grid").url
    assert not Campaign.objects.latest("pk").lightraiders.house_grid


def test_the_whole_grid_saves_only_what_was_typed_and_is_undone_as_one(table):
    grid.fill(table.master, {(1, 1): 50, (2, 2): 40, (30, 1): 99}, "under")
    page = opened(table, "type_grid")
    grid.fill(table.master, {(1, 1): 55, (3, 3): 33}, "over")
    assert send(table, "type_grid", page, {"cell_2_2": "", "cell_12_4": "70"}).status_code == 200
    assert cells(table) == {1: {1: 55}, 3: {3: 33}, 12: {4: 70}, 30: {1: 99}}
    assert table.campaign.lightraiders.direction == "over"
    undo(table.master, table.campaign.entries.filter(kind="grid_change").latest("pk"))
    assert cells(table) == {1: {1: 55}, 2: {2: 40}, 3: {3: 33}, 30: {1: 99}}


def test_the_whole_grid_names_a_slip_and_refuses_numbers_for_another_die(table):
    page = opened(table, "type_grid") | {"direction": "under", "cell_1_1": "15"}
    refused = send(table, "type_grid", page, {"cell_2_3": "4o"})
    assert "Rating 2, DL 3: Enter a whole number" in refused.text
    assert form_on(refused.text)["cell_1_1"] == "15"
    table.configure(check_die=20)
    assert "has become a d20" in send(table, "type_grid", page, {}).text
    assert cells(table) == {}


def test_a_waiting_card_offers_both_grids(table):
    entry = table.check()
    card = table.read(table.master, "entry", entry)
    assert all(table.url(f"lightraiders:{name}") in card for name in ("type_grid", "use_house_grid"))
    table.post(table.master, "lightraiders:use_house_grid")
    assert Roll.objects.get(entry=entry).succeeded


def test_all_weapons_damage_is_one_change_that_leaves_the_others_alone(table):
    def damage():
        listed = AbilityList(table.campaign).definitions
        return [listed[code].damage for code in ("SWORD", "SPEAR", "DAGGER")]

    page = opened(table, "weapon_damage")
    send(table, "weapon_damage", page, {"damage-DAGGER": "1d4"})
    assert send(table, "weapon_damage", page, {"damage-SWORD": "lots"}).status_code == 422
    send(table, "weapon_damage", page, {"damage-SWORD": "1d10", "damage-SPEAR": "1d8"})
    assert damage() == ["1d10", "1d8", "1d4"]
    undo(table.master, table.campaign.entries.filter(kind="ability_list").latest("pk"))
    assert damage() == ["", "", "1d4"]


def test_pinned_and_recent_checks_are_buttons(table):
    send(table, "pin_checks", opened(table, "pin_checks"), {"code-VIS": "", "code-HO": "on"})
    for code in "SE", "WM", "CO", "TE", "EN", "WM":
        table.post(table.master, "lightraiders:ask", code=code, difficulty=1)
    buttons = re.findall(r'id="ask-for-(\w+)', table.read(table.master, "table"))
    assert buttons == ["CO", "WIS", "HO", "EN", "TE", "WM"]


def test_the_cards_show_the_chosen_ratings_to_game_masters_alone(table):
    page = opened(table, "card_ratings")
    assert send(table, "card_ratings", page, {"code-WM": "on", "code-CO": "on"}).status_code == 422
    send(table, "card_ratings", page, {"code-WM": "on", "code-SS": ""})
    shown = 'title="Water Movement">WM</dt><dd>1<'
    assert shown in table.read(table.master, "table")
    assert 'title="Water Movement"' not in table.read(table.ben, "table")
    before = queries(lambda: table.read(table.master, "table"))
    table.raider(table.ana, "Third")
    assert queries(lambda: table.read(table.master, "table")) == before
