"""Each way to install, from the last commit into a clean environment. These need the package index, so only
.ci/run names this file: `bin/test tests/server/check_installing.py`."""

import os
import re
import subprocess
import sys
import tomllib
import venv
from importlib.metadata import requires

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.server.support import Visitor, demo_links
from tests.support.remote import Events
from tests.support.server import ROOT, Server


def run(*command):
    subprocess.run(command, check=True, timeout=900)


def installed(folder, requirement):
    venv.create(folder / "env")
    programs = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
    pip = [sys.executable, "-m", "pip", "--python", folder / "env"]
    run(*pip, "install", "--quiet", "--no-compile", "-c", ROOT / "constraints.txt", requirement)
    return programs / "starledger"


def clone(folder):
    run("git", "clone", "--quiet", ROOT, folder / "clone")
    return folder / "clone"


def from_a_wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, clone(folder))
    return [installed(folder, next(folder.glob("starledger-*.whl"))), "serve"]


def from_git(folder):
    return [installed(folder, f"git+{ROOT.as_uri()}"), "serve"]


def from_a_fresh_clone(folder):
    return [clone(folder) / "bin/serve"]


@pytest.mark.parametrize("install", [from_a_wheel, from_git, from_a_fresh_clone])
def test_the_demo_runs_from_another_folder(install, tmp_path):
    server = Server(tmp_path, "--demo", STARLEDGER_URL="")
    server.command, server.cwd = [*install(tmp_path), "--demo", "--port", str(server.port)], tmp_path
    with server:
        links = demo_links(server.output)
        master, kaylia = Visitor(base_url=server.loopback), Visitor(base_url=server.loopback)
        table, sheet = master.submit(links["Solar Blades, Overlord"]), kaylia.submit(links["Solar Blades, Kaylia"])
        files = re.findall(r'"(/static/[^"]+)"', sheet.text)
        assert {path.rpartition(".")[2] for path in files} >= {"css", "js"}
        assert all("immutable" in kaylia.get(path).raise_for_status().headers["Cache-Control"] for path in files)
        with master.stream("GET", re.search(r'data-stream="([^"]+)"', table.text)[1]) as stream:
            events = Events(stream)
            kaylia.submit(sheet.url, to=re.search(r'hx-post="([^"]+/test/)"', sheet.text)[1], attribute="physique")
            assert "Physique" in events.next("entry")["html"]
    assert "Traceback" not in server.output


def test_every_package_that_is_needed_is_pinned_and_no_other():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]

    def needed(lines, extras=()):
        for each in map(Requirement, lines):
            if not each.marker or any(each.marker.evaluate({"extra": extra}) for extra in ("", *extras)):
                yield canonicalize_name(each.name)
                yield from needed(requires(each.name) or [], each.extras)

    groups = project["dependencies"], *project["optional-dependencies"].values()
    pins = map(Requirement, (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines())
    assert {canonicalize_name(pin.name) for pin in pins} == {name for group in groups for name in needed(group)}
