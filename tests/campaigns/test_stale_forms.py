"""A form that was opened before someone else's change applies only what was changed on it."""

import pytest

from campaign.feed.models import Entry
from campaign.seats import services as seats
from characters.training.models import Ability
from tests.support.cast import BareTable, now
from tests.support.forms import form_on


@pytest.fixture
def raid(db):
    return BareTable("lightraiders", "Dawn")


def opened(table, *address):
    return form_on(table.read(table.master, *address))


def send(table, form, *address):
    return table.client(table.master).post(table.url(*address), form)


def without(form, name):
    return {key: value for key, value in form.items() if key != name}


def test_settings(raid):
    earlier = opened(raid, "settings")
    send(raid, without(earlier, "real_dice") | {"name": "Dusk", "units_per_point": 10, "xp_per_step": 7}, "settings")
    assert send(raid, earlier | {"weapons_carried": 4}, "settings").status_code == 302
    campaign = raid.campaign
    assert (campaign.name, campaign.real_dice, campaign.lightraiders.units_per_point) == ("Dusk", False, 10)
    assert (campaign.training.xp_per_step, campaign.training.weapons_carried) == (7, 4)
    assert Entry.objects.order_by("id").last().text == "Changed the settings. Weapons carried: 4."


def test_settings_that_were_refused_once(raid):
    earlier = opened(raid, "settings")
    send(raid, earlier | {"name": "Dusk"}, "settings")
    refused = form_on(send(raid, earlier | {"xp_per_step": 0, "weapons_carried": 4}, "settings").text)
    send(raid, opened(raid, "settings") | {"name": "Night"}, "settings")
    send(raid, refused | {"xp_per_step": 7}, "settings")
    campaign = raid.campaign
    assert (campaign.name, campaign.training.xp_per_step, campaign.training.weapons_carried) == ("Night", 7, 4)


def test_settings_that_have_gained_fields_since(table):
    earlier = opened(table, "settings")
    send(table, earlier | {"enabled": "on"}, "settings")
    assert send(table, earlier | {"name": "Dusk"}, "settings").status_code == 302
    assert (table.campaign.name, table.campaign.training.enabled) == ("Dusk", True)


def test_one_ability_of_the_list(raid):
    address = "edit_ability", "WM"
    earlier = opened(raid, *address)
    for change in {"formula": "ST"}, {"name": "Swimming"}:
        preview = send(raid, earlier | change, *address)
        assert send(raid, form_on(preview.text) | {"seen": preview.context["digest"]}, *address).status_code == 302
    assert Ability.objects.values_list("name", "formula").get(code="WM") == ("Swimming", "ST")


def test_ones_own_name(table):
    earlier = opened(table, "rename")
    seats.rename(table.master, "Olga the Great")
    send(table, earlier, "rename")
    assert now(table.master).name == "Olga the Great"


def test_ones_own_user_name(table):
    client = table.client(table.ana)
    client.post("/account/", {"username": "ana", "password": "first long one"})
    earlier = form_on(client.get("/account/").text)
    client.post(
        "/account/", earlier | {"username": "anna", "current_password": "first long one", "password": "second one"}
    )
    saved = client.post("/account/", earlier | {"current_password": "second one", "password": "third long one"})
    assert (saved.status_code, now(table.ana.user).username) == (302, "anna")
