from django import template

from campaign.models import Figure
from characters.games.lightraiders.models import Enchantment
from characters.games.lightraiders.rules.effects import resisting
from characters.games.lightraiders.services import enchantments, runes

register = template.Library()
register.filter(resisting)
register.filter(runes.has_recited)
register.filter(runes.matching_rune)
register.simple_tag(enchantments.on_the_table, name="enchantments_on_the_table")


@register.filter
def enchantment_of(opponent: Figure) -> Enchantment | None:
    return Enchantment.objects.filter(figure=opponent, held=1).last()
