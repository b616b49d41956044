import asyncio
import logging
import re

from django.core.exceptions import SuspiciousOperation

from campaign import outages

# Whoever has one of these addresses can take a seat or an account, or post to a Discord channel.
_SECRET_PATH = re.compile(r"(/(?:link|join|webhooks/\d+)/)[\w-]+")


class Formatter(logging.Formatter):
    """Leaves out tokens, and the traceback of a failure that is the disk's, the database's or a client's."""

    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        outage = outages.describe(error)
        # A request is cancelled when its client leaves before the answer.
        if outage or isinstance(error, SuspiciousOperation | asyncio.CancelledError):
            message = record.getMessage() + (f": {outage} ({str(error).strip()})" if outage else "")
            record = logging.makeLogRecord(
                vars(record) | {"msg": message, "args": (), "exc_info": None, "exc_text": ""}
            )
        return _SECRET_PATH.sub(r"\1[hidden]", super().format(record))
