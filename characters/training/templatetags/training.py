from django import template

from campaign.models import Campaign
from characters.training.pages import waiting_claims
from characters.training.ratings import AbilityList

register = template.Library()
register.simple_tag(waiting_claims, name="waiting_xp_claims")


@register.simple_tag
def ability_list(campaign: Campaign) -> AbilityList:
    return AbilityList(campaign)
