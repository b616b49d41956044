"""`serve --dev`, run on a copy of the source that the test edits."""

import shutil

import httpx
import pytest

from tests.server.support import Visitor, refusal
from tests.support.server import ROOT, Server, starledger, wait_until

pytestmark = pytest.mark.sqlite

VIEWS = """
from django.contrib.auth.decorators import login_not_required
from django.urls import path

urlpatterns.append(path("faulty/", login_not_required(lambda request: 1 / 0)))
"""


@pytest.fixture
def dev_server(tmp_path, copy_data):
    source, data = tmp_path / "source", copy_data()
    for folder in ("campaign", "characters", "rolls", "starledger", "static", "templates"):
        shutil.copytree(ROOT / folder, source / folder)
    shutil.copy(ROOT / "manage.py", source)
    server = Server(data, "--dev", STARLEDGER_URL="")
    server.cwd = source
    with server:
        yield server


def edit(file, change):
    """By a new file: the server may still be reading the old one to its end, and would send what was added."""
    draft = file.with_suffix(".draft")
    draft.write_text(change(file.read_text(encoding="utf-8")), encoding="utf-8")
    draft.replace(file)


def test_changes_show_without_a_restart_and_errors_show_their_traceback(dev_server):
    source = dev_server.cwd
    with Visitor(base_url=dev_server.loopback) as browser:
        assert "Reworded" not in browser.get("/").text
        edit(source / "templates/base.html", lambda text: text.replace("</body>", "Reworded</body>"))
        assert "Reworded" in browser.get("/").text

        assert "/static/css/base.css" in browser.get("/").text
        assert ".restyled" not in browser.get("/static/css/base.css").text
        edit(source / "static/css/base.css", lambda text: text + ".restyled {}")
        styles = browser.get("/static/css/base.css")
        assert ".restyled" in styles.text and "max-age=0" in styles.headers["Cache-Control"]

        def failure():
            try:
                response = browser.get("/faulty/", headers={"Accept": "text/html"})
            except httpx.TransportError:
                return None
            return response.text if response.status_code == 500 else None

        assert not failure()
        edit(source / "starledger/urls.py", lambda text: text + VIEWS)
        page = wait_until(failure, 120)
        assert "ZeroDivisionError" in page and "Traceback" in page


@pytest.mark.parametrize(
    ("arguments", "environment", "cause"),
    [
        (["--lan"], {}, "does not go with --lan or STARLEDGER_URL"),
        ([], {"STARLEDGER_URL": "https://table.test"}, "does not go with --lan or STARLEDGER_URL"),
        (["--workers", "2"], {}, "does not go with --workers"),
    ],
)
def test_what_it_does_not_go_with(tmp_path, arguments, environment, cause):
    assert cause in refusal(starledger(tmp_path, "serve", "--dev", "--port", 0, *arguments, **environment))
