import io
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from PIL import Image

from campaign.accounts.links import MAX_WRONG_GUESSES
from campaign.chat import services as messages
from campaign.notes import services as notes
from campaign.notes.models import Note
from campaign.pictures import services as pictures
from campaign.pictures import showing
from campaign.pictures.encoding import encode
from starledger.screen import pairing
from starledger.screen.models import Screen
from starledger.screen.views import COOKIE
from tests.access.test_secrets import SECRET, keep_secrets
from tests.support.remote import Remote


def paired(table, client=None):
    client = client or Client()
    assert client.post(pairing.make_link(table.campaign)).url == "/screen/"
    return client


def a_picture(colour):
    file = io.BytesIO()
    Image.new("RGB", (60, 40), colour).save(file, "PNG")
    return encode(file.getvalue())


def test_a_code_pairs_a_screen_that_holds_no_seat_and_can_be_cut_off(table):
    tv = Client()
    assert "Void Run" not in tv.get("/screen/").text
    screen = Screen.objects.get()
    table.post(table.master, "screens", code=f"{screen.code[:3]} {screen.code[3:]}".lower())
    table.test(typed=[7], label="Vaulting")
    page = tv.get("/screen/").text
    assert "Void Run" in page and "Vaulting" in page and "Brakka" in page
    assert table.campaign.seats.count() == 3
    assert tv.get(table.url("table")).url.startswith("/sign-in/")
    table.post(table.master, "cut_off_screen", screen)
    assert "Void Run" not in tv.get("/screen/").text


def test_codes_expire_and_guessing_is_limited(table):
    stale, _ = pairing.ask_for_code("tv")
    fresh, _ = pairing.ask_for_code("tv")
    Screen.objects.filter(pk=stale.pk).update(expires_at=timezone.now() - timedelta(seconds=1))
    for _ in range(MAX_WRONG_GUESSES):
        assert table.post(table.master, "screens", code=stale.code).status_code == 422
    assert table.post(table.master, "screens", code=fresh.code).status_code == 429
    assert not table.campaign.screens.exists()


def test_a_device_gets_only_so_many_codes(db):
    answers = [Client().get("/screen/").status_code for _ in range(pairing.MOST_CODES_PER_ADDRESS + 1)]
    assert answers[-2:] == [200, 429]


def test_a_link_is_spent_by_continue_and_not_by_a_preview(table):
    path = pairing.make_link(table.campaign)
    assert "Continue" in Client().get(path).text
    assert [Client().post(path).status_code for _ in range(2)] == [302, 404]


def test_the_invite_shows_only_if_the_game_master_says_so_and_it_is_open(table):
    tv = paired(table)
    assert "Scan to join" not in tv.get("/screen/").text
    table.post(table.master, "screen_invite", Screen.objects.get(), shown="yes")
    assert "Scan to join" in tv.get("/screen/").text
    table.post(table.master, "change_invite", open="no")
    assert "Scan to join" not in tv.get("/screen/").text


def test_a_deleted_campaign_leaves_its_screen(table):
    tv, campaign = paired(table), table.campaign
    campaign.deleted_at = timezone.now()
    campaign.save()
    assert "Void Run" not in tv.get("/screen/").text


@pytest.mark.parametrize("who", ["screen", "player"])
def test_no_page_or_picture_holds_a_secret(table, who):
    session = table.start()
    table.test(typed=[7])
    keys = keep_secrets(table)
    table.test(seat=table.ben, hero=table.brakka, audience="private", label=SECRET)
    shared, private = Note(), Note()
    notes.create(table.master, shared, "The docks", f"Fog. [[Spy|Someone]] ![[map.png]]\n\n%%{SECRET} ![[lair.png]]%%")
    notes.create(table.master, private, SECRET, "![[plan.png]]")
    seen, *unseen = (a_picture(colour) for colour in ("red", "green", "blue", "white"))
    pictures.attach(table.master, shared, "lair.png", unseen[0])
    pictures.attach(table.master, shared, "map.png", seen)
    pictures.attach(table.master, private, "plan.png", unseen[1])
    pictures.set_picture(table.master, table.opponent(f"{SECRET} Spy", hidden=True), unseen[2])
    showing.show_note(table.master, shared)
    if who == "screen":
        # The game master's own browser, as when a window is shared in a call.
        client, base, pages = paired(table, table.client(table.master)), "/screen/", ["/screen/"]
    else:
        client, base = table.client(table.ana), table.campaign.get_absolute_url()
        pages = [table.url("session", session), table.url("session_markdown", session), table.url("note", shared)]
    sent = "".join(client.get(page).text for page in pages)
    assert "The docks" in sent and "Fog." in sent
    secrets = [SECRET, "lair.png", private.key, *keys, *(each.digest for each in unseen)]
    assert [each for each in secrets if each in sent] == []
    answers = [client.get(f"{base}pictures/{each.digest}/page/").status_code for each in (seen, *unseen)]
    assert answers == [200, 404, 404, 404]


def test_the_stream_holds_no_secret_and_ends_when_cut_off(server, table):
    cookies = {COOKIE: paired(table).cookies[COOKIE].value}
    with Remote(server, table.master) as master, Remote(server, "") as tv:
        tv.cookies.update(cookies)
        with tv.stream("GET", "/screen/stream/") as stream:
            lines, received = stream.iter_lines(), ""
            next(lines)
            keys = keep_secrets(table)
            messages.say(table.master, "The end")
            with master.listen(table.url("stream")):
                while "The end" not in received:
                    received += next(lines)
            master.post(table.url("cut_off_screen", Screen.objects.get()))
            received += "".join(lines)
        assert tv.get("/screen/stream/").status_code == 204
    assert [each for each in (SECRET, *keys) if each in received] == []
