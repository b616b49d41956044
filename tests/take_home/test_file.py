import io
import re

import httpx
import pytest
from bs4 import BeautifulSoup
from PIL import Image

from campaign.notes import services as notes
from campaign.notes.models import Note
from campaign.pictures import services as pictures
from characters.sheets import services as sheets
from rolls.services import rolling
from starledger.take_home import document
from tests.access.test_secrets import SECRET, keep_secrets
from tests.pictures.support import encoded
from tests.support.cast import Table
from tests.support.raiders import RaiderTable


def fetch(table, seat, name="take_home", *args):
    response = table.client(seat).get(table.url(name, *args))
    assert response.streaming and response["Content-Disposition"].startswith("attachment")
    return b"".join(response).decode()


def parsed(*args):
    return BeautifulSoup(fetch(*args), "html.parser")


def write(seat, title, text, **how):
    notes.create(seat, note := Note(), title, text, **how)
    return note


@pytest.mark.parametrize("make", [Table, RaiderTable])
def test_a_file_keeps_every_secret_and_needs_no_server(db, make):
    table = make()
    table.start()
    keys = keep_secrets(table)
    write(table.master, "Rumours", f"Roll 1d6. See [[{SECRET} title|this]]. %% {SECRET} %%", shared=True)
    rolling.type_line(table.ana, "/roll 1d6 Quuxly", "private")
    own, shared = fetch(table, table.ana), fetch(table, table.master, "take_home_table")
    made_for_her, masters = fetch(table, table.master, "take_home_player", table.ana), fetch(table, table.master)
    for file in own, shared, made_for_her:
        assert [each for each in (SECRET, table.campaign.key, *keys) if each in file] == []
    assert "Quuxly" in own and "Quuxly" in made_for_her and "Quuxly" not in shared
    assert SECRET in masters and 'id="sheets"' in own and 'id="sheets"' not in shared
    for file in own, shared, masters:
        page = BeautifulSoup(file, "html.parser")
        assert not page.select("button, form, link, [src], [hx-get], [hx-post]")
        ids = [each["id"] for each in page.select("[id]")]
        assert len(ids) == len(set(ids))
        assert {each["href"] for each in page.select("[href]")} <= {f"#{each}" for each in ids}
        assert not re.search(r'url\((?!"data:)', page.style.string)


def test_numbers_come_with_their_history(table):
    sheets.damage(table.ana, table.kaylia, 3, "A falling crate")
    stories = parsed(table, table.ana).select("#sheets details")
    assert "A falling crate" in next(each.text for each in stories if "Vitality" in each.summary.text)


def test_a_first_award_of_xp_is_in_the_history(db):
    table = RaiderTable()
    table.award(3)
    assert any(", XP 3" in each.text for each in parsed(table, table.ana).select("#sheets summary"))


def test_notes_link_to_each_other_and_a_picture_is_stored_once(table):
    docks = write(table.master, "Docks <script>", "![[map.png]]", shared=True)
    inn = write(table.master, "Inn", "![[map.png]] %% ![[trap.png]] %%", shared=True)
    write(table.master, "Way", "Go to the [[Inn]], [[Kaylia]]. `</main><b>`", shared=True)
    for note in docks, inn:
        pictures.attach(table.master, note, "map.png", encoded())
    pictures.attach(table.master, inn, "trap.png", encoded("blue"))
    pictures.set_picture(table.master, table.kaylia, encoded())
    page = parsed(table, table.ana)
    assert len(page.select("image")) == 1 and len(page.select("#notes svg.picture")) == 2
    assert page.select_one(f'.prose a[href="#note-{inn.key}"]').text == "Inn"
    assert page.select_one(f'.prose a[href="#sheet-{table.kaylia.key}"]').text == "Kaylia"
    assert "Docks <script>" in page.main.text and "</main><b>" in page.main.text


def test_past_the_limit_old_sessions_keep_their_recaps_and_lose_their_rolls(table, monkeypatch):
    table.start()
    table.test(label="Long ago")
    table.campaign.sessions.update(summary="We fled.")
    assert "left out" not in parsed(table, table.ana).select_one("main > header").text
    table.test(label="Lately")
    monkeypatch.setattr(document, "MOST_ROLLS", 1)
    page = parsed(table, table.ana)
    rolls = page.select_one("#rolls").text
    assert "Lately" in rolls and "Long ago" not in rolls and "left out" in rolls
    assert "left out" in page.select_one("main > header").text and "We fled." in page.select_one("#recaps").text


def test_the_offer_comes_after_each_session_until_it_is_closed(table):
    def is_offered():
        return table.url("take_home") in table.read(table.ana, "sheet", table.kaylia)

    assert not is_offered()
    table.play(table.kaylia)
    assert is_offered()
    table.post(table.ana, "close_take_home")
    assert not is_offered()
    table.play(table.kaylia)
    assert is_offered()
    table.start()
    assert not is_offered()


def test_a_page_names_a_manifest_and_icons_that_are_served(server):
    with httpx.Client(base_url=f"http://127.0.0.1:{server.port}", trust_env=False, follow_redirects=True) as stranger:
        response = stranger.get("/")
        assert "manifest-src 'self'" in response.headers["Content-Security-Policy"]
        page = BeautifulSoup(response.text, "html.parser")
        icons = stranger.get(page.select_one("[rel=manifest]")["href"]).json()["icons"]
        icons.append({"src": page.select_one("[rel=apple-touch-icon]")["href"], "sizes": "180x180"})
        for icon in icons:
            assert "{}x{}".format(*Image.open(io.BytesIO(stranger.get(icon["src"]).content)).size) == icon["sizes"]
