from django import template

from campaign.feed.cards import Card
from campaign.feed.models import Audience

register = template.Library()


@register.filter
def card_classes(card: Card) -> str:
    classes = f"card is-{card.entry.kind}"
    if card.entry.struck and not card.is_stub:
        classes += " struck"
    if card.entry.audience != Audience.EVERYONE:
        classes += " secret"
    return classes
