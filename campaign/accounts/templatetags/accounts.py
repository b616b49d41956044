from django import template

from campaign.accounts.recovery import advice_for

register = template.Library()
register.simple_tag(advice_for, name="recovery_advice")
