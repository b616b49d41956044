"""Prepare `.venv` in the checkout, then serve or test. Needs only the standard library.

python bin/launch.py serve [--lan] [--demo] [--port N]
python bin/launch.py test [pytest's arguments]
python bin/launch.py bench [--postgres] [SECTION ...]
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


def install(extras: str) -> None:
    """Install once per set of pinned versions, so that later starts need no internet."""
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    stamp = VENV / f"installed-{hashlib.sha256(wanted + extras.encode() + bytes(ROOT)).hexdigest()[:16]}"
    if stamp.exists():
        return
    print("Installing into .venv. This needs the internet, and happens once.", flush=True)
    # Debian and Ubuntu ship Python without the part that puts pip into a new environment.
    if not PYTHON.with_name("pip.exe" if os.name == "nt" else "pip").exists():
        if not find_spec("ensurepip"):
            sys.exit("This Python cannot make environments. On Debian or Ubuntu: sudo apt install python3-venv")
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-c", "constraints.txt", "-e", f".{extras}"], cwd=ROOT):
        sys.exit("The installation failed; the lines above say why.")
    stamp.touch()


def run(*arguments: str) -> None:
    command = [str(PYTHON), *arguments]
    if os.name == "nt":
        # Windows cannot replace a process. The child gets Ctrl-C too, and we wait for it to finish.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Starledger needs Python 3.11 or newer.")
    action, *arguments = sys.argv[1:] or [""]
    if action == "serve":
        install("[postgres]" if os.environ.get("DATABASE_URL") else "")
        run(str(ROOT / "manage.py"), "serve", *arguments)
    elif action in ("test", "bench", "install"):
        install("[dev,postgres]")
        if action != "install":
            os.chdir(ROOT)
            run("-m", "pytest" if action == "test" else "tests.benchmark", *arguments)
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    main()
