from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from campaign.accounts.models import User
from campaign.exceptions import Refused
from starledger.transfer.importing import import_campaign
from starledger.transfer.management.progress import printed_progress


class Command(BaseCommand):
    help = "Make a new campaign from an exported file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument("--owner", metavar="USERNAME", required=True, help="who gets the game master's seat")

    def handle(self, *args: Any, **options: Any) -> None:
        path, username = options["file"], options["owner"]
        owner = User.objects.filter(username=User.normalize_username(username)).first()
        if owner is None:
            raise CommandError(f'No account has the user name "{username}". On a new server, run "serve" to make one.')
        try:
            with path.open("rb") as file:
                campaign = import_campaign(owner, file, printed_progress(self.stderr))
        except OSError as error:
            raise CommandError(f"Cannot read {path}: {error.strerror}.") from None
        except Refused as refused:
            raise CommandError(str(refused)) from None
        self.stdout.write(
            f"Imported {campaign} with the id {campaign.key}. Its People page has the players' seat links."
        )
