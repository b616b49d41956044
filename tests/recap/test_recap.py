from datetime import timedelta

import pytest
from markdown_it import MarkdownIt

from campaign.campaigns import archiving
from campaign.chat import services as messages
from campaign.feed.models import Entry
from campaign.feed.undo import undo
from campaign.models import GameSession
from campaign.notes import services as notes
from campaign.notes.models import Note
from characters.adventures.services import sessions
from characters.combat.services import fights
from characters.games.solar_blades.services import levels
from characters.sheets import services as sheets
from characters.sheets.models import Character
from rolls.services import corrections
from starledger.recap import recap_text, services
from starledger.recap.last_time import OPENING_ROLLS
from starledger.recap.recaps import Recap
from tests.history.support import copies, end, get, keys_on, words_of
from tests.support.cast import now


def recap_of(seat, session):
    return Recap(now(seat), now(session))


def test_an_adventure_counts_for_them_all_however_their_names_sort(table):
    elodie = table.hero(table.join("Cleo"), name="Élodie")
    session = table.start()
    session.attendance.all().delete()
    party = [table.kaylia, table.brakka, elodie]
    for hero in party:
        sessions.mark_present(table.master, hero)
    end(table, *party, state="complete")
    assert "counts for them all." in recap_text.markdown(recap_of(table.ana, session))


def test_the_recap_is_written_from_the_record(table):
    session = table.start()
    session.attendance.all().delete()
    arrival = sessions.mark_present(table.master, table.brakka)
    table.test(typed=[13])
    table.test(hero=table.brakka, typed=[20])
    table.test("agility", difficulty=6, typed=[7])
    corrections.set_void(table.master, table.test(typed=[20]), True)
    bots = [table.opponent(), table.opponent()]
    fights.set_order(table.master, [table.kaylia, *bots])
    sheets.damage(table.master, bots[1], 8)
    sheets.damage(table.master, table.kaylia, 14)
    fights.end(table.master)
    sheets.damage(table.master, table.brakka, 17)
    sheets.set_status(table.master, table.brakka, Character.Status.DEAD)
    table.give(table.kaylia, "Star map")
    end(table, table.kaylia, table.brakka, state="complete")
    GameSession.objects.update(ended_at=session.started_at + timedelta(minutes=150))

    story = [
        "A fight against Death Bot (×2) lasted 1 round. Death Bot 2 and Kaylia fell.",
        "Brakka fell outside a fight.",
        "Brakka died.",
        "The adventure is complete, and counts for Kaylia.",
    ]
    assert recap_text.markdown(recap_of(table.ana, session)).split("\n\n")[2:] == [
        "Brakka and Kaylia played for 2 hours 30 minutes.",
        "## Fights and fates",
        "\n".join(f"- {sentence}" for sentence in story),
        "## Loot",
        "- Kaylia: Star map",
        "## Who was there",
        f"- Brakka (Ben), from {arrival.at:%H:%M}\n- Kaylia (Ana)",
        "## The dice",
        "- About as expected: the party passed 2 of 3 tests, where the odds gave 1.5.\n"
        "- Brakka: passed 0 of 1\n- Kaylia: passed 2 of 2",
        "## Least likely results",
        "- Kaylia, Agility: 7, Success (10% to succeed)\n- Brakka, Physique: 20, Fumble (75% to succeed)",
        "## Criticals",
        "- Kaylia, Physique: 13, Critical (65% to succeed)",
        "## Fumbles",
        "- Brakka, Physique: 20, Fumble (75% to succeed)\n",
    ]
    words = words_of(get(table, table.ana, "session", session))
    parts = ["Brakka Ben from ", " ".join(story), "Loot Star map Kaylia", "The dice"]
    assert sorted(parts, key=words.index) == parts


def test_handouts_and_people_come_before_the_dice_and_only_for_their_readers(table):
    session = table.start()
    table.test(typed=[13])
    letter, smuggler, whisper = Note(), Note(kind="person"), Note()
    for note, title, reader in (letter, "A letter", None), (smuggler, "Old Mag", None), (whisper, "Psst", table.ben):
        notes.create(table.master, note, title, "Words")
        notes.hand_out(table.master, note, reader)
    parts = ["Pictures and handouts", "A letter", "People and places", "Old Mag", "The dice"]
    for text in table.read(table.ana, "session", session), recap_text.markdown(recap_of(table.ana, session)):
        assert sorted(parts, key=text.index) == parts and "Psst" not in text
    assert "Psst" in recap_text.markdown(recap_of(table.ben, session))


