from django import template
from django.utils.html import format_html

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


@register.filter
def shot_attributes(card: Card) -> str:
    """Where it goes among the cards of its burst."""
    entry = card.entry
    if "shot" not in entry.data:
        return ""
    if entry.about and "shot" in entry.about.data:
        return format_html(' data-shot="{}" data-cause="{}"', entry.data["shot"], entry.about.key)
    return format_html(' data-shot="{}"', entry.data["shot"])
