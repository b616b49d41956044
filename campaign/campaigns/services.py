from collections.abc import Collection
from typing import Any

from django.db import transaction
from django.forms import ModelForm

from campaign.accounts.models import User
from campaign.acts import Act, master_service
from campaign.exceptions import NotAllowed
from campaign.feed.models import Audience, Entry
from campaign.models import Campaign
from campaign.models.base import new_secret
from campaign.seats.models import Seat


@transaction.atomic
def create_campaign(user: User, name: str, game_slug: str, time_zone: str, options: Collection[str] = ()) -> Seat:
    if not user.may_create_campaigns:
        raise NotAllowed("Only accounts that the server's owner has chosen can create campaigns.")
    campaign = Campaign.objects.create(name=name, game_slug=game_slug, time_zone=time_zone)
    seat = Seat.objects.create(campaign=campaign, user=user, name=user.name, is_master=True)
    campaign.game.set_up(Act(seat, campaign), set(options))
    return seat


def shown_value(form: ModelForm, name: str) -> str:
    """A setting as the feed and the Rules page word it."""
    value: Any = getattr(form.instance, name)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if display := getattr(form.instance, f"get_{name}_display", None):
        value = display()
    return "not set" if value in (None, "") else str(value)


@master_service
def change_settings(act: Act, forms: list[ModelForm]) -> Entry | None:
    changes = []
    for form in forms:
        form.instance.save(update_fields=form.changed_data)
        changes += [f"{form[name].label}: {shown_value(form, name)}" for name in form.changed_data]
    if not changes:
        return None
    entry = act.notice(f"Changed the settings. {'; '.join(changes)}.")
    act.game.settings_changed(act)
    return entry


@master_service
def reset_invite(act: Act) -> Entry:
    act.campaign.invite_code = new_secret()
    act.campaign.save(update_fields=["invite_code"])
    return act.refresh_pages(audience=Audience.MASTERS)


@master_service
def set_invite_open(act: Act, is_open: bool) -> Entry:
    act.campaign.invite_open = is_open
    act.campaign.save(update_fields=["invite_open"])
    return act.refresh_pages(audience=Audience.MASTERS)
