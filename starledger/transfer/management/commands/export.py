import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from campaign.campaigns.finding import find_campaign
from starledger.transfer.exporting import export_campaign
from starledger.transfer.management.progress import printed_progress


class Command(BaseCommand):
    help = "Write a whole campaign to one JSON file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", metavar="CAMPAIGN", help="its name, or its id: what follows /c/ in its address")
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        campaign, path = find_campaign(options["campaign"]), options["file"]
        try:
            _check_replaceable(path)
            # Moved into place when whole, so that a failure never spoils an earlier export.
            with tempfile.TemporaryDirectory(dir=path.parent) as folder:
                draft = Path(folder, path.name)
                draft.touch(mode=0o600)
                with draft.open("wb") as file:
                    file.writelines(export_campaign(campaign, printed_progress(self.stderr)))
                draft.replace(path)
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror}.") from None
        self.stdout.write(f"Exported {campaign} to {path}.")


def _check_replaceable(path: Path) -> None:
    if path.exists() and not path.is_file():
        raise CommandError(f"Cannot write {path}: it is not an ordinary file.")
