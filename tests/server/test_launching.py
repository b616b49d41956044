"""Which Python bin/serve and bin/test use, when they need the internet, and when tests run in parallel."""

import ast
import importlib.util
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from tests.support.server import ROOT


@pytest.fixture
def launch(tmp_path, monkeypatch):
    """The launcher in an empty checkout. `asked` lists what it has had pip install."""
    spec = importlib.util.spec_from_file_location("launch", ROOT / "bin/launch.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    for name in "pyproject.toml", "constraints.txt":
        (tmp_path / name).touch()
    module.ROOT, module.STAMP, module.is_usable, module.asked = tmp_path, tmp_path / "installed", lambda: True, []
    module.VENV, module.USUAL_FOLDERS = tmp_path / ".venv", [str(tmp_path / "homebrew")]
    monkeypatch.setattr(module.subprocess, "call", lambda command, cwd: module.asked.append(command[-1]))
    return module


def test_serving_after_testing_needs_no_internet(launch):
    launch.install("dev", "postgres")
    launch.install()
    launch.install("postgres")
    assert launch.asked == [".[dev,postgres]"]


def test_going_back_to_earlier_pins_installs_them_again(launch):
    for pins in "old", "old", "new", "old":
        (launch.ROOT / "constraints.txt").write_text(pins)
        launch.install()
    assert launch.asked == ["."] * 3


@pytest.mark.parametrize(
    ("arguments", "in_parallel"),
    [
        ([], True),
        (["-q", "-m", "not browser"], True),
        (["tests/browser"], True),
        (["tests/dice/test_dice.py::test_labels"], False),
        (["-k", "undo"], False),
    ],
)
def test_many_tests_run_in_parallel_and_a_few_do_not(launch, arguments, in_parallel):
    assert ("-n" in launch.workers_for(arguments)) == in_parallel


@pytest.fixture
def old_python(launch, monkeypatch):
    """The launcher as a Mac's own Python runs it. Returns a function that puts a program in the checkout."""
    if os.name != "posix":
        pytest.skip("needs shell scripts")
    monkeypatch.setenv("PATH", str(launch.ROOT / "path"))
    monkeypatch.setattr(launch, "sys", SimpleNamespace(version_info=(3, 9, 6), version="3.9.6 (x)", exit=sys.exit))
    launch.sys.argv = ["launch.py", "serve", "--lan"]
    launch.become = sys.exit

    def add(name, script):
        program = launch.ROOT / name
        program.parent.mkdir(exist_ok=True)
        program.write_text(f"#!/bin/sh\n{script}\n")
        program.chmod(0o755)
        return str(program)

    add("path/python3.13", "exit 127")
    return add


@pytest.mark.parametrize("name", ["path/python3.12", "homebrew/python3.11", "homebrew/python3"])
def test_an_old_python_hands_over_to_a_newer_one_that_works(launch, old_python, name):
    newer = old_python(name, f'exec "{sys.executable}" "$@"')
    with pytest.raises(SystemExit) as handed_over:
        launch.main()
    assert handed_over.value.code == [newer, launch.__file__, "serve", "--lan"]


def test_an_old_python_alone_says_how_to_get_a_newer_one(launch, old_python):
    with pytest.raises(SystemExit, match=r"found only 3\.9\.6\.\nInstall it from https://www\.python\.org"):
        launch.main()


def test_the_launcher_has_no_syntax_that_an_old_python_cannot_read():
    assert ast.parse((ROOT / "bin/launch.py").read_text(encoding="utf-8"), feature_version=(3, 9)).body


def test_a_checkout_with_accents_is_found_whatever_the_systems_encoding(launch):
    launch.ROOT = launch.ROOT / "Álvaro's jeux"
    packages = launch.VENV / "Lib/site-packages"
    for folder in launch.ROOT, packages:
        folder.mkdir(parents=True)
    for name in "pyproject.toml", "constraints.txt", "in_the_checkout.py":
        (launch.ROOT / name).touch()
    (packages / "_starledger.pth").write_text(str(launch.ROOT), encoding="utf-8")
    launch.install()
    # As on Windows, files' names are Unicode but their text is not.
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "1"}
    script = "import site, sys; site.addsitedir(sys.argv[1]); import in_the_checkout"
    assert subprocess.run([sys.executable, "-c", script, packages], env=environment).returncode == 0
