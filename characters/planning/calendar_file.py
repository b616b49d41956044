from datetime import UTC, timedelta

from django.utils import timezone

from characters.planning.models import Plan

LENGTH = timedelta(hours=3)


def calendar_file(plan: Plan) -> bytes:
    """In UTC, which every calendar shows in its owner's zone."""
    # Only this download needs it, so an idle server does not hold it in memory.
    from icalendar import Calendar, Event  # noqa: PLC0415

    event, starts_at = Event(), plan.starts_at.astimezone(UTC)
    event.add("uid", f"{plan.campaign.key}-{plan.evening}@starledger")
    event.add("sequence", plan.sequence)
    event.add("dtstamp", timezone.now())
    event.add("dtstart", starts_at)
    event.add("dtend", starts_at + LENGTH)
    event.add("summary", plan.campaign.name)
    event.add("status", "CANCELLED" if plan.cancelled else "CONFIRMED")
    calendar = Calendar()
    calendar.add("prodid", "-//Starledger//Next session//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    return calendar.to_ical()
