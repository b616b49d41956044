import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from campaign.accounts import links
from campaign.accounts.models import OneUseLink
from campaign.exceptions import Refused
from campaign.seats import services as seats
from campaign.seats.models import Seat, SeatClaim
from tests.support.cast import BareTable, client_for, now


def invite(table):
    return f"/join/{table.campaign.invite_code}/"


def opens_table(client, table):
    return client.get(table.url("table")).status_code == 200


def test_a_name_is_all_it_takes(table, client, settings):
    response = client.post(invite(table), {"name": '  Zoë  "<b>" 🎲 '}, follow=True)
    assert "Welcome, Zoë &quot;&lt;b&gt;&quot; 🎲" in response.text
    assert client.cookies[settings.SESSION_COOKIE_NAME]["max-age"] > 180 * 24 * 3600


def test_a_typed_name_never_claims_a_seat(table, client):
    table.join("Élo")
    response = client.post(invite(table), {"name": "éLO"})
    assert response.status_code == 422 and "I already play here" in response.text
    assert not opens_table(client, table)


def test_one_person_sits_in_several_campaigns(table):
    other = BareTable("solar_blades", "Second")
    ana = table.client(table.ana)
    ana.post(invite(other), {"name": "Annie"})
    assert opens_table(ana, table) and opens_table(ana, other)


@pytest.mark.parametrize("change", [{}, {"open": "no"}])
def test_a_reset_or_closed_invite_lets_nobody_in(table, client, change):
    old = invite(table)
    table.post(table.master, "change_invite", **change)
    assert client.post(old, {"name": "Eve"}).status_code == 404
    assert client.get(old + "again/").status_code == 404
    assert table.campaign.seats.count() == 3


def test_the_invite_says_when_phones_cannot_reach_it(table, settings, monkeypatch):
    settings.ALLOWED_HOSTS = ["*"]
    people = lambda: table.client(table.master).get(table.url("people"), headers={"Host": "127.0.0.1:8000"}).text  # noqa: E731
    assert "Phones cannot open this" in people()
    settings.ON_LAN = True
    monkeypatch.setattr("campaign.addresses.lan_addresses", lambda: {"192.168.1.20": "en0"})
    assert f"http://192.168.1.20:8000{invite(table)}" in people() and "Phones cannot" not in people()


def test_an_approved_claim_hands_over_that_seat_alone(table, client):
    elsewhere = BareTable("solar_blades", "Second")
    seats.join(elsewhere.campaign, table.ana.user, "Annie")
    old_phone = table.client(table.ana)
    waiting = client.post(invite(table) + "again/", {"seat": table.ana.key}, follow=True)
    claim = SeatClaim.objects.get()
    assert claim.code in waiting.text and claim.code in table.read(table.master, "table")
    assert not opens_table(client, table)

    table.post(table.master, "answer_claim", claim, approve="yes")

    assert "Kaylia" in client.get("/waiting/", follow=True).text
    assert not opens_table(client, elsewhere)
    assert not opens_table(old_phone, table) and opens_table(old_phone, elsewhere)
    assert "seat to a new device" in table.read(table.ben, "table")


def test_a_declined_claim_changes_nothing(table, client):
    client.post(invite(table) + "again/", {"seat": table.ana.key})
    table.post(table.master, "answer_claim", SeatClaim.objects.get(), approve="no")
    assert "Not approved" in client.get("/waiting/").text
    assert now(table.ana).user == table.ana.user


def test_a_game_masters_seat_is_never_handed_over(table, client):
    assert client.post(invite(table) + "again/", {"seat": table.master.key}).status_code == 422
    assert table.post(table.master, "seat_link", table.master).status_code == 422
    link = seats.make_seat_link(table.master, table.ana)
    claim = seats.claim_seat(table.campaign, None, table.ana)
    seats.set_role(table.master, table.ana, is_master=True)
    assert client.post(link).status_code == 404
    with pytest.raises(Refused):
        seats.answer_claim(table.master, claim, approve=True)


def test_a_link_survives_previews_and_works_once(table, client):
    link = re.search(r"/link/[\w-]+/", table.post(table.master, "seat_link", table.ana).text)[0]
    assert "Continue" in Client().get(link).text
    assert "Kaylia" in client.post(link, follow=True).text
    assert Client().post(link).status_code == 404


def test_a_link_opened_by_someone_seated_is_not_spent(table, client):
    link = seats.make_seat_link(table.master, table.ana)
    assert "has a seat in the campaign already" in table.client(table.ben).post(link).text
    assert client.post(link).status_code == 302


def test_links_expire(table, client):
    link = seats.make_seat_link(table.master, table.ana)
    OneUseLink.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert client.post(link).status_code == 404


def test_removing_a_player_resets_the_invite_and_keeps_the_character(table):
    phone, old = client_for(table.ana), invite(table)
    table.post(table.master, "remove_player", table.ana)
    assert not opens_table(phone, table)
    assert phone.get(old).status_code == 404
    assert now(table.kaylia).player is None


def test_an_act_from_a_seat_that_has_just_moved_is_refused(table):
    seats.remove_player(table.master, Seat.objects.get(pk=table.ana.pk))
    with pytest.raises(Refused, match="has just changed"):
        table.test(seat=table.ana)


def test_the_last_game_master_cannot_step_down(table):
    assert "at least one" in table.post(table.master, "set_role", table.master, master="no").text


def test_guessing_at_invites_is_limited_for_that_address_only(table, client):
    for guess in range(links.MAX_WRONG_GUESSES):
        assert client.get(f"/join/guess{guess}/").status_code == 404
    assert client.get(invite(table)).status_code == 429
    assert client.get("/link/guess/").status_code == 429
    assert client.get(invite(table), REMOTE_ADDR="192.168.1.9").status_code == 200
