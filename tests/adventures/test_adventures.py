import datetime
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from campaign.exceptions import Refused
from campaign.feed.models import Entry
from campaign.feed.undo import undo
from campaign.models import Adventure
from campaign.seats.models import Seat
from characters.adventures.attendance_grid import adventures_in
from characters.adventures.services import adventures, sessions
from characters.games.solar_blades.services import abilities, levels, small_rolls
from characters.ledger.audit import audit
from characters.sheets import services as sheets
from characters.sheets.models import Character
from rolls.dice_source import Throw
from tests.support.cast import Table, now
from tests.support.forms import form_on


def credited(table):
    assert audit(table.campaign) == []
    return now(table.kaylia).adventures, now(table.brakka).adventures


def test_start_takes_one_tap_and_ticks_those_connected(table):
    Seat.objects.filter(pk=table.ben.pk).update(seen_at=timezone.now() - datetime.timedelta(days=7))
    table.post(table.master, "start_session")
    session = table.campaign.running_session
    assert [each.character.name for each in session.attendance.all()] == ["Kaylia"]
    assert table.test().session == session
    assert table.post(table.master, "start_session").status_code == 422
    table.post(table.master, "mark_present", table.brakka)
    assert session.attendance.count() == 2


def test_an_adventure_counts_once_however_many_sessions_it_took(table):
    table.play(table.kaylia, table.brakka, state="running")
    table.play(table.kaylia, state="running")
    assert credited(table) == (0, 0)
    assert table.play(table.kaylia).sessions.count() == 3
    assert credited(table) == (1, 1)


def test_the_absent_the_dead_and_the_abandoned_earn_nothing(table):
    table.play(table.kaylia, table.brakka, state="abandoned")
    table.play(table.kaylia)
    table.play(table.kaylia, table.brakka, rulings={table.kaylia: "died"})
    assert credited(table) == (1, 1) and now(table.kaylia).status == Character.Status.DEAD


def test_a_death_marked_on_the_sheet_costs_that_adventure_and_no_earlier_one(table):
    first = table.play(table.kaylia)
    table.play(table.kaylia, state="running")
    sheets.set_status(table.master, table.kaylia, Character.Status.DEAD)
    table.play(table.brakka)
    adventures.reopen(table.master, first)
    adventures.close(table.master, first, None, adventures.Verdict("complete"))
    assert credited(table) == (1, 1)


def test_the_closing_screen_with_overrides_and_a_stale_second_tab(table):
    adventure = table.start().adventure
    form = form_on(table.read(table.master, "close", adventure))
    del form[f"played_{table.brakka.key}"]
    form |= {"state": "complete", "title": "The Wreck", f"ruling_{table.brakka.key}": "credit"}
    form[f"ruling_{table.kaylia.key}"] = "no_credit"
    assert table.post(table.master, "close", adventure, **form).status_code == 200
    assert "closed already" in table.post(table.master, "close", adventure, **form).text
    assert credited(table) == (0, 1) and now(adventure).title == "The Wreck"
    assert table.campaign.running_session is None


def test_whoever_rolled_is_offered_as_having_played(table):
    session = table.start()
    session.attendance.all().delete()
    table.test()
    form = form_on(table.read(table.master, "close", session.adventure))
    assert f"played_{table.kaylia.key}" in form and f"played_{table.brakka.key}" not in form


def test_closing_resets_what_lasts_an_adventure_and_reopening_takes_that_back(table):
    abilities.invoke_complication(table.ana, table.kaylia)
    small_rolls.roll_credits(table.ana, table.kaylia, 0, "", Throw(faces=[6]))
    during = (4, 1, 1)

    def state():
        kaylia = now(table.kaylia)
        return kaylia.luck, kaylia.credits, kaylia.complication_used

    assert state() == during
    adventure = table.play(table.kaylia)
    assert state() == (3, 2, 0)
    adventures.reopen(table.master, adventure)
    assert state() == during and credited(table) == (0, 0)


def test_closing_an_old_adventure_again_resets_nothing_in_the_present_one(table):
    old = table.play(table.kaylia)
    table.start()
    abilities.invoke_complication(table.ana, table.kaylia)
    adventures.reopen(table.master, old)
    adventures.close(table.master, old, None, adventures.Verdict("complete"))
    assert now(table.kaylia).luck == 4 and table.campaign.running_session


