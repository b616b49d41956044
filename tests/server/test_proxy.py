"""Behind the nginx and Caddy configurations of docs/hosting.md, with nothing set but STARLEDGER_URL."""

import logging
import os
import re
import shutil
import socket
import ssl
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest

from starledger.server.logs import Formatter
from tests.server.support import Visitor, query, success
from tests.support.remote import Events
from tests.support.server import ROOT, Server, free_port, starledger, wait_until

pytestmark = pytest.mark.sqlite
NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
CADDY = shutil.which("caddy")


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def nginx(folder, port, server):
    """Only addresses and paths are changed. Gives what a client needs to trust its certificate."""
    subject = ["-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1"]
    files = ["-keyout", folder / "privkey.pem", "-out", folder / "fullchain.pem"]
    subprocess.run(["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", *subject, *files], check=True)
    site = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    for documented, here in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "listen 80;": f"listen 127.0.0.1:{free_port()};",
        "127.0.0.1:8000": f"127.0.0.1:{server.port}",
        "/etc/letsencrypt/live/games.example.org": str(folder),
        "/var/log/nginx": str(folder),
    }.items():
        assert documented in site
        site = site.replace(documented, here)
    scratch = "".join(f"{name}_temp_path {name};" for name in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(f"daemon off; pid pid; events {{}} http {{ access_log off; {scratch} {site} }}")
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]) as process:
        try:
            wait_until(lambda: is_listening(port))
            yield ssl.create_default_context(cafile=folder / "fullchain.pem")
        finally:
            process.terminate()


@pytest.mark.skipif(not NGINX, reason="nginx is not installed")
def test_joining_and_live_rolls_work_behind_nginx(table, copy_data, tmp_path):
    owner, port, invite = table.master.user, free_port(), f"/join/{table.campaign.invite_code}/"
    owner.username = "olga"
    owner.save()
    folder, public = copy_data(), f"https://127.0.0.1:{port}"
    with Server(folder, STARLEDGER_URL=public) as server, nginx(tmp_path, port, server) as trust:
        link = success(starledger(folder, "signin", "olga", STARLEDGER_URL=public)).strip()
        master, player = Visitor(base_url=public, verify=trust), Visitor(base_url=public, verify=trust)
        assert "max-age" in master.submit(link).headers["Strict-Transport-Security"]
        assert [cookie.secure for cookie in master.cookies.jar] == [True, True]
        assert public + invite in master.get(table.url("people")).text

        player.submit(invite, name="Cleo")
        with master.stream("GET", table.url("stream")) as stream:
            events = Events(stream)
            player.submit(table.url("table"), to=table.url("type_line"), text="2d6 for the airlock")
            events.until("airlock")

        assert player.post(invite, headers={"Origin": "https://elsewhere.test"}).status_code == 403
        claiming = {"X-Forwarded-For": "203.0.113.9"}
        elsewhere = httpx.HTTPTransport(verify=trust, local_address="127.0.0.2")
        assert Visitor(transport=elsewhere).get(f"{public}/join/wrong/", headers=claiming).status_code == 404
    assert query(folder / "starledger.sqlite3", "SELECT address FROM campaign_wrongguess") == ["127.0.0.2"]
    access = (tmp_path / "starledger.log").read_text()
    for log in access, server.output.partition("Press Ctrl-C")[2]:
        assert "/join/[hidden]" in log
        assert table.campaign.invite_code not in log
        assert link.split("/")[-2] not in log


