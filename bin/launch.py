"""Prepare `.venv` in the checkout, then serve or test. Needs only the standard library.

python bin/launch.py serve [--lan] [--demo] [--port N]
python bin/launch.py test [pytest's arguments]
python bin/launch.py bench [--postgres] [SECTION ...]
python bin/launch.py format [--check]
python bin/launch.py install
"""

# An older Python must be able to read this file, to look for a newer one.
from __future__ import annotations

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import venv
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Which pinned versions are installed, and with which extras.
STAMP = VENV / "installed"
OLDEST = (3, 11)
# The last two may be too new for the pinned packages to have wheels.
VERSIONS = ("3.14", "3.13", "3.12", "3.11", "3.15", "3.16")
# Where Homebrew, python.org's installer, MacPorts and uv put Python, whether or not that is on the PATH.
USUAL_FOLDERS = ("/opt/homebrew/bin", "/usr/local/bin", "/opt/local/bin", "~/.local/bin")


def other_pythons() -> Iterator[list[str]]:
    folders = [*os.get_exec_path(), *map(os.path.expanduser, USUAL_FOLDERS)]
    for version in VERSIONS:
        if found := shutil.which(f"python{version}", path=os.pathsep.join(folders)):
            yield [found]
        if os.name == "nt" and (launcher := shutil.which("py")):
            yield [launcher, f"-{version}"]
    for folder in folders:
        if found := shutil.which("python3", path=folder):
            yield [found]


def newer_python() -> list[str]:
    """Each is tried, as a name may be a shim for a version that is not installed."""
    is_new_enough = f"import sys; sys.exit(sys.version_info < {OLDEST})"
    for command in other_pythons():
        with suppress(OSError):
            if subprocess.run([*command, "-c", is_new_enough], capture_output=True).returncode == 0:
                return command
    sys.exit(
        f"Starledger needs Python {OLDEST[0]}.{OLDEST[1]} or newer, and found only {sys.version.split()[0]}.\n"
        "Install it from https://www.python.org/downloads/ or with your package manager "
        "(on a Mac: brew install python), then run this again."
    )


def is_usable() -> bool:
    """An upgrade of the system's Python leaves the environment without its interpreter, or without its packages."""
    finds_pip = "import importlib.util as u; raise SystemExit(not u.find_spec('pip'))"
    return PYTHON.exists() and subprocess.call([PYTHON, "-I", "-c", finds_pip], stderr=subprocess.DEVNULL) == 0


def install(*extras: str) -> None:
    """Install once per set of pinned versions, so that later starts need no internet."""
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    needed = {hashlib.sha256(wanted + bytes(ROOT)).hexdigest(), *extras}
    usable = is_usable()
    if usable and STAMP.exists() and needed <= set(STAMP.read_text(encoding="ascii").split()):
        return
    print("Installing into .venv. This needs the internet, and happens once.", flush=True)
    if not usable:
        # Debian and Ubuntu ship Python without the part that puts pip into a new environment.
        if not find_spec("ensurepip"):
            sys.exit("This Python cannot make environments. On Debian or Ubuntu: sudo apt install python3-venv")
        venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
    STAMP.unlink(missing_ok=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-c", "constraints.txt", "-e", f".[{','.join(extras)}]" if extras else "."], cwd=ROOT):
        sys.exit("The installation failed; the lines above say why.")
    escape_editable_path()
    STAMP.write_text(" ".join(sorted(needed)), encoding="ascii")


def escape_editable_path() -> None:
    """The install names the checkout in UTF-8, which Python before 3.12.4 reads in Windows' own encoding."""
    for pattern in "Lib/site-packages/*starledger.pth", "lib/*/site-packages/*starledger.pth":
        for file in VENV.glob(pattern):
            if not file.read_bytes().isascii():
                file.write_text(f"import sys; sys.path.append({str(ROOT)!a})\n", encoding="ascii")


def run(*arguments: str) -> None:
    become([str(PYTHON), *arguments])


def become(command: list[str]) -> None:
    if os.name == "nt":
        # Windows cannot replace a process. The child gets Ctrl-C too, and we wait for it to finish.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def workers_for(arguments: list[str]) -> list[str]:
    """Tests run in parallel unless a few are picked or their output is wanted. A later `-n` overrides this."""
    if any(".py" in each or each.startswith(("-k", "-s", "--lf")) for each in arguments):
        return []
    return ["-n", "auto"]


def main() -> None:
    if sys.version_info < OLDEST:
        become([*newer_python(), __file__, *sys.argv[1:]])
    action, *arguments = sys.argv[1:] or [""]
    if action == "serve":
        install(*["postgres"] if os.environ.get("DATABASE_URL") else [])
        run(str(ROOT / "manage.py"), "serve", *arguments)
    elif action == "format":
        install("dev", "postgres")
        run(str(ROOT / "bin" / "format.py"), *arguments)
    elif action in ("test", "bench", "install"):
        install("dev", "postgres")
        if action != "install":
            os.chdir(ROOT)
            # Each worker, and each server that a test starts, would compile everything again.
            os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
            program = ["pytest", *workers_for(arguments)] if action == "test" else ["tests.benchmark"]
            run("-m", *program, *arguments)
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    main()
