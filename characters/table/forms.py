from typing import Any

from django import forms

from campaign.forms import RowField, RowsField, offer
from campaign.models import Campaign, Figure
from characters.adventures.services.sessions import at_the_table, party
from characters.combat.models import Opponent
from rolls.forms import AudienceField


class AskForm(forms.Form):
    """The base of a game's "Ask for a roll". With nobody ticked, everyone present is asked."""

    asked = RowsField(required=False)
    opponent = RowField(required=False)
    difficulty_hidden = forms.BooleanField(required=False)
    answers_for = AudienceField()

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        self.campaign = campaign
        offer(self.fields["asked"], party(campaign))
        offer(self.fields["opponent"], Opponent.objects.filter(campaign=campaign, put_away=False))

    def figures(self) -> list[Figure]:
        return self.cleaned_data["asked"] or list(at_the_table(self.campaign))
