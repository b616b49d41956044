import contextlib
import errno
import socket
import sys
from argparse import ArgumentParser
from types import FrameType
from typing import Any

import segno
import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command

from campaign import demo
from campaign.addresses import lan_address
from campaign.live.hub import hub
from campaign.models import Connection, User
from campaign.services.links import Purpose, make_link


class Server(uvicorn.Server):
    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # uvicorn waits for open responses, and a stream never finishes by itself.
        hub.close()
        super().handle_exit(sig, frame)


class Command(BaseCommand):
    help = "Run Starledger."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.allow_abbrev = False
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--lan", action="store_true", help="let phones on the house network connect")
        parser.add_argument("--demo", action="store_true", help="serve example campaigns, apart from yours")

    def handle(self, *args: Any, port: int, lan: bool, **options: Any) -> None:
        listening = listen("0.0.0.0" if lan else "127.0.0.1", port)
        port = listening.getsockname()[1]
        call_command("migrate", verbosity=0)
        call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=["ext", "*-4*.js"])
        Connection.objects.all().delete()
        origin = settings.PUBLIC_URL or f"http://{(lan and lan_address()) or '127.0.0.1'}:{port}"
        if options["demo"]:
            demo.fill()
        self.greet(origin, lan, options["demo"])
        (settings.DATA_DIR / "address").write_text(origin, encoding="utf-8")
        config = uvicorn.Config(
            "campaign.config.asgi:application",
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=0.4,  # type: ignore[arg-type]
        )
        with contextlib.suppress(KeyboardInterrupt):
            Server(config).run([listening])

    def greet(self, origin: str, lan: bool, is_demo: bool) -> None:
        say = self.stdout.write
        say(f"Starledger is running at {origin} and keeps its data in {settings.DATA_DIR}")
        if lan:
            segno.make(origin).terminal(compact=sys.stdout.encoding.lower() == "utf-8")
        elif not settings.PUBLIC_URL:
            say("Only this computer can reach it. Start with --lan to let phones join.")
        if is_demo:
            say("Each link works once. Open each in a private window or on a device of its own.")
            for label, path in demo.fresh_links():
                say(f"{label}: {origin}{path}")
        elif not User.objects.filter(is_owner=True).exists():
            say(f"Open this one-use link to become the server's owner:\n{origin}{make_link(Purpose.OWNER)}")
        say("Press Ctrl-C to stop.")
        self.stdout.flush()


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), backlog=2048)
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is taken. Stop what is using it, or add --port {port + 1}.") from None
        raise CommandError(f"Port {port} cannot be used: {error}") from None
