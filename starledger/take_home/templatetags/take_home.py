from django import template

from starledger.take_home import offer

register = template.Library()
register.simple_tag(offer.is_open, name="offers_take_home")
