import datetime
import re

import pytest

from campaign.exceptions import Refused
from campaign.feed.models import Entry
from campaign.feed.undo import undo
from campaign.models import Adventure
from campaign.seats import services as seats
from characters.adventures.services import sessions
from characters.games.solar_blades.services import attribute_tests
from characters.games.solar_blades.services.attribute_tests import Circumstances
from characters.ledger.audit import audit
from characters.sheets import services as sheets
from characters.sheets.models import Character
from rolls.dice_source import Throw
from tests.support.cast import now
from tests.support.forms import form_on

DEAD = Character.Status.DEAD


@pytest.fixture(autouse=True)
def clean_audit(table):
    yield
    assert audit(table.campaign) == []


def submit(table, name, *args, **changes):
    return table.post(table.master, name, *args, **form_on(table.read(table.master, name, *args)) | changes)


def asked(table):
    table.post(table.master, "solar_blades:ask", test="agility")
    return [each.figure.name for each in Entry.objects.filter(kind="request").last().request.answers.all()]


def test_unticking_someone_stands_even_if_the_game_master_rolled_for_them(table):
    session = table.start()
    table.test(seat=table.master, hero=table.brakka)
    submit(table, "correct_session", session, present=table.kaylia.key)
    assert asked(table) == ["Kaylia"]
    submit(table, "close", session.adventure, state="complete")
    assert (now(table.kaylia).adventures, now(table.brakka).adventures) == (1, 0)


def test_a_new_character_and_one_with_no_device_are_in_by_default(table):
    offline = table.hero(table.master, name="Offline")
    sheets.hand_over(table.master, offline, None, played_by="Sam")
    session, late, spare = table.start(), table.hero(table.join("Zed"), name="Zed"), table.hero(table.master)
    assert asked(table) == ["Kaylia", "Brakka", "Offline", "Zed"]
    submit(table, "close", session.adventure, state="complete")
    assert [now(each).adventures for each in (offline, late, spare)] == [1, 1, 0]


def test_a_removed_players_character_is_not_in_by_default(table):
    seats.remove_player(table.master, table.ben)
    assert [each.character.name for each in table.start().attendance.all()] == ["Kaylia"]


def test_pages_opened_earlier_leave_a_later_arrival_present(table):
    session = table.start()
    attendance = form_on(table.read(table.master, "correct_session", session))
    closing = form_on(table.read(table.master, "close", session.adventure))
    late = table.hero(table.join("Zed"), name="Zed")
    table.post(table.master, "correct_session", session, **attendance)
    table.post(table.master, "close", session.adventure, **closing | {"state": "complete"})
    assert now(late).adventures == 1


def test_a_cell_opened_earlier_changes_only_what_was_changed_in_it(table):
    adventure = table.play(table.kaylia)
    cell = form_on(table.read(table.master, "correct_part", adventure, table.brakka))
    submit(table, "correct_part", adventure, table.brakka, attended=adventure.sessions.get().key)
    table.post(table.master, "correct_part", adventure, table.brakka, **cell)
    assert now(table.brakka).adventures == 1


def test_editing_only_the_level_keeps_the_adventures_survived(table):
    for _ in range(3):
        table.play(table.kaylia)
    assert now(table.kaylia).progress_text == "2 of 2 to Level 2, and 1 to spare"
    seen = []
    for level in (2, 4, 2):
        submit(table, "edit_sheet", table.kaylia, level=level)
        seen.append(now(table.kaylia).progress_text)
    assert seen == ["1 of 3 to Level 3", "0 of 5 to Level 5", "1 of 3 to Level 3"]


def test_a_past_adventure_leaves_out_whoever_brought_their_adventures_along(table):
    veteran = table.hero(table.ben, name="Veteran", level=4)
    for title in ("One", "Two"):
        submit(table, "past_adventure", title=title)
    assert (now(table.kaylia).adventures, now(veteran).progress) == (2, 0)


def test_a_past_adventure_is_in_the_past_and_can_be_removed(table):
    next_week = datetime.date.today() + datetime.timedelta(7)  # noqa: DTZ011
    assert "still to come" in submit(table, "past_adventure", title="Typo", date=next_week).text
    assert not Adventure.all_objects.exists()
    submit(table, "past_adventure", title="Typo")
    table.post(table.master, "drop_plan", Adventure.objects.get())
    assert (Adventure.objects.count(), table.campaign.sessions.count(), now(table.kaylia).adventures) == (0, 0, 0)
    undo(table.master, Entry.objects.get(kind="removal"))
    assert (Adventure.objects.count(), table.campaign.sessions.count(), now(table.kaylia).adventures) == (1, 1, 1)


def test_died_in_a_cell_takes_the_character_out_of_play(table):
    adventure = table.play(table.kaylia)
    submit(table, "correct_part", adventure, table.kaylia, ruling="died")
    assert (now(table.kaylia).status, now(table.kaylia).adventures) == (DEAD, 0)
    submit(table, "correct_part", adventure, table.kaylia, ruling="")
    assert (now(table.kaylia).status, now(table.kaylia).adventures) == (0, 1)


def test_the_dead_neither_attack_nor_are_waited_for(table):
    request = attribute_tests.ask(table.master, sessions.party(table.campaign), "agility", Circumstances(), "everyone")
    died = sheets.set_status(table.master, table.kaylia, DEAD)
    with pytest.raises(Refused, match="Kaylia is dead"):
        attribute_tests.attack(table.ana, table.kaylia, None, None, Circumstances(), Throw())
    assert [each.waiting for each in request.request.answers.all()] == [False, True]
    undo(table.master, died)
    assert [each.waiting for each in request.request.answers.all()] == [True, True]


def test_progress_explains_both_of_its_numbers(table):
    veteran = table.hero(table.ben, level=4, progress=2)
    page = table.read(table.ben, "number", veteran, "adventures")
    assert re.search(r"Level 4 took 9 \(2 \+ 3 \+ 4\) of the 11 survived, which leaves 2\. Level 5 takes 5 more", page)


@pytest.mark.parametrize(("typed", "expected"), [("+3", 10), ("−2", 5), ("+ 99", 14), ("3", 3), ("+7", 14), ("7", 7)])
def test_a_signed_number_is_a_change(table, typed, expected):
    sheets.damage(table.ana, table.kaylia, 7)
    assert submit(table, "edit_sheet", table.kaylia, vitality=typed).status_code == 204
    assert now(table.kaylia).vitality == expected


def test_progress_that_is_owed_is_no_change_when_left_alone(table):
    veteran = table.hero(table.ben, level=2, progress=-1)
    submit(table, "edit_sheet", veteran, luck=4)
    assert (now(veteran).luck, now(veteran).progress) == (4, -1)
