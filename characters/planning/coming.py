"""Who has said that they will come."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from campaign.models import Campaign
from characters.planning.models import Plan, Reply

# A session that starts this close to the planned time is the one that was planned.
LEEWAY = timedelta(hours=6)
# Someone with no device has no seat, so the answer is kept with their character.
NO_DEVICE = Q(player=None) | Q(player__is_master=True)


def said_yes(campaign: Campaign, *, starting_now: bool = False) -> Q:
    """Selects the characters of those who said yes to the next session."""
    now = timezone.now()
    plans = Plan.objects.filter(campaign=campaign, cancelled=False, starts_at__gt=now - LEEWAY)
    if starting_now:
        plans = plans.filter(starts_at__lt=now + LEEWAY)
    yes = Reply.objects.filter(campaign=campaign, answer=Reply.Answer.YES, given_for__in=plans.values("starts_at"))
    return Q(player__in=yes.values("seat")) | (NO_DEVICE & Q(pk__in=yes.values("figure")))