def test_a_recap_says_when_it_has_more_stars_than_it_shows(table, monkeypatch):
    monkeypatch.setattr("starledger.recap.recaps.MOST_STARRED", 2)
    session = table.start()
    for word in ("One", "Two", "Three"):
        services.set_star(table.ben, messages.say(table.ben, word), True)
    assert "1 to 2 of 3 starred moments" in table.read(table.ana, "session", session)
    assert "3 to 3 of 3" in table.client(table.ana).get(table.url("session", session), {"stars": 2}).text
    assert "- Ben: Two\n- and 1 more" in recap_text.markdown(recap_of(table.ana, session))


def test_the_opening_recalls_stars_first_and_then_what_else_there_is_room_for(table):
    session = table.start()
    table.test("agility", difficulty=6, typed=[7])
    table.give(table.kaylia, "Star map")
    services.set_star(table.ben, messages.say(table.ben, "Never again."), True)
    assert recap_text.highlights(recap_of(table.ana, session)) == [
        "Ben: Never again.",
        "Kaylia: Star map",
        "Kaylia, Agility: 7, Success (10% to succeed)",
    ]


def test_what_was_undone_leaves_the_recap(table):
    session = table.start()
    undo(table.master, sheets.damage(table.master, table.kaylia, 14))
    undo(table.master, table.give(table.kaylia, "Star map").changes.first().entry)
    recap = recap_of(table.ana, session)
    assert (recap.fighting.other_falls, recap.loot) == ([], [])


def test_what_was_undone_and_redone_is_back_in_the_recap(table):
    session = table.start()
    for entry in (sheets.damage(table.master, table.kaylia, 14), table.give(table.kaylia, "Map").changes.first().entry):
        undo(table.master, undo(table.master, entry))
    recap = recap_of(table.ana, session)
    assert (list(recap_text.events(recap)), recap_text.highlights(recap)) == (["Kaylia fell."], ["Kaylia: Map"])


def test_a_correction_is_no_fall_and_no_death(table):
    sheets.damage(table.master, table.kaylia, 14)
    session = table.start()
    undo(table.master, sheets.heal(table.master, table.kaylia, 5))
    for status in (Character.Status.DEAD, Character.Status.ACTIVE):
        sheets.set_status(table.master, table.brakka, status)
    assert list(recap_text.events(recap_of(table.ana, session))) == []


def test_a_fight_that_outlasts_its_session_is_told_in_both(table):
    first, bot, troll = table.start(), table.opponent(), table.opponent("Troll")
    fights.set_order(table.master, [table.kaylia, bot, troll])
    assert list(recap_text.events(recap_of(table.ana, first))) == ["A fight against Death Bot and Troll is in round 1."]
    end(table, table.kaylia)
    second = table.start()
    sheets.damage(table.master, troll, 8)
    fights.end(table.master)
    assert [list(recap_text.events(recap_of(table.ana, each))) for each in (first, second)] == [
        ["A fight against Death Bot and Troll was not over yet."],
        ["A fight against Death Bot and Troll went on, and ended in round 1. Troll fell."],
    ]


def test_a_foe_taken_out_of_the_order_after_its_fall_was_still_fought(table):
    session, bot, troll = table.start(), table.opponent(), table.opponent("Troll")
    fights.set_order(table.master, [table.kaylia, bot, troll])
    sheets.damage(table.master, troll, 8)
    fights.set_order(table.master, [table.kaylia, bot])
    assert "against Death Bot and Troll" in next(recap_text.events(recap_of(table.ana, session)))


def test_a_session_ended_the_next_day_lasted_as_long_as_its_play(table):
    session = table.start()
    rolls = [table.test(), table.test(seat=table.master, audience="private")]
    end(table, table.kaylia)
    for hours, entry in enumerate(rolls, 3):
        Entry.objects.filter(pk=entry.pk).update(at=session.started_at + timedelta(hours=hours))
    GameSession.objects.update(ended_at=session.started_at + timedelta(hours=15))
    assert [recap_of(seat, session).length for seat in (table.ana, table.master)] == ["3 hours", "3 hours"]


