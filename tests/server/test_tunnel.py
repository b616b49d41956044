"""One server for the house network and a tunnel. 127.0.0.2 stands for a phone in the room."""

import re

import httpx
import pytest

from campaign.addresses import as_tunnel_origin, set_tunnel_origin, tunnel_origin
from campaign.exceptions import Refused
from tests.server.support import Visitor, query
from tests.support.cast import HTMX
from tests.support.remote import session_cookie
from tests.support.server import PLAIN_HTTP, Server

pytestmark = pytest.mark.sqlite
OLD, NEW = "https://old.tunnel.test", "https://new.tunnel.test"


class Tunnel(httpx.HTTPTransport):
    """Passes an https address's requests to the server on loopback, with the headers that a tunnel adds."""

    def __init__(self, server):
        super().__init__(**PLAIN_HTTP)
        self.port = server.port

    def handle_request(self, request):
        headers = request.headers.copy()
        headers["X-Forwarded-For"] = ", ".join([*headers.get_list("X-Forwarded-For"), "203.0.113.7"])
        headers["X-Forwarded-Proto"] = request.url.scheme
        url = request.url.copy_with(scheme="http", host="127.0.0.1", port=self.port)
        return super().handle_request(httpx.Request(request.method, url, headers=headers, content=request.read()))


def test_the_room_and_the_tunnel_are_served_at_once(table, copy_data, settings):
    owner, invite = table.master.user, f"/join/{table.campaign.invite_code}/"
    owner.is_owner = True
    owner.save()
    cookies = {settings.SESSION_COOKIE_NAME: session_cookie(table.master)}
    folder = copy_data()
    with Server(folder, "--lan", "--tunnel", OLD, STARLEDGER_URL="") as server:
        phone = httpx.HTTPTransport(local_address="127.0.0.2", **PLAIN_HTTP)
        room = Visitor(base_url=server.loopback, transport=phone, headers={"X-Forwarded-Proto": "https"})
        afar = Visitor(base_url=NEW, transport=Tunnel(server))
        master = Visitor(base_url=server.loopback, cookies=cookies)
        assert afar.get(OLD + invite).status_code == 200
        assert afar.get(invite).status_code == 400

        master.submit(table.url("people"), to=table.url("change_invite"), tunnel=" New.Tunnel.test/ ")
        assert afar.get(OLD + invite).status_code == 400
        for page in master.get(table.url("people")), master.submit("/", to=table.url("seat_link", table.ben)):
            links = re.findall(r'value="(https?)://[^/"]+(/(?:join|link)/[^"]+)"', page.text)
            assert links == [("http", links[0][1]), ("https", links[0][1])]
            assert NEW + links[0][1] in page.text

        afar.cookies.clear()
        for visitor, name, secure in (room, "Cleo", False), (afar, "Dov", True):
            joined = visitor.submit(invite, name=name)
            assert visitor.get(table.url("table")).url.path == table.url("table")
            assert {cookie.secure for cookie in visitor.cookies.jar} == {secure}
            assert ("Strict-Transport-Security" in joined.headers) == secure
            assert visitor.get("/join/wrong/", headers={"X-Forwarded-For": "198.51.100.1"}).status_code == 404
        assert afar.get("http://new.tunnel.test/healthz").url == f"{NEW}/healthz"
        assert room.get(invite, headers={"Host": "new.tunnel.test"}).status_code == 400
    guessers = query(folder / "starledger.sqlite3", "SELECT address FROM campaign_wrongguess ORDER BY id")
    assert guessers == ["127.0.0.2", "203.0.113.7"]


@pytest.fixture
def with_tunnel(settings, tmp_path):
    settings.WITH_TUNNEL, settings.DATA_DIR, settings.ALLOWED_HOSTS = True, tmp_path, ["*"]
    set_tunnel_origin(OLD)


def test_only_the_servers_owner_changes_the_address(table, with_tunnel):
    table.master.user.is_owner = False
    table.master.user.save()
    answer = table.client(table.master).post(table.url("change_invite"), {"tunnel": NEW}, headers=HTMX)
    assert answer.status_code == 403
    assert tunnel_origin() == OLD


def test_without_lan_no_other_host_is_answered(client, settings, with_tunnel):
    settings.MIDDLEWARE = ["starledger.server.tunnel.TunnelMiddleware", *settings.MIDDLEWARE]
    assert client.get("/healthz", HTTP_HOST="localhost:8000").status_code == 200
    assert client.get("/healthz", HTTP_HOST="elsewhere.test").status_code == 400


@pytest.mark.parametrize(
    "typed", ["http://a.test", "https://a.test/join/x", "https://me@a.test", "two words", "é.test"]
)
def test_only_a_bare_https_address_is_a_tunnels(typed):
    with pytest.raises(Refused, match="must look like"):
        as_tunnel_origin(typed)
