"""Which of a laptop's addresses its links carry."""

import re

import ifaddr
import pytest
from django.urls import reverse

from campaign.addresses import lan_address
from tests.support.cast import HTMX

WIFI, VIRTUAL, VPN = "192.168.178.20", "192.168.64.1", "10.8.0.2"


@pytest.fixture(autouse=True)
def adapters(settings, monkeypatch, tmp_path):
    """A Mac's, with a virtual machine running."""
    settings.ALLOWED_HOSTS, settings.ON_LAN, settings.DATA_DIR = ["*"], True, tmp_path
    found = {"lo0": "127.0.0.1", "bridge100": VIRTUAL, "utun3": VPN, "en5": "169.254.3.4", "en0": WIFI}
    monkeypatch.setattr(
        ifaddr,
        "get_adapters",
        lambda: [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in found.items()],
    )
    return found


def browser(table, host="127.0.0.1", at=None, seat=None):
    client = table.client(seat or table.master)
    client.defaults |= {"HTTP_HOST": f"{host}:8000", "REMOTE_ADDR": at or host}
    return client


def choose(client, table, address):
    return client.post(table.url("change_invite"), {"address": address}, headers=HTMX)


def offered(client, table):
    return re.findall(r'name="address" value="([^"]+)"', client.get(table.url("people")).text)


def carried(client, table):
    """The addresses in the invite, a seat link and a link for a second device."""
    pages = (
        client.get(table.url("people")),
        client.post(table.url("seat_link", table.ben)),
        client.post(reverse("device_link")),
    )
    return {re.search(r'value="http://([\d.]+):8000/(?:join|link)/', page.text)[1] for page in pages}


@pytest.mark.parametrize("wifi", [WIFI, "192.168.86.20", "10.0.0.20"])
def test_a_virtual_machines_address_is_offered_but_not_preferred(table, adapters, wifi):
    adapters["en0"] = wifi
    assert carried(browser(table), table) == {wifi}
    assert offered(browser(table), table) == [VIRTUAL, VPN]


@pytest.mark.parametrize("host", ["127.0.0.1", WIFI])
def test_every_link_follows_the_choice_and_the_invite_stays_valid(table, host):
    laptop = browser(table, host)
    assert choose(laptop, table, VPN).headers["HX-Redirect"] == table.url("people")
    assert carried(laptop, table) == {VPN}
    assert offered(laptop, table) == [WIFI, VIRTUAL]
    assert f"/join/{table.campaign.invite_code}/" in laptop.get(table.url("people")).text
    assert lan_address() == VPN


def test_a_choice_gives_way_while_the_laptop_is_on_another_network(table, adapters):
    choose(browser(table), table, VPN)
    del adapters["utun3"]
    assert carried(browser(table), table) == {WIFI}


def test_another_device_keeps_the_address_that_works_for_it(table):
    choose(browser(table), table, VPN)
    tablet = browser(table, WIFI, at="192.168.178.31")
    assert (carried(tablet, table), offered(tablet, table)) == ({WIFI}, [])
    assert "only on the computer" in choose(tablet, table, VIRTUAL).text
    assert lan_address() == VPN


def test_only_a_game_master_chooses_and_only_among_the_laptops_addresses(table):
    assert choose(browser(table, seat=table.ana), table, VPN).status_code == 403
    assert "no longer has that address" in choose(browser(table), table, "games.example.org").text
    assert lan_address() == WIFI


@pytest.mark.parametrize(("name", "value"), [("ON_LAN", False), ("PUBLIC_URL", "http://games.example.org")])
def test_nothing_is_offered_where_it_would_change_nothing(table, settings, name, value):
    setattr(settings, name, value)
    assert offered(browser(table), table) == []
