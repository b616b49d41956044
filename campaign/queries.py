from typing import TypeVar

from django.db.models import Model, QuerySet

Row = TypeVar("Row", bound=Model)


def get_or_none(rows: QuerySet[Row]) -> Row | None:
    """For a query with at most one result. `first()` would order it, which costs Django time for each column."""
    return next(iter(rows.order_by()), None)
