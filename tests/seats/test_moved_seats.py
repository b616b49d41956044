"""A seat moves to a new device, and its player's password goes on opening it."""

import pytest
from django.test import Client

from campaign.accounts import links
from campaign.accounts import services as accounts
from campaign.seats import services as seats
from campaign.seats.models import Seat, SeatClaim
from tests.support.cast import BareTable, client_for, now

PASSWORD = "seven moons of ash"


@pytest.fixture
def table(table):
    accounts.set_credentials(table.ana.user, "ana", PASSWORD)
    return table


def signed_in(device=None, username="ana"):
    device = device or Client()
    assert device.post("/sign-in/", {"username": username, "password": PASSWORD}).status_code == 302
    return device


def by_claim(table, device=None):
    device = device or Client()
    device.post(f"/join/{table.campaign.invite_code}/again/", {"seat": table.ana.key})
    table.post(table.master, "answer_claim", SeatClaim.objects.get(), approve="yes")
    return device


def by_link(table):
    device = Client()
    device.post(seats.make_seat_link(table.master, table.ana))
    return device


def opens(device, table):
    return device.get(table.url("table")).status_code == 200


@pytest.mark.parametrize("move", [by_claim, by_link])
def test_the_password_and_the_new_device_both_open_the_seat(table, move):
    move(table)
    new_phone, laptop = move(table), signed_in()
    assert "Kaylia" in laptop.get("/", follow=True).text
    assert laptop.get(f"/join/{table.campaign.invite_code}/").url == table.campaign.get_absolute_url()
    for device in laptop, new_phone:
        device.post(table.url("type_line"), {"text": "Hello"})
    assert [entry.author for entry in table.campaign.entries.filter(kind="message")] == [table.ana, table.ana]


@pytest.mark.parametrize("move", [by_claim, by_link])
def test_the_new_device_gets_nothing_else_of_the_account(table, move):
    elsewhere = BareTable("solar_blades", "Second")
    seats.join(elsewhere.campaign, table.ana.user, "Annie")
    stranger = move(table)
    assert not opens(stranger, elsewhere) and "Second" not in stranger.get("/?all").text
    assert (
        "That user name is taken" in stranger.post("/account/", {"username": "ana", "password": "stolen at dawn"}).text
    )
    assert opens(signed_in(), elsewhere)


def test_the_old_device_needs_the_password_again(table):
    old_phone, linked = signed_in(), Client()
    by_claim(table)
    linked.post(links.make_link(links.Purpose.DEVICE, user=table.ana.user))
    assert not opens(old_phone, table) and not opens(linked, table)
    assert opens(signed_in(old_phone), table)


def test_taking_the_seat_back_leaves_a_stranger_no_password_to_it(table):
    old_phone, stranger = client_for(table.ana), by_claim(table)
    accounts.set_credentials(now(table.ana).user, "eve", PASSWORD)
    by_claim(table, old_phone)
    assert opens(old_phone, table) and not opens(signed_in(stranger, "eve"), table)


@pytest.mark.parametrize("action", ["disconnect_account", "remove_player"])
def test_the_game_master_can_shut_the_password_out(table, action):
    new_phone, laptop = by_claim(table), signed_in()
    assert "Also opens with the user name ana" in table.read(table.master, "people")
    table.post(table.master, action, table.ana)
    assert not opens(laptop, table) and not opens(signed_in(), table)
    assert opens(new_phone, table) == (action == "disconnect_account")


def test_an_account_with_a_seat_of_its_own_has_only_that(table):
    by_claim(table)
    own = seats.join(table.campaign, table.ana.user, "Annie")
    assert signed_in().get("/?all").context["seats"] == [Seat.objects.get(pk=own.pk)]
