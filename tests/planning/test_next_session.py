from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone
from icalendar import Calendar

from campaign.exceptions import Refused
from campaign.feed.undo import undo
from campaign.models import Campaign
from characters.planning import services
from characters.planning.forms import PlanForm
from characters.planning.models import Plan
from tests.server.test_costs import queries
from tests.support.cast import Table


@pytest.fixture
def table(db):
    return Table()


def plan(table, **ahead):
    return services.plan(table.master, timezone.now() + timedelta(**ahead))


def say(table, who, answer="yes", by=None):
    services.reply(by or who, who, answer, Plan.objects.get().stamp)


def sheet(table):
    return table.read(table.ana, "sheet", table.kaylia)


def event(table):
    return Calendar.from_ical(table.client(table.ana).get(table.url("next_session_calendar")).content).events[0]


def test_a_yes_is_for_one_time_only_and_an_undo_brings_it_back(table):
    plan(table, days=2)
    say(table, table.ana)
    old, first = Plan.objects.get().stamp, event(table)
    assert 'class="primary" aria-pressed="true"' in sheet(table)
    moved = plan(table, days=3)
    assert 'class="primary" aria-pressed="true"' not in sheet(table)
    assert "before it moved" in sheet(table)
    with pytest.raises(Refused, match="just been moved"):
        services.reply(table.ana, table.ana, "yes", old)
    undo(table.master, moved)
    assert 'class="primary" aria-pressed="true"' in sheet(table)
    assert (event(table).uid, event(table).start, event(table).sequence) == (first.uid, first.start, 2)
    services.cancel(table.master, old)
    assert event(table)["status"] == "CANCELLED"
    assert 'id="next-session"' not in sheet(table)


def test_it_costs_a_sheet_no_query_and_is_not_shown_in_play(table):
    before = queries(lambda: sheet(table))
    plan(table, days=2)
    say(table, table.ana)
    assert queries(lambda: sheet(table)) == before
    table.start()
    assert 'id="next-session"' not in sheet(table)


@pytest.mark.parametrize(("hours", "present"), [(1, True), (48, False)])
def test_those_who_said_yes_are_present_at_the_planned_session_only(table, hours, present):
    plan(table, hours=hours)
    say(table, table.ana, by=table.master)
    say(table, table.ben, "no")
    table.start()
    marked = table.campaign.running_session.attendance.values_list("character", flat=True)
    assert list(marked) == ([table.kaylia.pk] if present else [])


def test_the_game_master_answers_for_someone_with_no_device(table):
    vex = table.hero(table.master, name="Vex")
    plan(table, days=1)
    table.post(table.master, "reply_to_plan", vex, answer="maybe", when=Plan.objects.get().stamp)
    assert '<span class="tag">Maybe</span>' in table.read(table.ana, "next_session")


def test_the_hour_is_kept_across_a_change_of_summer_time(monkeypatch):
    campaign, last = Campaign(time_zone="Europe/Berlin"), datetime(2030, 3, 29, 18, tzinfo=UTC)
    monkeypatch.setattr(timezone, "now", lambda: last + timedelta(days=1))
    with timezone.override(campaign.zone):
        assert "2030-04-05T19:00" in str(PlanForm(None, campaign, Plan(starts_at=last)))
        assert "clocks change" in str(PlanForm({"starts_at": "2030-03-31T02:30"}, campaign, None).errors)
