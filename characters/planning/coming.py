"""Who has said that they will come."""

from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from campaign.models import Campaign
from characters.planning.models import Plan, Reply

# A session that starts this close to the planned time is the one that was planned.
LEEWAY = timedelta(hours=6)
# Someone with no device has no seat, so the answer is kept with their character.
NO_DEVICE = Q(player=None) | Q(player__is_master=True)


def said(answer: str, campaign: Campaign, session_start: datetime | None = None) -> Q:
    """Selects the characters of those who gave this answer for the next session, or for the one that starts then."""
    plans = Plan.objects.filter(campaign=campaign, cancelled=False)
    if session_start:
        plans = plans.filter(starts_at__range=(session_start - LEEWAY, session_start + LEEWAY))
    else:
        plans = plans.filter(starts_at__gt=timezone.now() - LEEWAY)
    replies = Reply.objects.filter(campaign=campaign, answer=answer, given_for__in=plans.values("starts_at"))
    return Q(player__in=replies.values("seat")) | (NO_DEVICE & Q(pk__in=replies.values("figure")))
