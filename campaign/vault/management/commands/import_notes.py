import time
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from campaign.campaigns.finding import find_campaign
from campaign.exceptions import Refused
from campaign.seats.models import Seat
from campaign.vault import batches, files
from campaign.vault.models import Batch, Item

# Lets those who are playing have the campaign's lock.
PAUSE = 0.1
SECONDS_BETWEEN_LINES = 2


class Command(BaseCommand):
    help = "Bring Markdown notes or an Obsidian vault into a campaign, as private notes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", metavar="CAMPAIGN", help="its name, or its id: what follows /c/ in its address")
        parser.add_argument("path", metavar="FOLDER_OR_ZIP", type=Path)
        parser.add_argument("--dry-run", action="store_true", help="say what would happen, and change no note")

    def handle(self, *args: Any, **options: Any) -> None:
        campaign = find_campaign(options["campaign"])
        seat = campaign.seats.filter(is_master=True, removed_at=None).first()
        if seat is None:
            raise CommandError(f"{campaign} has no game master to own the notes.")
        try:
            batch = _prepare(seat, options["path"])
            if not options["dry_run"]:
                self._run(seat, batch)
        except Refused as refusal:
            raise CommandError(str(refusal)) from None
        for item in batch.items.exclude(reason="").defer("plan"):
            line = f"{item.get_status_display()}: {item.path}: {item.reason}"
            self._say(line)
        self.stdout.write(f"{'Would import' if options['dry_run'] else 'Imported'}: {batches.summary(batch)}")
        if batch.items.filter(status=Item.Status.HELD).exists():
            self._say(f"To compare and decide, {seat} opens More, Import notes, Your last upload.")

    def _say(self, line: str) -> None:
        """A file's name can hold control characters, and letters that the terminal lacks."""
        encoding = self.stdout.encoding or "utf-8"
        line = "".join(each if each.isprintable() else "?" for each in line)
        self.stdout.write(line.encode(encoding, "replace").decode(encoding))

    def _run(self, seat: Seat, batch: Batch) -> None:
        due = time.monotonic() + SECONDS_BETWEEN_LINES
        batches.step(seat, batch)
        while batches.steps_left(batch):
            if time.monotonic() > due:
                self.stderr.write(f"Importing: {batches.percent_done(batch)}%", style_func=str)
                due = time.monotonic() + SECONDS_BETWEEN_LINES
            time.sleep(PAUSE)
            batches.step(seat, batch)


def _prepare(seat: Seat, path: Path) -> Batch:
    if path.is_dir():
        return batches.prepare(seat, files.in_folder(path))
    if not path.is_file():
        raise CommandError(f"There is no folder or file at {path}.")
    with path.open("rb") as content:
        return batches.prepare(seat, files.in_upload(path.name, content))
