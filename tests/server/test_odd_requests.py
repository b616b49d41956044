"""What no page of ours would send gets a plain answer, on both databases."""

import pytest
from axes.models import AccessAttempt
from django.conf import settings

from campaign.accounts import services as accounts
from campaign.feed.models import Entry
from tests.support.cast import HTMX, Table, client_for


@pytest.fixture
def table(db):
    return Table()


@pytest.mark.parametrize(("odd", "charset"), [("%00", "utf-8"), ("%2B2AA-", "utf-7")], ids=["NUL", "surrogate"])
def test_looking_up_what_cannot_be_stored_is_no_error(table, odd, charset):
    master = table.client(table.master)
    paths = ["/join/", table.url("stream") + "?after=", table.url("history") + "?before="]
    for path in *paths, table.url("history_search") + "?q=", table.url("new_note") + "?figure=":
        answer = master.get(f"{path}a{odd}", CONTENT_TYPE=f"text/plain; charset={charset}")
        assert answer.status_code < 500


def test_a_post_with_a_nul_anywhere_is_refused(table):
    master, before = table.client(table.master), Entry.objects.count()
    answers = [
        master.post("/join/a%00b/"),
        master.post(table.url("type_line") + "?a=%00", {"text": "Hello"}),
        master.post(table.url("type_line"), {"text": ["a\0", "b"]}),
        master.post(table.url("type_line"), {"text": "Hello", "a\0": "b"}),
        master.post("/sign-in/", "username=olga&password=a&next=%00", "application/x-www-form-urlencoded"),
    ]
    assert [(each.status_code, "cannot be stored" in each.text) for each in answers] == [(422, True)] * len(answers)
    assert Entry.objects.count() == before


def test_a_nul_in_the_session_cookie_is_a_stranger(db, client):
    answer = client.get("/account/", headers={"Cookie": f'{settings.SESSION_COOKIE_NAME}="abcdefgh\\000"'})
    assert answer.url == "/sign-in/?next=/account/"


@pytest.mark.parametrize(("current", "back"), [("http://table.test:8000/c/a/?b#c", "/c/a/"), ("http://[", "/")])
def test_a_page_that_was_signed_out_leads_to_signing_in(db, client, current, back):
    answer = client.get("/account/", headers=HTMX | {"HX-Current-URL": current})
    assert answer["HX-Redirect"] == f"/sign-in/?next={back}"


def test_opening_a_buttons_address_gives_a_page_with_a_way_on(table):
    answer = table.client(table.ana).get(table.url("type_line"))
    assert (answer.status_code, answer["Allow"]) == (405, "POST")
    assert "Your campaigns" in answer.text


def test_only_a_wrong_host_is_blamed_on_the_address(db, client):
    wrong_host = client.get("/sign-in/", headers={"Host": "elsewhere.test"})
    too_much = client.post("/sign-in/", {f"field{number}": "" for number in range(20_000)})
    assert (wrong_host.status_code, too_much.status_code) == (400, 400)
    assert "--lan" in wrong_host.text
    assert "too large" in too_much.text


def test_a_failed_attempt_is_logged_with_its_address_and_no_password_is_kept(table, caplog):
    user = table.master.user
    accounts.set_credentials(user, "olga", "a long way to Vega")
    form = {"username": "olga", "current_password": "a long way to Vegas", "password": "further than Vega"}
    assert client_for(user).post("/account/", form).status_code == 422
    assert "127.0.0.1" in caplog.text
    assert "Vega" not in caplog.text + repr(AccessAttempt.objects.values().get())
