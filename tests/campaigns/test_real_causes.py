"""A page that no longer opens says why, to those who may know."""

import html
import re
from datetime import timedelta

from django.utils import timezone

from campaign.accounts import services as accounts
from campaign.campaigns import archiving
from campaign.models import Campaign
from campaign.seats import services as seats
from characters.adventures.services import sessions
from characters.sheets import services as sheets
from starledger.transfer import cleanup
from tests.support.cast import HTMX, client_for

NOWHERE = "0" * 16


def told(client, url):
    """The message, which a button gets too."""
    page, for_button = client.get(url), client.get(url, headers=HTMX)
    assert page.status_code == for_button.status_code == 404
    assert html.unescape(re.search(r"</h1>\s*<p>(.*?)</p>", page.text)[1]) == for_button.text
    return for_button.text


def has_played(table, seat):
    table.read(seat, "table")
    return table.client(seat)


def move_seat(table, seat):
    seats.answer_claim(table.master, seats.claim_seat(table.campaign, None, seat), approve=True)


def test_a_removed_player_is_told_so(table):
    ben = has_played(table, table.ben)
    seats.remove_player(table.master, table.ben)
    assert told(ben, table.url("sheet", table.brakka)).startswith("The Overlord has removed you from this campaign.")


def test_only_a_seat_that_has_moved_is_said_to_have(table):
    ben = has_played(table, table.ben)
    move_seat(table, table.ben)
    assert told(ben, table.url("table")).startswith("Your seat has moved to another device.")
    archiving.delete(table.master)
    assert told(ben, table.url("table")).startswith("Void Run has been deleted.")


def test_a_deleted_campaign_says_who_can_bring_it_back_until_it_is_erased(table):
    ana, url = has_played(table, table.ana), table.url("table")
    archiving.delete(table.master)
    last_day = table.campaign.deleted_at + timedelta(days=30)
    deleted = f"Void Run has been deleted. Until {last_day.day} {last_day:%B %Y}"
    assert told(ana, url) == f"{deleted} the Overlord can bring it back."
    assert told(table.client(table.master), url) == f"{deleted} you can bring it back, under Your campaigns."
    Campaign.objects.update(deleted_at=timezone.now() - timedelta(days=31))
    assert told(ana, url) == "Void Run has been deleted for good."
    cleanup.purge()
    assert told(ana, url) == "This campaign has been deleted for good."


def test_a_stranger_cannot_tell_a_campaign_from_a_wrong_address_even_in_a_players_browser(table):
    url, stranger = table.url("table"), client_for(accounts.create_user("Eve"))
    cookie = f"seat_{table.campaign.key}"
    stranger.cookies[cookie] = has_played(table, table.ben).cookies[cookie].value
    wrong = told(stranger, url.replace(table.campaign.key, NOWHERE))
    assert "seat" not in wrong and told(stranger, url) == told(stranger, "/nowhere/") == wrong
    seats.remove_player(table.master, table.ben)
    assert told(stranger, url) == wrong
    archiving.delete(table.master)
    assert told(stranger, url) == wrong


def test_a_character_that_was_handed_on_says_where_it_is(table):
    ana, rope = table.client(table.ana), table.give(table.kaylia, "Rope")
    urls = [table.url("sheet", table.kaylia), table.url("gear", table.kaylia), table.url("holding", rope)]
    for player, spare, cause in [
        (table.ben, False, "Kaylia is in Ben's hands."),
        (None, False, "Kaylia is run by the Overlord."),
        (None, True, "Kaylia has been set aside as a spare."),
    ]:
        sheets.hand_over(table.master, table.kaylia, player, spare=spare)
        assert [told(ana, url)[: len(cause)] for url in urls] == [cause] * 3


def test_a_secret_reads_like_a_wrong_address(table):
    ana = table.client(table.ana)
    wrong = told(ana, table.url("sheet", NOWHERE))
    assert wrong.startswith("This campaign has nothing at that address")
    for secret in (table.hero(table.master, name="Spare"), table.opponent(hidden=True)):
        assert [told(ana, table.url(name, secret)) for name in ("sheet", "damage", "ledger_csv")] == [wrong] * 3
    assert told(ana, table.url("entry", table.test(hero=table.brakka, audience="private"))) == wrong


def test_a_discarded_sessions_page_says_so(table):
    session = table.start()
    sessions.discard(table.master, session)
    assert "discarded" in told(table.client(table.ana), table.url("session", session))
