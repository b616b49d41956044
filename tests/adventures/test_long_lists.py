"""The page of adventures stays small however long the campaign runs, and its pages leave nothing out."""

import re
from datetime import date, timedelta

import pytest

from campaign.models import Adventure, GameSession
from characters.adventures.models import Attendance
from characters.sheets.models import Character
from tests.support.paging import MOST_BYTES, every_page, queries_for


def recruit(table, count):
    for number in range(count):
        table.hero(table.master, name=f"Recruit {number:03} of the Outer Reaches")
    Character.objects.update(spare=False)


def add_adventures(table, count, state=Adventure.State.COMPLETE):
    campaign, title = table.campaign, "The long way round to the far side of the nebula"
    made = Adventure.objects.bulk_create(
        Adventure(campaign=campaign, title=f"{title} {number}", summary="Words. " * 200, state=state)
        for number in range(count)
    )
    if state != Adventure.State.PLANNED:
        sessions = GameSession.objects.bulk_create(
            GameSession(campaign=campaign, adventure=each, date=date(2020, 1, 1) + timedelta(days=each.pk % 900))
            for each in made * 2
        )
        party = Character.objects.filter(campaign=campaign)[:12]
        Attendance.objects.bulk_create(Attendance(session=each, character=who) for each in sessions for who in party)
    return made


@pytest.mark.parametrize("characters", [6, 40, 200])
def test_the_page_is_small_and_its_queries_do_not_grow(table, characters):
    add_adventures(table, 1)
    add_adventures(table, 1, Adventure.State.PLANNED)
    before = queries_for(table, table.master, "adventures")
    recruit(table, characters - 2)
    add_adventures(table, 300)
    add_adventures(table, 300, Adventure.State.PLANNED)
    for seat in (table.master, table.ana):
        assert len(table.read(seat, "adventures").encode()) <= MOST_BYTES
    assert queries_for(table, table.master, "adventures") == before


def test_links_lead_to_every_cell_and_every_plan(table):
    recruit(table, 12)
    played, plans = add_adventures(table, 20), add_adventures(table, 25, Adventure.State.PLANNED)
    shown = "".join(every_page(table, table.master, "adventures"))
    party = Character.objects.filter(campaign=table.campaign)
    cells = {(adventure.key, who.key) for adventure in played for who in party}
    assert set(re.findall(r"adventures/([\w-]+)/parts/([\w-]+)/", shown)) == cells
    assert all(table.url("adventure", each) in shown for each in plans)
    assert not any(plans[-1].key in page for page in every_page(table, table.ana, "adventures"))


def test_a_character_is_found_by_name(table):
    recruit(table, 14)
    add_adventures(table, 1)
    page = table.client(table.ana).get(table.url("adventures"), {"name": "recruit 013"}).text
    assert "Recruit 013" in page and "Recruit 012" not in page
    assert "No character has that name" in table.client(table.ana).get(table.url("adventures"), {"name": "Zed"}).text


@pytest.mark.parametrize("number", ["2", "99", "-1"])
def test_a_live_update_keeps_the_page_and_one_that_has_gone_is_the_last(table, number):
    oldest = min(add_adventures(table, 31), key=lambda each: (each.sessions.first().date, each.pk))
    assert oldest.key not in table.read(table.ana, "adventures")
    update = table.client(table.ana).get(table.url("adventures"), {"played": number}, headers={"X-Refresh": "1"})
    assert oldest.key in update.text


def test_a_small_campaign_has_no_pages(table):
    add_adventures(table, 30)
    page = table.read(table.master, "adventures")
    assert "Pages of" not in page and "Find a character" not in page
