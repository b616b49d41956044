"""Archiving, deleting, bringing back and purging."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaign.accounts.models import User
from campaign.campaigns import archiving
from campaign.exceptions import NotAllowed, Refused
from campaign.games import GAMES
from campaign.live import connections
from campaign.live.models import Connection
from campaign.models import Campaign
from campaign.seats import services as seats
from starledger.transfer import cleanup, importing
from starledger.transfer.models import SILENCE, Import
from tests.support.cast import client_for
from tests.transfer.support import as_file, database, demo_of, exported, importer


def age(campaign, **how_long):
    Campaign.objects.filter(pk=campaign.pk).update(deleted_at=timezone.now() - timedelta(**how_long))


def without_accounts(rows):
    return {model: each for model, each in rows.items() if model not in (User, Session)}


def test_an_archived_campaign_is_read_and_exported_but_not_played(table):
    table.post(table.master, "archive_campaign", archived="yes")

    assert "This campaign is archived" in table.read(table.ana, "sheet", table.kaylia)
    assert table.client(table.master).get(table.url("export_campaign")).status_code == 200
    with pytest.raises(Refused, match="archived"):
        table.test()
    with pytest.raises(Refused, match="closed"):
        table.join("Cleo")

    table.post(table.master, "archive_campaign", archived="no")
    assert table.test().kind == "roll"


def test_archiving_twice_is_announced_once(table):
    for _ in range(2):
        archiving.set_archived(table.master, True)
    assert table.campaign.entries.filter(text="Archived the campaign.").count() == 1


def test_a_player_cannot_shelve_the_campaign(table):
    for attempt in (archiving.delete, archiving.bring_back, lambda seat: archiving.set_archived(seat, True)):
        with pytest.raises(NotAllowed):
            attempt(table.ana)


def test_deleting_closes_every_way_in(table):
    connections.connect(table.ana, "session")
    link = seats.make_seat_link(table.master, table.ben)
    table.post(table.master, "delete_campaign")

    assert not Connection.objects.exists()
    assert [table.client(seat).get(table.url("table")).status_code for seat in (table.master, table.ana)] == [404, 404]
    assert Client().get(link).status_code == 404
    assert Client().get(reverse("join", args=[table.campaign.invite_code])).status_code == 404
    assert "Void Run" not in table.client(table.ana).get("/?all").text


def test_a_deleted_campaign_comes_back_whole_for_thirty_days(table):
    before = exported(table.campaign)
    archiving.delete(table.master)
    age(table.campaign, days=29, hours=23)

    assert cleanup.purge() == 0
    assert "Bring back" in table.client(table.master).get("/").text
    table.client(table.master).post(reverse("bring_back_campaign", args=[table.campaign.key]))
    assert "Kaylia" in table.read(table.ana, "sheet", table.kaylia)
    assert exported(table.campaign) == before


def test_after_thirty_days_it_cannot_come_back(table):
    age(table.campaign, days=30, minutes=1)
    assert "Bring back" not in table.client(table.master).get("/").text
    with pytest.raises(Refused, match="more than 30 days"):
        archiving.bring_back(table.master)


@pytest.mark.parametrize("game", GAMES)
def test_purging_erases_every_row_of_that_campaign_and_no_other(table, game):
    before = database()
    age(demo_of(game), days=31)
    assert cleanup.purge() == 1
    assert without_accounts(database()) == without_accounts(before)


def test_a_killed_import_never_shows_and_is_cleared_away(table, monkeypatch):
    content, owner = exported(table.campaign), importer()
    before = database()

    def die(stage, done, total):
        if done > 20:
            raise SystemExit

    with monkeypatch.context() as killed, pytest.raises(SystemExit):
        killed.setattr(importing, "erase", lambda campaign: None)
        importing.import_campaign(owner, as_file(content), die)
    Import.objects.update(error="")
    assert Campaign.objects.count() == 2
    assert "Void Run" not in client_for(owner).get("/").text
    assert cleanup.purge() == 0, "it might still be running"

    Import.objects.update(heard_at=timezone.now() - SILENCE)
    assert "was interrupted" in client_for(owner).get(Import.objects.get().get_absolute_url()).text
    assert cleanup.purge() == 1
    assert without_accounts(database()) == without_accounts(before)


def test_an_import_that_was_given_up_does_not_finish(table):
    def fall_asleep(stage, done, total):
        if stage == "Auditing the ledgers":
            Import.objects.update(error="given up")

    with pytest.raises(Refused, match="interrupted"):
        importing.import_campaign(importer(), as_file(exported(table.campaign)), fall_asleep)
    assert Campaign.objects.count() == 1
