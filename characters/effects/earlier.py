"""Conditions that were given before, to be given again."""

from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce

from campaign.seats.models import Seat
from campaign.text import fold
from characters.gear.models import Condition
from characters.ledger.models import Change

MOST_OFFERED = 8
MOST_READ = 100


def given_before(seat: Seat) -> list[Condition]:
    """The latest of each name, with the rounds that it began with. A player is offered only their own figures'."""
    first_rounds = Change.objects.filter(holding=OuterRef("pk"), stat="rounds", operation="set").values("asked")[:1]
    conditions = Condition.objects.filter(figure__campaign=seat.campaign_id)
    if not seat.is_master:
        conditions = conditions.filter(figure__player=seat)
    latest: dict[str, Condition] = {}
    for each in conditions.annotate(first_rounds=Coalesce(Subquery(first_rounds), 0)).order_by("-id")[:MOST_READ]:
        each.rounds = each.first_rounds
        latest.setdefault(fold(each.name), each)
    return list(latest.values())[:MOST_OFFERED]
