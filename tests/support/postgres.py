"""A throw-away PostgreSQL cluster on a free loopback port.

python -m tests.support.postgres bin/test    runs a command with DATABASE_URL pointing at one
"""

import os
import secrets
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.server import free_port

# Debian keeps the server's programs off the PATH.
INITDB = shutil.which("initdb") or max(map(str, Path("/usr/lib/postgresql").glob("*/bin/initdb")), default=None)
# PostgreSQL refuses to run as root.
USER = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None


class Cluster:
    def __init__(self, *, durable=False):
        """Tests can do without fsync; a benchmark must not."""
        self.port, self.password, self.durable = free_port(), secrets.token_hex(8), durable

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="starledger-postgres-"))
        (self.folder / "password").write_text(self.password)
        if USER:
            shutil.chown(self.folder, USER)
            shutil.chown(self.folder / "password", USER)
        access = ["--username=starledger", "--pwfile=password", "--auth=scram-sha-256"]
        self.run("initdb", "data", *access, "--encoding=UTF8", "--no-locale", "--no-sync")
        with (self.folder / "data/postgresql.conf").open("a") as settings:
            settings.write(f"port={self.port}\nlisten_addresses='127.0.0.1'\nunix_socket_directories=''\n")
            if not self.durable:
                settings.write("fsync=off\nsynchronous_commit=off\nfull_page_writes=off\njit=off\n")
                # Tests roll their rows back, so it would tell the planner that every table is empty, and best scanned.
                settings.write("autovacuum=off\n")
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        self.run("pg_ctl", "start", "--pgdata=data", "--log=log")

    def stop(self):
        self.run("pg_ctl", "stop", "--pgdata=data", "--mode=fast")

    def url(self, name):
        return f"postgres://starledger:{self.password}@127.0.0.1:{self.port}/{name}"

    def new_database(self, template="template1"):
        name = f"starledger_{secrets.token_hex(4)}"
        self.run("createdb", f"--maintenance-db={self.url('postgres')}", f"--template={template}", name)
        return self.url(name)

    def run(self, program, *arguments):
        command = [Path(INITDB).resolve().with_name(program), *arguments]
        subprocess.run(command, cwd=self.folder, user=USER, check=True, stdout=subprocess.DEVNULL, timeout=120)


if __name__ == "__main__":
    with Cluster() as cluster:
        code = subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": cluster.new_database()})
    sys.exit(code)
