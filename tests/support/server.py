"""The real server in a process of its own. pytest-django's `live_server` is WSGI, and has no streams."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx

ROOT = Path(__file__).resolve().parents[2]
# Not a local name, so that the browser treats it as it would a laptop on the house network.
HOST = "table.test"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return result


def environment_for(data_dir, **more):
    """SQLite in `data_dir`, unless `more` has a DATABASE_URL."""
    # Without cached bytecode, each of the many processes that the tests start would compile the project again.
    left_out = "DATABASE_URL", "DJANGO_ALLOW_ASYNC_UNSAFE", "PYTHONDONTWRITEBYTECODE"
    inherited = {name: value for name, value in os.environ.items() if name not in left_out}
    return inherited | {"STARLEDGER_DATA": str(data_dir)} | more


def starledger(data_dir, *arguments, **environment):
    """Run a command to its end, as a user would."""
    command = [sys.executable, ROOT / "manage.py", *map(str, arguments)]
    environment = environment_for(data_dir, **environment)
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=180)


class Server:
    """`scripted` lets a test choose faces; it does not go with `--demo` or `--lan`."""

    def __init__(self, data_dir, *arguments, scripted=False, **environment):
        self.data_dir, self.port = Path(data_dir), free_port()
        self.url, self.loopback = f"http://{HOST}:{self.port}", f"http://127.0.0.1:{self.port}"
        program = ["-m", "tests.support.scripted_main"] if scripted else ["manage.py"]
        self.command = [sys.executable, *program, "serve", "--port", str(self.port), *arguments]
        self.environment = environment_for(data_dir, **{"STARLEDGER_URL": self.url} | environment)
        self.process, self.cwd = None, ROOT

    def start(self):
        with tempfile.NamedTemporaryFile(prefix="log-", dir=self.data_dir, delete=False) as log:
            self.log = Path(log.name)
            self.process = subprocess.Popen(self.command, cwd=self.cwd, env=self.environment, stdout=log, stderr=log)
        wait_until(self._answers, 300)
        return self

    def _answers(self):
        assert self.process.poll() is None, self.output
        try:
            return httpx.get(f"{self.loopback}/healthz", trust_env=False).status_code == 200
        except httpx.TransportError:
            return False

    def stop(self):
        self.process.terminate()
        self.process.wait(30)

    def kill(self):
        self.process.kill()
        self.process.wait(30)

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8", errors="replace")

    def script(self, *faces):
        (self.data_dir / "faces").write_text(" ".join(map(str, faces)))
