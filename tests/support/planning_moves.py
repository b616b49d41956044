"""The steps of a random history that plan the next session."""

from datetime import timedelta

from django.utils import timezone

from characters.planning import services
from characters.planning.models import Plan
from tests.support.history import Skip, may_be_idle


def plan_session(random, history):
    starts_at = timezone.now() + timedelta(days=random.randint(1, 30), minutes=len(history.steps))
    return lambda run: services.plan(run.master, starts_at)


def cancel_session(random, history):
    if not Plan.objects.filter(campaign=history.run.campaign, cancelled=False).exists():
        raise Skip

    def play(run):
        plan = Plan.objects.filter(campaign=run.campaign).first()
        return services.cancel(run.master, plan.stamp if plan else "")

    return may_be_idle(play)


MOVES = [plan_session, cancel_session]
