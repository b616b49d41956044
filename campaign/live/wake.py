"""Tells the streams that a campaign has news. The news itself is always read from the database."""

from collections.abc import Callable

from django.db import transaction

subscribers: list[Callable[[int, bool], None]] = []


def wake_on_commit(campaign_id: int, *, people: bool = False) -> None:
    """With `people`, the news is that someone connected, left or must be disconnected."""

    def wake() -> None:
        for subscriber in subscribers:
            subscriber(campaign_id, people)

    transaction.on_commit(wake)