def test_a_success_at_a_cost_is_not_among_what_should_have_worked(table):
    session = table.start()
    paid, missed = (table.test(hero=table.brakka, difficulty=1, typed=[1]) for _ in range(2))
    corrections.note_cost(table.master, paid, "The rope frays")
    assert [each.roll.entry for each in recap_of(table.ana, session).upsets] == [missed]


def test_an_archived_recap_offers_nothing_that_would_be_refused(table):
    session, offers = table.start(), ("Add a summary", "Attendance</button>", "Star this moment")
    for archived in (False, True):
        archiving.set_archived(table.master, archived)
        assert [each in table.read(table.master, "session", session) for each in offers] == [not archived] * 3


def test_a_level_taken_after_the_closing_screen_belongs_to_that_session(table, faces):
    table.play(table.kaylia)
    table.play(table.kaylia)
    faces(20, 1, 1)
    levels.level_up(table.ana, table.kaylia, 2, "physique")
    table.start()
    earlier, earned, running = (recap_of(table.ben, each).growth for each in GameSession.objects.order_by("id"))
    assert earlier == running == []
    ((headline, numbers),) = earned[0].gains
    assert headline == "Reached Level 2" and "Vitality 14 → " in numbers


def test_the_timeline_is_whole_and_in_order(table):
    session = table.start()
    copies(table.test(), 60)
    first = get(table, table.ana, "session", session)
    rest = get(table, table.ana, "session_timeline", session, first.context["later"], htmx=True)
    assert keys_on(first) + keys_on(rest) == [each.key for each in session.entries.filter(quiet=False).order_by("id")]
    assert "Later entries" not in rest.text


def test_a_moment_stays_starred_until_the_last_star_is_taken_off(table):
    session, entry = table.start(), table.test()
    for seat, star, count in [
        (table.ana, "yes", 1),
        (table.ana, "yes", 1),
        (table.ben, "yes", 1),
        (table.ana, "no", 1),
        (table.ben, "no", 0),
    ]:
        assert f'aria-pressed="{str(star == "yes").lower()}"' in table.post(seat, "star", entry, star=star).text
        assert len(recap_of(table.master, session).starred) == count


def test_the_second_writer_of_a_summary_is_warned_and_keeps_their_text(table):
    session = table.start()
    table.post(table.master, "session_summary", session, summary="First\r\nversion", replacing="")
    clash = table.post(table.master, "session_summary", session, summary="Second", replacing="")
    assert clash.status_code == 422 and "Second</textarea>" in clash.text and "Someone has saved" in clash.text
    assert now(session).summary == clash.context["form"]["replacing"].value() == "First\nversion"
    table.post(table.master, "session_summary", session, summary="Second", replacing="First\r\nversion")
    assert now(session).summary == "Second"


def test_the_next_session_opens_with_the_recap(table):
    first = table.start()
    end(table, table.kaylia)
    services.summarise(table.master, first, "The vault is open.", "")
    assert "Read the recap" in table.read(table.ana, "table")
    table.start()
    for seat in (table.master, table.ana):
        assert "The vault is open. Kaylia played for 1 minute." in words_of(get(table, seat, "table"))
    assert table.url("session", first) in table.read(table.ana, "sheet", table.kaylia)
    assert "The vault is open." in get(table, table.ana, "session", first, htmx=True).text

    copies(table.test(hero=table.brakka, audience="private"), OPENING_ROLLS)
    assert "The vault is open." in table.read(table.ana, "table")
    assert table.url("session", first) in table.read(table.ana, "sheet", table.kaylia)
    copies(table.test(), OPENING_ROLLS - 1)
    assert "The vault is open." not in table.read(table.ana, "table")
    assert table.url("session", first) not in table.read(table.ana, "sheet", table.kaylia)


@pytest.mark.parametrize("text", ["*a* _b_ `c`", "[x](http://y) <b>&amp;", "# Title", "- item", "12. item", "a\n==="])
def test_peoples_words_stay_words_in_markdown(table, text):
    session = table.start()
    services.summarise(table.master, session, text, "")
    summary = MarkdownIt().parse(recap_text.markdown(recap_of(table.ana, session)))[7]
    assert "".join(part.content or "\n" for part in summary.children) == text


def test_a_session_entered_afterwards_has_a_page(table):
    adventure = table.play(table.kaylia)
    sessions.add_past(table.master, adventure, adventure.sessions.get().date - timedelta(days=9), [table.brakka])
    words = words_of(get(table, table.ana, "session", adventure.sessions.first()))
    assert "Brakka played." in words and "there is no record of it" in words
