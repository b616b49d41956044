"""Threads with a connection each, against the tests' file database."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from campaign.exceptions import Refused
from campaign.feed.models import Entry
from characters.adventures.services import adventures
from characters.games.solar_blades.services import attribute_tests, levels
from characters.games.solar_blades.services.attribute_tests import Circumstances
from characters.ledger.audit import audit
from characters.sheets import services as sheets
from rolls.models import Roll
from rolls.requests import services as requests
from tests.support.cast import now

pytestmark = pytest.mark.django_db(transaction=True)


def together(*acts):
    """The entry of each act, or None where it was refused."""
    ready = threading.Barrier(len(acts))

    def run(act):
        ready.wait()
        try:
            return act()
        except Refused:
            return None
        finally:
            connection.close()

    with ThreadPoolExecutor(len(acts)) as pool:
        return list(pool.map(run, acts))


def test_two_blows_both_land(table):
    sheets.damage(table.ana, table.kaylia, 4)
    together(lambda: sheets.damage(table.ana, table.kaylia, 3), lambda: sheets.damage(table.master, table.kaylia, 2))
    assert now(table.kaylia).vitality == 5


def test_level_ups_apply_once(table):
    hero = table.hero(table.ana, progress=5)
    entries = together(*[lambda: levels.level_up(table.ana, hero, 2, "physique")] * 4)
    assert len(set(entries)) == 1 and now(hero).level == 2 and audit(table.campaign) == []


def test_closings_apply_once(table):
    session = table.start()

    def close():
        return adventures.close(table.master, now(session.adventure), session, adventures.Verdict("complete"))

    assert together(*[close] * 4).count(None) == 3
    assert now(table.kaylia).adventures == 1 and Entry.objects.filter(kind="closing").count() == 1


def test_a_player_and_the_overlord_answer_once(table):
    asked = attribute_tests.ask(table.master, [table.kaylia], "agility", Circumstances(), "everyone").request
    together(
        lambda: requests.answer(table.ana, asked, table.kaylia),
        lambda: requests.answer_for_the_missing(table.master, asked),
    )
    assert Roll.objects.count() == 1


def test_one_tap_sent_four_times_rolls_once(table):
    table.ana.idempotency_key = "the same"
    assert len(set(together(*[lambda: table.test(seat=table.ana)] * 4))) == 1 and Roll.objects.count() == 1
