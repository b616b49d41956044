"""When bin/serve and bin/test need the internet, and when tests run in parallel."""

import importlib.util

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
