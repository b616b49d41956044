from argparse import ArgumentParser
from typing import Any

from axes.utils import reset as lift_lockout
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.urls import reverse

from campaign.accounts.links import Purpose, make_link
from campaign.accounts.models import User


class Command(BaseCommand):
    help = "Print a one-use link that signs in to an account, whose password can then be replaced."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", nargs="?", default="", help="Without one, the server's owner.")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        last_address = settings.DATA_DIR / "address"
        wanted = {"username": User.normalize_username(username)} if username else {"is_owner": True}
        user = User.objects.filter(**wanted).first()
        if user is None and not username:
            raise CommandError("This server has no owner yet. Starting it prints a link that makes you one.")
        if user is None:
            known = User.objects.exclude(username=None).values_list("username", flat=True)[:20]
            raise CommandError(f"No account is called {username}. Accounts: {', '.join(map(str, known)) or 'none'}.")
        lift_lockout(username=user.username)
        origin = settings.PUBLIC_URL or (
            last_address.read_text(encoding="utf-8") if last_address.exists() else "http://127.0.0.1:8000"
        )
        self.stdout.write(origin + make_link(Purpose.RECOVERY, user=user, destination=reverse("account")))
