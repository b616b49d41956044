"""Conditions that the rules give and end, with nobody filling in a form."""

from collections import defaultdict
from typing import Any

from django.db.models import Exists, OuterRef, Q

from campaign.acts import Act
from campaign.feed.models import Entry
from campaign.models import Campaign, Figure
from characters.figure_kinds import figure_kinds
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


def _books_to_expire(campaign: Campaign) -> dict[int, Book]:
    """By figure, for all who have ever had a condition that ends with a period, as a correction may bring it back."""
    conditions = Condition.objects.filter(figure__campaign=campaign)
    edited = Change.objects.filter(holding=OuterRef("pk"), stat="until")
    bearers = conditions.filter(~Q(until="") | Exists(edited)).values("figure")
    borne = defaultdict(list)
    for condition in conditions.filter(figure__in=bearers).select_related("figure"):
        borne[condition.figure_id].append(condition)
    books = {}
    for kind in figure_kinds(campaign.game_slug, fights=True) if borne else ():
        for sheet in kind.rows(campaign).filter(pk__in=bearers):
            sheet.campaign = campaign
            book = books[sheet.pk] = Book(campaign, sheet.pk)
            book.adopt(sheet)
            book.adopt_holdings(Condition, borne[sheet.pk])
    return books


def expire(act: Act, period: Period) -> list[Change]:
    """Ends the conditions that last no longer than this period, and returns the lines to be posted."""
    books = _books_to_expire(act.campaign)
    return writing.apply(act, [writing.ask(book.sheet, EndConditions(period.value)) for book in books.values()], books)
