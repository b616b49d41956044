from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone
from icalendar import Calendar

from campaign.exceptions import Refused
from campaign.feed.undo import undo
from campaign.models import Campaign
from characters.adventures.models import Attendance
from characters.adventures.services import sessions
from characters.encounters.models import Encounter, Member
from characters.planning import services
from characters.planning.forms import PlanForm
from characters.planning.models import Plan
from characters.sheets.models import Character
from tests.encounters.support import in_library
from tests.server.test_costs import queries
from tests.support.cast import Table
from tests.transfer.support import exported, imported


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
    assert queries(lambda: sheet(table)) <= before
    table.start()
    assert 'id="next-session"' not in sheet(table)


@pytest.mark.parametrize(("hours", "is_planned"), [(1, True), (48, False)])
def test_a_yes_is_offered_first_at_the_planned_session_and_marks_nobody_present(table, hours, is_planned):
    plan(table, hours=hours)
    say(table, table.ben, by=table.master)
    table.campaign.seats.update(seen_at=None)
    started = sessions.start(table.master)
    assert not Attendance.objects.exists()
    assert (f"Said yes, but not connected: {table.brakka}." in started.text) == is_planned
    page = table.read(table.master, "table")
    assert (page.index(f"member-{table.brakka.key}") < page.index(f"member-{table.kaylia.key}")) == is_planned


@pytest.mark.parametrize(("answer", "is_present"), [("yes", True), ("maybe", True), ("no", False)])
def test_someone_with_no_device_is_present_unless_they_said_no(table, answer, is_present):
    Character.objects.filter(pk=table.kaylia.pk).update(player=None, played_by="Cy")
    plan(table, hours=1)
    say(table, table.kaylia, answer, by=table.master)
    sessions.start(table.master)
    assert Attendance.objects.filter(character=table.kaylia).exists() == is_present


def test_the_game_master_answers_for_someone_with_no_device(table):
    vex = table.hero(table.master, name="Vex")
    Character.objects.filter(pk=vex.pk).update(spare=False)
    plan(table, days=1)
    table.post(table.master, "reply_to_plan", vex, answer="maybe", when=Plan.objects.get().stamp)
    assert '<span class="tag">Maybe</span>' in table.read(table.ana, "next_session")


def test_the_hour_is_kept_across_a_change_of_summer_time(monkeypatch):
    campaign, last = Campaign(time_zone="Europe/Berlin"), datetime(2030, 3, 29, 18, tzinfo=UTC)
    monkeypatch.setattr(timezone, "now", lambda: last + timedelta(days=1))
    with timezone.override(campaign.zone):
        assert "2030-04-05T19:00" in str(PlanForm(None, campaign, Plan(starts_at=last)))
        assert "may not exist" in str(PlanForm({"starts_at": "2030-03-31T02:30"}, campaign, None).errors)


def test_a_forecast_can_be_for_those_who_said_yes(table):
    encounter = Encounter.objects.create(adventure=table.campaign.adventures.create(title="Ambush"), name="Wolves")
    Member.objects.create(encounter=encounter, opponent=in_library(table, "Wolf"), count=1)
    plan(table, days=2)
    say(table, table.ana)
    assert "party of 2" in table.read(table.master, "forecast", encounter)
    assert "party of 1" in table.client(table.master).get(table.url("forecast", encounter) + "?coming").text


def test_the_plan_and_its_answers_travel_in_an_export(table):
    plan(table, days=2)
    say(table, table.ana)
    imported(exported(table.campaign))
    copy = Plan.objects.exclude(campaign=table.campaign).get()
    assert list(copy.campaign.replies.values_list("seat__name", "given_for")) == [("Ana", copy.starts_at)]
