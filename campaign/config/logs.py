import logging
import re

from campaign.storage import outages

# Whoever has one of these addresses can take a seat or an account.
_SECRET_PATH = re.compile(r"(/(?:link|join)/)[\w-]+")


class Formatter(logging.Formatter):
    """Leaves out tokens, and the traceback of a failure that is the disk's or the database's."""

    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        if outage := outages.describe(error):
            message = f"{record.getMessage()}: {outage} ({str(error).strip()})"
            record = logging.makeLogRecord(
                vars(record) | {"msg": message, "args": (), "exc_info": None, "exc_text": ""}
            )
        return _SECRET_PATH.sub(r"\1[hidden]", super().format(record))
