import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.feed.models import Entry
from characters.sheets import services as sheets
from rolls.models import Roll
from rolls.services import corrections


def say(table, text, seat=None, **data):
    return table.post(seat or table.ana, "type_line", text=text, **data)


def readers(table, text):
    return {seat.name for seat in table.campaign.seats.all() if text in table.read(seat, "table")}


def test_the_card_shows_how_it_was_read_and_every_die(table, faces):
    faces(18, 9)
    card = say(table, "2D20d1 khan attacks").text
    assert ">18<" in card and '<s class="pip">9' in card and "khan attacks" in card
    assert Roll.objects.get().total == 18


@pytest.mark.parametrize(
    "text", ["d1!", "99999d6", "/gmrol d20", "1d6r1", "x" * 2001, "  ", "/w Nobody hi", "/w Ben", "a\0"]
)
def test_a_refusal_logs_nothing(table, text):
    before = Entry.objects.count()
    response = say(table, text)
    assert response.status_code == 422 and response["Content-Type"].startswith("text/plain")
    assert Entry.objects.count() == before


def test_a_pasted_card_is_only_a_message(table):
    card = say(table, table.post(table.ana, "solar_blades:test", table.kaylia, attribute="physique").text[:900]).text
    assert card.count("<article") == 1 and 'class="bubble"' in card and 'class="die' not in card


@pytest.mark.parametrize("address", ["Sam Lee", "sam lee:", '"Sam Lee"', "Vex"])
def test_a_whisper_reaches_one_person_and_the_overlord(table, address):
    table.join("Sam")
    table.hero(table.join("Sam Lee"), name="Vex the Quick")
    say(table, f"/w {address} the vault is open")
    assert readers(table, ">the vault is open<") == {"Ana", "Sam Lee", "Olga"}


def test_an_ambiguous_whisper_is_refused(table):
    table.join("Sam Lee"), table.join("Sam Roe")
    assert "Sam Lee or Sam Roe" in say(table, "/w Sam hello").text


def test_a_message_typed_while_rolling_privately_is_not_public(table):
    say(table, "I pocket it", audience="blind")
    assert readers(table, "I pocket it") == {"Ana", "Olga"}


def test_a_message_is_taken_back_by_its_author_or_the_overlord(table):
    for taker in (table.ana, table.master):
        say(table, "Spoiler")
        message = Entry.objects.latest("id")
        assert table.post(table.ben, "undo", message).status_code == 403
        table.post(taker, "undo", message)
    assert readers(table, "Spoiler") == set()


def test_paging_back_neither_repeats_nor_skips_while_others_talk(table):
    Entry.objects.bulk_create(
        Entry(campaign=table.campaign, kind="message", author=table.ana, text=f"old {n}.") for n in range(100)
    )
    page, seen = table.read(table.ben, "table"), []
    while True:
        seen += re.findall(r"old (\d+)\.", page)
        if not (older := re.search(r'hx-get="([^"]+/older/)"', page)):
            break
        say(table, "new")
        page = table.client(table.ben).get(older[1]).text
    assert seen == [str(n) for n in reversed(range(100))]


@pytest.mark.parametrize("page", ["table", "sheet", "progress"])
def test_queries_do_not_grow_with_the_feed_or_the_party(table, page):
    def play():
        corrections.amend(table.master, table.test(mode="positive"), difficulty=2)
        sheets.damage(table.ana, table.kaylia, 1)

    def queries():
        with CaptureQueriesContext(connection) as captured:
            table.read(table.master, page, *[table.kaylia] * (page != "table"))
        return len(captured)

    table.opponent("First"), play(), queries()
    few = queries()
    for n in range(4):
        table.hero(table.join(f"Player {n}"), name=f"Hero {n}"), table.opponent(f"Foe {n}")
    for _ in range(4):
        play()
    assert queries() <= few