@contextmanager
def caddy(folder, port, server):
    """Only addresses are changed. It signs its own certificate, and touches nothing outside `folder`."""
    site = re.search(r"```caddyfile\n(.*?)```", (ROOT / "docs/hosting.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    local = "admin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1\n"
    for documented, here in {
        "{\n": "{\n" + local,
        "127.0.0.1:8000": f"127.0.0.1:{server.port}",
        "games.example.org": f"https://127.0.0.1:{port}",
    }.items():
        assert documented in site
        site = site.replace(documented, here, 1)
    (folder / "Caddyfile").write_text(site)
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    log = folder / "caddy.log"
    with log.open("w") as output, subprocess.Popen([CADDY, "run"], cwd=folder, env=homes, stderr=output) as process:
        try:
            wait_until(lambda: "certificate obtained" in log.read_text() or process.poll() is not None)
            assert process.poll() is None, log.read_text()
            trust = ssl.create_default_context(cafile=folder / "caddy/pki/authorities/local/root.crt")
            wait_until(lambda: shakes_hands(port, trust))
            yield trust
        finally:
            process.kill()


def shakes_hands(port, trust):
    try:
        with (
            socket.create_connection(("127.0.0.1", port)) as line,
            trust.wrap_socket(line, server_hostname="127.0.0.1"),
        ):
            return True
    except OSError:
        return False


@pytest.mark.skipif(not CADDY, reason="Caddy is not installed")
def test_joining_and_live_rolls_work_behind_caddy(table, copy_data, tmp_path):
    port, invite = free_port(), f"/join/{table.campaign.invite_code}/"
    folder, public = copy_data(), f"https://127.0.0.1:{port}"
    with Server(folder, STARLEDGER_URL=public) as server, caddy(tmp_path, port, server) as trust:
        player = Visitor(base_url=public, verify=trust)
        assert "max-age" in player.submit(invite, name="Cleo").headers["Strict-Transport-Security"]
        assert {cookie.secure for cookie in player.cookies.jar} == {True}
        with player.stream("GET", table.url("stream")) as stream:
            player.submit(table.url("table"), to=table.url("type_line"), text="2d6 for the airlock")
            Events(stream).until("airlock")
        elsewhere = Visitor(transport=httpx.HTTPTransport(verify=trust, local_address="127.0.0.2"))
        assert elsewhere.get(f"{public}/join/wrong/", headers={"X-Forwarded-For": "203.0.113.9"}).status_code == 404
        server.stop()
        assert player.get(invite).status_code == 502
    assert query(folder / "starledger.sqlite3", "SELECT address FROM campaign_wrongguess") == ["127.0.0.2"]
    assert table.campaign.invite_code not in (tmp_path / "caddy.log").read_text()


def test_plain_http_is_sent_to_the_public_address_and_a_silent_proxy_is_not(copy_data):
    with Server(copy_data(), STARLEDGER_URL="https://games.example.org") as server:
        client = httpx.Client(base_url=server.loopback, trust_env=False)
        plain = client.get("/sign-in/", headers={"X-Forwarded-Proto": "http"})
        assert plain.headers["Location"] == "https://games.example.org/sign-in/"
        assert "Secure" in client.get("/sign-in/").headers["Set-Cookie"]
        assert client.get("/sign-in/", headers={"Host": "elsewhere.test"}).status_code == 400
        assert "Traceback" not in server.output


def test_a_proxy_on_another_machine_does_not_open_the_server_to_any_host(tmp_path):
    environment = {"STARLEDGER_URL": "https://games.example.org", "STARLEDGER_LAN": "true"}
    [hosts] = re.findall("ALLOWED_HOSTS = .*", success(starledger(tmp_path, "diffsettings", **environment)))
    assert "games.example.org" in hosts
    assert "*" not in hosts


def test_cookies_on_plain_http_are_not_marked_secure(server):
    assert "Secure" not in httpx.get(f"{server.loopback}/sign-in/", trust_env=False).headers["Set-Cookie"]


def test_the_deployment_check_is_clean(tmp_path):
    checked = starledger(tmp_path, "check", "--deploy", "--fail-level=WARNING", STARLEDGER_URL="https://example.org")
    assert "no issues" in success(checked)


def test_a_bug_is_logged_with_its_traceback_and_without_tokens():
    token = "s3cret-_Token"
    try:
        raise ValueError(f"at /join/{token}/again/")
    except ValueError:
        record = logging.LogRecord("", logging.ERROR, "", 0, "Error: %s", (f"/link/{token}/",), sys.exc_info())
    line = Formatter().format(record)
    assert "Traceback" in line
    assert token not in line
