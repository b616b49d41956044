import pytest
from django.conf import settings
from playwright.sync_api import expect

from campaign.live.models import Connection
from tests.server.support import roll
from tests.support.browser import button
from tests.support.buffering_proxy import buffering_proxy
from tests.support.remote import Remote, session_cookie
from tests.support.server import wait_until

RECORD = """
    window.opened = [];
    window.heard = [];
    window.EventSource = class extends EventSource {
        constructor(url) {
            super(url);
            opened.push(url.includes("&poll=") ? "poll" : "stream");
            this.addEventListener("entry", ({ data }) => heard.push(JSON.parse(data)));
        }
    };
"""


@pytest.fixture
def proxy(server):
    with buffering_proxy(server) as proxy:
        yield proxy


def open_with_stopped_clock(page, url):
    """Whatever arrives from here on has waited for no timer of the page's."""
    page.add_init_script(RECORD)
    page.clock.install(time=0)
    page.clock.pause_at(10_000)
    page.goto(url)


def heard(page):
    return page.evaluate("heard.filter(entry => entry.live).map(entry => entry.key)")


def test_rolls_arrive_once_and_streams_are_taken_up_again(screens, server, table, proxy):
    phone = screens.phone()
    phone.context.add_cookies(
        [{"name": settings.SESSION_COOKIE_NAME, "value": session_cookie(table.ana), "url": proxy.url}]
    )
    open_with_stopped_clock(phone, proxy.url + table.url("table"))
    light, rolls = phone.locator("#connection"), phone.locator("#feed > [data-kind=roll]")
    assert phone.evaluate("opened") == ["stream"]
    phone.clock.run_for(3000)
    expect(light).to_have_text("Live")
    with Remote(server, table.master) as master:
        keys = [roll(master, table) for _ in range(4)]
        expect(rolls).to_have_count(4)
        assert [key for key in heard(phone) if key in keys] == keys
        wait_until(lambda: Connection.objects.filter(seat=table.ana).count() == 1)

        phone.reload()
        expect(light).to_have_text("Live")
        assert set(phone.evaluate("opened")) == {"poll"}

        proxy.buffers = False
        phone.evaluate("localStorage.setItem('stream-held-at', Date.now() - 60000)")
        roll(master, table)
        wait_until(lambda: phone.evaluate("localStorage.getItem('stream-held-at') === null"))
        roll(master, table)
        expect(rolls).to_have_count(6)
        assert phone.evaluate("opened.at(-1)") == "stream"
        assert len(heard(phone)) == len(set(heard(phone)))


def test_a_table_screen_follows_the_game_and_is_cut_off(screens, server, table, proxy):
    tv = screens.laptop(None, f"{proxy.url}/screen/")
    master = screens.laptop(table.master, table.url("screens"))
    master.get_by_label("The code on the screen").fill(tv.locator(".code").inner_text())
    button(master, "Approve").click()
    expect(button(master, "Cut off")).to_be_visible()
    # The screen reloads by itself once it is approved, which would abort a visit that began just before.
    expect(tv.locator("#latest")).to_be_attached()
    open_with_stopped_clock(tv, f"{proxy.url}/screen/")
    with tv.expect_response(lambda response: response.url.endswith("&poll=")):
        tv.clock.run_for(3000)
    with Remote(server, table.master) as remote:
        keys = [roll(remote, table) for _ in range(3)]
    expect(tv.locator(f"#latest [data-entry='{keys[-1]}']")).to_be_visible()
    button(master, "Cut off").click()
    expect(tv.locator(".code")).to_be_visible()
