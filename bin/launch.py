"""Prepare `.venv` in the checkout, then serve or test. Needs only the standard library.

python bin/launch.py serve [--lan] [--demo] [--port N]
python bin/launch.py test [pytest's arguments]
python bin/launch.py bench [--postgres] [SECTION ...]
python bin/launch.py format [--check]
python bin/launch.py install
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Which pinned versions are installed, and with which extras.
STAMP = VENV / "installed"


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
    STAMP.write_text(" ".join(sorted(needed)), encoding="ascii")


def run(*arguments: str) -> None:
    command = [str(PYTHON), *arguments]
    if os.name == "nt":
        # Windows cannot replace a process. The child gets Ctrl-C too, and we wait for it to finish.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def workers_for(arguments: list[str]) -> list[str]:
    """Tests run in parallel unless a few are picked or their output is wanted. A later `-n` overrides this."""
    if any(".py" in each or each.startswith(("-k", "-s", "--lf")) for each in arguments):
        return []
    return ["-n", "auto"]


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Starledger needs Python 3.11 or newer.")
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
