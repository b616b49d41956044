from typing import Any

from django import forms

from campaign.campaigns.forms import SettingsSection
from campaign.forms import changes_in
from campaign.seats.models import Seat
from starledger.discord import addresses, services
from starledger.discord.models import MAX_ADDRESS, Webhook

CHOICES = ("posts_recaps", "posts_next_session", "posts_rolls")


class DiscordForm(SettingsSection):
    template_name = "discord/settings.html"

    webhook = forms.CharField(
        label="Discord webhook",
        required=False,
        max_length=MAX_ADDRESS,
        validators=[addresses.validate],
        help_text="In Discord: Edit Channel, Integrations, Webhooks, New Webhook, Copy Webhook URL.",
        widget=forms.TextInput({"autocomplete": "off", "inputmode": "url", "spellcheck": "false"}),
    )
    posts_recaps = forms.BooleanField(label="Post recaps", required=False, show_hidden_initial=True)
    posts_next_session = forms.BooleanField(label="Post the next session", required=False, show_hidden_initial=True)
    posts_rolls = forms.BooleanField(label="Post open rolls and chat", required=False, show_hidden_initial=True)

    def __init__(self, seat: Seat, data: Any) -> None:
        self.stored = Webhook.objects.filter(campaign=seat.campaign_id).first()
        super().__init__(seat, data, initial={name: getattr(self.stored or Webhook(), name) for name in CHOICES})
        if self.stored:
            self.fields["webhook"].widget.attrs["placeholder"] = "Saved, and kept secret"
            self.fields["webhook"].help_text = "Leave it empty to keep the channel, or paste another address."

    def get_context(self) -> dict[str, Any]:
        return super().get_context() | {"webhook": self.stored, "campaign": self.seat.campaign}

    def save(self) -> None:
        changes = changes_in(self)
        if changes:
            services.configure(self.seat, changes.pop("webhook", ""), changes)
