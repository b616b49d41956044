"""Importing a campaign: always a new one, hidden until it is whole and has passed every check."""

import logging
import shutil
import tempfile
import threading
import time
from typing import IO

from django.db import connections, transaction
from django.utils import timezone

from campaign.accounts.models import User
from campaign.campaigns.erasing import erase
from campaign.exceptions import Refused, TooMany
from campaign.models import Campaign
from starledger.transfer import files, upgrading
from starledger.transfer.checking import check, damaged_if_it_fails
from starledger.transfer.exporting import Progress, unreported
from starledger.transfer.loading import Loader
from starledger.transfer.models import INTERRUPTED, Import

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_REPORTS = 0.5
BROKE = "The server could not finish the import, and its log says why. Nothing was imported."


def import_campaign(owner: User, file: IO[bytes], progress: Progress = unreported) -> Campaign:
    return _run(Import.objects.create(owner=owner), file, progress)


def import_in_background(owner: User, upload: IO[bytes]) -> Import:
    """The import outlives its request, so neither a proxy's timeout nor a sleeping phone can end it."""
    if Import.objects.running().filter(owner=owner).exists():
        raise TooMany("One of your imports is still running. Wait until it has finished.")
    # The upload is closed with its request. This copy is closed by the thread, or goes with the process.
    copy = tempfile.TemporaryFile()  # noqa: SIM115
    upload.seek(0)
    shutil.copyfileobj(upload, copy)
    job = Import.objects.create(owner=owner)
    threading.Thread(target=_run_unattended, args=(job, copy), name="import", daemon=True).start()
    return job


def _run_unattended(job: Import, file: IO[bytes]) -> None:
    try:
        _run(job, file, unreported)
    except Refused as refused:
        logger.info("An import was refused: %s", refused)
    except Exception:
        logger.exception("An import failed")
    finally:
        file.close()
        connections.close_all()


def _run(job: Import, file: IO[bytes], progress: Progress) -> Campaign:
    try:
        return _import(job, file, _recorded(job, progress))
    except BaseException as error:
        cause = str(error) if isinstance(error, Refused) else BROKE
        # An interruption can come just after the campaign was shown, and must not take it away again.
        if Import.objects.filter(pk=job.pk, finished=False).update(error=cause) and job.campaign:
            erase(job.campaign)
        raise


def _import(job: Import, file: IO[bytes], progress: Progress) -> Campaign:
    version, total = files.survey(files.CAMPAIGN, file)
    loader = Loader(upgrading.with_new_columns(files.read(file), version))
    campaign = loader.campaign
    with transaction.atomic():
        campaign.save()
        _report(job, campaign=campaign)
    job.campaign = campaign
    loader.load(total, progress)
    progress("Auditing the ledgers", 0, 1)
    with damaged_if_it_fails("it cannot be brought up to date"):
        upgrading.upgrade(campaign, version)
    check(campaign)
    master = campaign.seats.current().filter(is_master=True)[0]
    with transaction.atomic():
        _report(job, finished=True)
        master.user = job.owner
        master.save(update_fields=["user"])
        campaign.deleted_at, campaign.imported_at = None, timezone.now()
        campaign.save(update_fields=["deleted_at", "imported_at"])
    return campaign


def _report(job: Import, **news: object) -> None:
    if not Import.objects.unfinished().filter(pk=job.pk).update(heard_at=timezone.now(), **news):
        # It was silent for so long that it has been given up, and its rows are being erased.
        raise Refused(INTERRUPTED)


def _recorded(job: Import, progress: Progress) -> Progress:
    last_stage, due = "", 0.0

    def record(stage: str, done: int, total: int) -> None:
        nonlocal last_stage, due
        progress(stage, done, total)
        if stage != last_stage or time.monotonic() > due:
            _report(job, stage=stage, percent=100 * done // max(total, done, 1))
            last_stage, due = stage, time.monotonic() + SECONDS_BETWEEN_REPORTS

    return record
