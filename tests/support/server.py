"""The real server in a process of its own. pytest-django's `live_server` is WSGI, and has no streams."""

import atexit
import os
import socket
import ssl
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx

ROOT = Path(__file__).resolve().parents[2]
SCRIPTED_MAIN = Path(__file__).with_name("scripted_main.py")
# Not a local name, so that the browser treats it as it would a laptop on the house network.
HOST = "table.test"
# For httpx, which otherwise reads every root certificate again for each client.
PLAIN_HTTP = {"trust_env": False, "verify": ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)}


def free_port():
    """A loopback port that nothing listens on, and that is kept for this process until it ends.

    Linux gives a bound port to nobody who asks for any port, yet lets a server that names it and sets SO_REUSEADDR
    listen there. Unlike `--port 0`, that serves for nginx and PostgreSQL, and holds while a server is restarted.
    Other systems would refuse the server too, so there the port is only known to have been free a moment ago.
    """
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    port = holder.getsockname()[1]
    if sys.platform == "linux":
        atexit.register(holder.close)
    else:
        holder.close()
    return port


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
    """Its dice are seeded. `scripted` lets a test choose the seed and the next faces."""

    def __init__(self, data_dir, *arguments, scripted=False, **environment):
        self.data_dir, self.port = Path(data_dir), free_port()
        self.url, self.loopback = f"http://{HOST}:{self.port}", f"http://127.0.0.1:{self.port}"
        self.command = [sys.executable, SCRIPTED_MAIN, "serve", "--port", str(self.port), *arguments]
        self.environment = environment_for(data_dir, **{"STARLEDGER_URL": self.url} | environment)
        self.process, self.cwd = None, ROOT
        if scripted:
            self.environment["DICE_FOLDER"] = str(data_dir)
            self.seed("")

    def start(self):
        with tempfile.NamedTemporaryFile(prefix="log-", dir=self.data_dir, delete=False) as log:
            self.log = Path(log.name)
            self.process = subprocess.Popen(self.command, cwd=self.cwd, env=self.environment, stdout=log, stderr=log)
        wait_until(self._answers, 300)
        return self

    def _answers(self):
        assert self.process.poll() is None, self.output
        try:
            return httpx.get(f"{self.loopback}/healthz", **PLAIN_HTTP).status_code == 200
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

    def seed(self, seed):
        (self.data_dir / "seed").write_text(seed, encoding="utf-8")
        self.script()

    def script(self, *faces):
        (self.data_dir / "faces").write_text(" ".join(map(str, faces)))
