import re
from datetime import timedelta

from django.test import Client
from django.utils import timezone

from campaign.accounts import links
from campaign.accounts import services as accounts
from campaign.accounts.models import User
from tests.support.cast import HTMX, client_for

OWNER = {"name": "Olga", "username": "Olga", "password": "seven moons of ash"}


def is_signed_in(client):
    return client.get("/account/").status_code == 200


def sign_in(username, password, **extra):
    client = Client()
    return client, client.post("/sign-in/", {"username": username, "password": password}, **extra)


def test_only_the_printed_link_makes_the_owner(db, client):
    link = links.make_link(links.Purpose.OWNER)
    assert Client().post("/new/", {"name": "Mine"}).url.startswith("/sign-in/")
    assert client.post(link, OWNER | {"password": "password"}).status_code == 422
    assert client.post(link, OWNER).url == "/new/"
    assert Client().post(link, OWNER | {"username": "eve"}).status_code == 404
    assert User.objects.get().is_owner
    made = client.post(
        "/new/", {"name": "Void", "game_slug": "solar_blades", "time_zone": "Europe/Berlin"}, follow=True
    )
    assert "Invite link" in made.text


def test_the_owner_lets_another_account_create_campaigns(table):
    User.objects.filter(pk=table.master.user_id).update(is_owner=True)
    accounts.set_credentials(table.ana.user, "ana", "seven moons of ash")
    table.client(table.master).post("/accounts/", {"user": table.ana.user.key, "allow": "yes"})
    assert table.client(table.ana).get("/new/").status_code == 200


def test_a_first_password_keeps_other_devices_and_a_new_one_signs_them_out(table):
    phone, tablet = client_for(table.ana), Client()
    tablet.post(re.search(r"/link/[\w-]+/", phone.post("/account/device/").text)[0])
    phone.post("/account/", {"username": "Ana", "password": "seven moons of ash"})
    assert is_signed_in(tablet) and is_signed_in(sign_in("ANA ", "seven moons of ash")[0])

    change = {"username": "ana", "password": "eight moons of ash"}
    assert "not your current password" in phone.post("/account/", change | {"current_password": "no"}).text
    phone.post("/account/", change | {"current_password": "seven moons of ash"})
    assert is_signed_in(phone) and not is_signed_in(tablet)


def test_a_recovery_link_replaces_a_forgotten_password(table, client):
    accounts.set_credentials(table.ana.user, "ana", "forgotten long ago")
    client.post(links.make_link(links.Purpose.RECOVERY, user=table.ana.user))
    client.post("/account/", {"username": "ana", "password": "seven moons of ash"})
    assert is_signed_in(sign_in("ana", "seven moons of ash")[0])


def test_guessing_locks_one_name_at_one_address_in_any_letter_case(table, settings):
    for seat in (table.ana, table.ben):
        accounts.set_credentials(seat.user, seat.name.lower(), "seven moons of ash")
    for attempt in range(settings.AXES_FAILURE_LIMIT):
        sign_in(["ana", "Ana", "ANA"][attempt % 3], "wrong")
    assert sign_in("aNa", "seven moons of ash")[1].status_code == 429
    assert is_signed_in(sign_in("ben", "seven moons of ash")[0])
    assert is_signed_in(sign_in("ana", "seven moons of ash", REMOTE_ADDR="192.168.1.9")[0])


def test_a_lockout_ends_fifteen_minutes_after_it_began(table, settings, monkeypatch):
    def answer(minutes, password):
        monkeypatch.setattr("axes.handlers.proxy.now", lambda: began + timedelta(minutes=minutes))
        return sign_in("ana", password)[1].status_code

    began, right = timezone.now(), "seven moons of ash"
    accounts.set_credentials(table.ana.user, "ana", right)
    for _ in range(settings.AXES_FAILURE_LIMIT):
        answer(0, "wrong")
    assert [answer(5, "wrong"), answer(14.9, right), answer(15.1, right)] == [429, 429, 302]


def test_an_expired_sign_in_redirects_the_whole_page(table, client):
    response = client.post(table.url("type_line"), headers=HTMX | {"HX-Current-URL": "http://x/c/abc/table/"})
    assert response["HX-Redirect"] == "/sign-in/?next=/c/abc/table/"


def test_pages_have_a_strict_policy_and_stay_out_of_caches(table):
    response = table.client(table.ana).get(table.url("table"))
    assert "default-src 'none'" in response["Content-Security-Policy"]
    assert "unsafe" not in response["Content-Security-Policy"]
    assert response["Cache-Control"] == "no-store"


def test_errors_have_helpful_pages(table, monkeypatch):
    assert "Your campaigns" in table.client(table.ana).get("/nowhere/").text
    assert "Only the Overlord" in table.client(table.ana).get(table.url("settings")).text
    assert "out of date" in Client(enforce_csrf_checks=True).post("/sign-in/").text
    monkeypatch.setattr("characters.table.panels.table", lambda seat: 1 / 0)
    browser = table.client(table.ana)
    browser.raise_request_exception = False
    broken = browser.get(table.url("table"))
    assert broken.status_code == 500 and "went wrong on the server" in broken.text and "division" not in broken.text