def test_undoing_a_closing_takes_back_the_whole_screen(table):
    table.play(table.kaylia, table.brakka, rulings={table.brakka: "died"})
    undo(table.master, Entry.objects.get(kind="closing"))
    assert credited(table) == (0, 0) and now(table.brakka).status == Character.Status.ACTIVE
    session = table.campaign.running_session
    adventures.close(table.master, session.adventure, session, adventures.Verdict("complete"))
    assert credited(table) == (1, 1)


def test_the_grid_corrects_attendance_and_credit(table):
    adventure = table.play(table.kaylia)
    table.post(table.master, "correct_part", adventure, table.brakka, attended=adventure.sessions.get().key)
    undo(table.master, Entry.objects.get(kind="credit", figure=table.kaylia))
    assert credited(table) == (0, 1)
    grid = table.read(table.ana, "adventures")
    assert "not counted" in grid and "Level 1, 1 of 2 to Level 2" in grid
    undo(table.master, Entry.objects.get(kind="undo"))
    assert credited(table) == (1, 1)


def test_an_adventure_taken_back_is_owed_and_the_level_stays(table):
    table.play(table.kaylia)
    second = table.play(table.kaylia)
    levels.level_up(table.ana, table.kaylia, 2, "physique")
    adventures.reopen(table.master, second)
    assert now(table.kaylia).standing == "Level 2, 0 of 3 to Level 3, and 1 owed"


def test_a_running_campaign_is_brought_along(table):
    table.post(table.master, "past_adventure", title="Before", date="2025-03-07", present=table.kaylia.key)
    adventure = Adventure.objects.get()
    table.post(table.master, "past_session", adventure, date="2025-03-14", present=[table.kaylia.key, table.brakka.key])
    assert credited(table) == (1, 1)
    assert table.hero(table.ben, name="Veteran", level=4, progress=2).standing == "Level 4, 2 of 5 to Level 5"
    sessions.discard(table.master, adventure.sessions.last())
    assert credited(table) == (1, 0)


def test_earlier_entries_are_attached_and_let_go(table):
    early, later = table.test(), table.test()
    session = table.start()
    table.post(table.master, "attach_earlier", session, first=early.key)
    assert now(early).session == now(later).session == session
    table.post(table.master, "attach_earlier", session, first=later.key)
    assert (now(early).session, now(later).session) == (None, session)


def test_a_friday_night_stays_one_friday_session(db, monkeypatch):
    table = Table(time_zone="America/New_York")
    clock = [datetime.datetime(2026, 3, 6, 19, tzinfo=ZoneInfo("America/New_York")).astimezone(datetime.UTC)]
    monkeypatch.setattr(timezone, "now", lambda: clock[0])
    session = table.start()
    clock[0] += datetime.timedelta(hours=5, minutes=30)
    after_midnight = table.test()
    with timezone.override("Europe/Berlin"):
        for _ in range(2):
            form = form_on(table.read(table.master, "correct_session", session))
            assert table.post(table.master, "correct_session", session, **form).status_code == 204
        assert "Friday 6 March 2026" in table.read(table.ana, "table")
    assert after_midnight.session == session


def test_a_planned_adventure_is_secret_until_it_starts(table):
    table.post(table.master, "plan_adventure", title="The Traitor")
    assert "The Traitor" not in table.read(table.ana, "adventures") + table.read(table.ana, "table")
    assert table.start().adventure.title == "The Traitor"
    with pytest.raises(Refused, match="has been played"):
        adventures.remove(table.master, Adventure.objects.get())


def test_a_discarded_session_counts_neither_in_the_grid_nor_as_the_last_played(table):
    first = table.play(table.kaylia, state="running")
    second = Adventure.objects.create(campaign=table.campaign, title="Second")
    session = table.start(second)
    adventures.close(table.master, second, session, adventures.Verdict("running"))
    sessions.discard(table.master, table.start(first))
    assert {each: each.session_count for each in adventures_in(table.campaign)} == {first: 1, second: 1}
    assert sessions.next_adventure(table.campaign) == second
