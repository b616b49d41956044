import asyncio
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from django.conf import settings
from django.test import AsyncRequestFactory

from campaign import downloads
from characters.games.solar_blades.services import heroes
from characters.sheets import services as sheets
from rolls.services import rolling
from tests.history.support import copies, get, rows_of
from tests.support.cast import Table
from tests.support.remote import session_cookie


def test_a_row_says_who_rolled_what_and_how_it_went(table, faces):
    faces(17, 4)
    table.test(difficulty=2, mode="positive", label="the door")
    (row,) = rows_of(get(table, table.ben, "history_csv"))
    wanted = {
        "Character": "Kaylia",
        "Player": "Ana",
        "Tested": "Physique",
        "Label": "the door",
        "Score": "13",
        "Difficulty": "2",
        "Die": "Positive",
        "Faces": "17 4",
        "Chosen face": "4",
        "Outcome": "Success",
        "Chance": "0.7975",
        "Real dice": "",
    }
    assert {name: row[name] for name in wanted} == wanted


def test_a_negative_total_stays_a_number(table, faces):
    faces(1, 2)
    rolling.type_line(table.ana, "2d6-5", "everyone")
    (row,) = rows_of(get(table, table.ana, "history_csv"))
    assert (row["Faces"], row["Chosen face"], row["Total"]) == ("1 2", "", "-2")


@pytest.mark.parametrize("text", ["=1+1", "+SUM(A1)", "-2+3", "@cmd", "\t=1+1", "\r=1+1"])
def test_text_never_becomes_a_formula(table, text):
    table.test(label=text)
    assert rows_of(get(table, table.ana, "history_csv"))[0]["Label"] == f"'{text.strip()}"


def test_odd_names_survive_and_excel_is_told_the_encoding(table):
    name = 'Zoë "<b>", 🎲'
    hero = table.hero(table.ana, name=name)
    table.test(hero=hero)
    for address in (["history_csv"], ["ledger_csv", hero]):
        assert next(iter(get(table, table.ana, *address))).startswith(b"\xef\xbb\xbf")
        assert {row["Character"] for row in rows_of(get(table, table.ana, *address))} == {name}


def test_a_ledger_adds_up_to_the_sheet(table, monkeypatch):
    monkeypatch.setattr(downloads, "BATCH", 50)
    for _ in range(120):
        heroes.add_credit_points(table.ana, table.kaylia, 1, "=scrap")
    sheets.damage(table.ana, table.kaylia, 3)
    rows = rows_of(get(table, table.ana, "ledger_csv", table.kaylia))
    assert sum(int(row["Change"]) for row in rows if row["What"] == "Credit Points") == 120
    assert [(row["After"], row["Change"]) for row in rows if row["What"] == "Vitality"] == [("14", "14"), ("11", "-3")]


def test_under_asgi_a_chunk_is_made_only_when_the_last_was_sent():
    made = []

    def chunks():
        for text in "abc":
            made.append(text)
            yield text

    async def first_chunk():
        return await anext(aiter(downloads.download(AsyncRequestFactory().get("/"), "a.txt", "text/plain", chunks())))

    # On a thread of its own, as Playwright may be running a loop on this one.
    with ThreadPoolExecutor() as pool:
        assert (pool.submit(asyncio.run, first_chunk()).result(), made) == (b"a", ["a"])


def test_the_real_server_sends_a_long_file_whole(server):
    table = Table()
    copies(table.test(), 1200)
    cookies = {settings.SESSION_COOKIE_NAME: session_cookie(table.ana)}
    response = httpx.get(f"http://127.0.0.1:{server.port}{table.url('history_csv')}", cookies=cookies, trust_env=False)
    assert response.headers["transfer-encoding"] == "chunked"
    assert len(response.text.splitlines()) == 1202
