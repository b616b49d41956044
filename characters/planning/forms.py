from datetime import timedelta
from typing import Any

from django import forms
from django.utils import timezone

from campaign.models import Campaign
from characters.planning.models import Plan, validate_moment

WEEK = timedelta(weeks=1)


class PlanForm(forms.Form):
    starts_at = forms.DateTimeField(
        label="Date and time",
        validators=[validate_moment],
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
        error_messages={"ambiguous_timezone": "The clocks change in that hour. Choose a time before or after it."},
    )

    def __init__(self, data: Any, campaign: Campaign, plan: Plan | None) -> None:
        super().__init__(data)
        field = self.fields["starts_at"]
        field.help_text = f"In the campaign's time zone, {campaign.time_zone}. Players see it in their own."
        if plan:
            # Weeks are added on the local clock, so the hour stays across a change of summer time.
            last = plan.starts_at.astimezone(campaign.zone)
            field.initial = last + WEEK * max(0, (timezone.now() - last) // WEEK + 1)
