import errno
import socket
import sys
from argparse import ArgumentParser
from contextlib import nullcontext
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection
from filelock import FileLock

from campaign.accounts.links import Purpose, make_link
from campaign.accounts.models import User
from campaign.addresses import as_tunnel_origin, lan_address, lan_addresses, set_tunnel_origin, tunnel_origin
from campaign.exceptions import Refused
from campaign.live.models import Connection
from starledger.backups import sqlite, versions
from starledger.demo import campaigns
from starledger.search import index as search_index
from starledger.server import periodic_tasks
from starledger.server import workers as server
from starledger.server.data_folder import sole_use

MAX_WORKERS = 64


class Command(BaseCommand):
    help = "Run Starledger."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.allow_abbrev = False
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--lan", action="store_true", help="let phones on the house network connect")
        parser.add_argument(
            "--tunnel", nargs="?", const="", default="", metavar="ADDRESS", help="also answer a tunnel's https address"
        )
        parser.add_argument("--demo", action="store_true", help="serve example campaigns, apart from yours")
        parser.add_argument("--workers", type=int, default=1, help="processes to run; more than one needs PostgreSQL")
        parser.add_argument("--dev", action="store_true", help="reload when the code changes, and show tracebacks")

    def handle(self, *args: Any, port: int, lan: bool, workers: int, dev: bool, **options: Any) -> None:
        on_sqlite = connection.vendor == "sqlite"
        if not 1 <= workers <= MAX_WORKERS:
            raise CommandError(f"--workers must be from 1 to {MAX_WORKERS}.")
        if workers > 1 and dev:
            raise CommandError("--dev runs one worker, so it does not go with --workers.")
        if workers > 1 and on_sqlite:
            raise CommandError("SQLite allows only one worker. For more, set DATABASE_URL to a PostgreSQL database.")
        try:
            tunnel = as_tunnel_origin(options["tunnel"])
        except Refused as refusal:
            raise CommandError(str(refusal)) from None
        listening = listen("0.0.0.0" if lan else "127.0.0.1", port)
        port = listening.getsockname()[1]
        origin = settings.PUBLIC_URL or f"http://{(lan and lan_address()) or '127.0.0.1'}:{port}"
        # On SQLite nothing would tell one server's streams of another's rolls.
        with sole_use(settings.DATA_DIR) if on_sqlite else nullcontext():
            try:
                prepare(origin, options["demo"])
                if settings.WITH_TUNNEL:
                    # The last start's address may be someone else's by now, so no invite may carry it.
                    set_tunnel_origin(tunnel)
                if on_sqlite:
                    Connection.objects.all().delete()
                self.greet(origin, lan, options["demo"])
                # While one connection is open SQLite keeps its working files, which a full disk has no room to make.
                if not on_sqlite:
                    connection.close()
                periodic_tasks.start()
                if dev:
                    server.serve_with_reload(listening, settings.LAYERS)
                else:
                    server.serve(listening, workers)
                if on_sqlite:
                    sqlite.checkpoint()
            except KeyboardInterrupt:
                self.stdout.write("Stopped while starting.")

    def greet(self, origin: str, lan: bool, is_demo: bool) -> None:
        say = self.stdout.write
        place = f"in {settings.DATA_DIR}" if connection.vendor == "sqlite" else "in PostgreSQL"
        say(f"Starledger is running at {origin} and keeps its data {place}")
        if lan:
            import segno  # noqa: PLC0415

            segno.make(origin).terminal(compact=sys.stdout.encoding.lower() == "utf-8")
            if not (settings.PUBLIC_URL or lan_address()):
                say("This computer is on no network, so phones cannot reach it yet.")
            elif not settings.PUBLIC_URL and len(lan_addresses()) > 1:
                say("This computer has other addresses too. If phones cannot open this one, pick another under People.")
        elif settings.DEBUG:
            say("Only this computer can reach it. It picks up changes to the code, and shows tracebacks.")
        elif not (settings.PUBLIC_URL or settings.WITH_TUNNEL):
            say("Only this computer can reach it. Start with --lan to let phones join.")
        if tunnel_origin():
            say(f"Players elsewhere reach it at {tunnel_origin()}")
        elif settings.WITH_TUNNEL:
            say("Start the tunnel, and enter its address under People.")
        if is_demo:
            say("Each link works once. Open each in a private window or on a device of its own.")
            for label, path in campaigns.fresh_links():
                say(f"{label}: {origin}{path}")
        elif not User.objects.filter(is_owner=True).exists():
            say(f"Open this one-use link to become the server's owner:\n{origin}{make_link(Purpose.OWNER)}")
        say("Press Ctrl-C to stop.")
        self.stdout.flush()


def prepare(origin: str, is_demo: bool) -> None:
    # Servers on PostgreSQL may share a data folder.
    with FileLock(settings.DATA_DIR / "start.lock"):
        sqlite.clear_abandoned_drafts()
        # Even with nothing to do, `migrate` builds every model again, which costs time and memory.
        if versions.missing_from(versions.applied_in("default")):
            call_command("migrate", verbosity=0)
        # An upgrade may have been stopped after its last migration.
        search_index.install()
        call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=["ext", "*-4*.js"])
        (settings.DATA_DIR / "address").write_text(origin, encoding="utf-8")
    if is_demo:
        campaigns.fill()


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), backlog=2048)
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is taken. Stop what is using it, or add --port {port + 1}.") from None
        raise CommandError(f"Port {port} cannot be used: {error}") from None
