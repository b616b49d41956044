import time

from django.core.management.base import OutputWrapper

from starledger.transfer.exporting import Progress

SECONDS_BETWEEN_LINES = 2


def printed_progress(out: OutputWrapper) -> Progress:
    """A line every few seconds, so a short job prints none."""
    due = time.monotonic() + SECONDS_BETWEEN_LINES

    def report(stage: str, done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            out.write(f"{stage}: {done / max(total, done, 1):.0%}", style_func=str)
            due = time.monotonic() + SECONDS_BETWEEN_LINES

    return report
