"""Conditions that the rules give and end, with nobody filling in a form."""

from typing import Any

from campaign.acts import Act
from campaign.feed.models import Audience, Entry
from campaign.models import Figure
from characters.gear.models import Condition
from characters.gear.operations import EndConditions
from characters.gear.services import require_room
from characters.ledger import writing
from characters.ledger.book import Book
from characters.ledger.models import Change
from characters.rulebook import Period


def inflict(act: Act, bearer: Figure, values: dict[str, Any], kind: str = "consequence", **fields: Any) -> Entry:
    """The caller has checked that whoever acts may do this, as they need not run `bearer`."""
    require_room(bearer)
    condition = Condition(figure=bearer)
    lines = writing.apply(act, [writing.opened(condition, **condition.link(values))])
    fields["data"] = fields.get("data", {}) | {"summary_only": True}
    text = f"{bearer} is {condition}: {condition.terms}"
    return writing.post(act, text, lines, kind=kind, figure=bearer, **fields)


def expire(act: Act, period: Period, about: Entry) -> list[Change]:
    """For every kind of figure that has ever had a condition. Returns the lines that changed nothing."""
    idle = []
    bearers = Condition.objects.filter(figure__campaign=act.campaign).values("figure")
    for figure in Figure.objects.filter(pk__in=bearers):
        if (sheet := Book(act.campaign, figure.pk).sheet) is None:
            continue
        lines = writing.apply(act, [writing.ask(sheet, EndConditions(period.value))])
        if any(line.has_moved for line in lines):
            fields = {"figure": figure, "about": about, "quiet": True, "audience": Audience.SHEET}
            writing.post(act, f"The {period} is over", lines, kind="reset", **fields)
        else:
            idle += lines
    return idle
