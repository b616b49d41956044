from django import template
from django.template.defaultfilters import pluralize

from characters.gear.models import Condition, Item

register = template.Library()


@register.filter
def rounds_left(condition: Condition) -> str:
    return f"{condition.rounds} round{pluralize(condition.rounds)}"


@register.filter
def with_rounds(condition: Condition) -> str:
    return f"{condition} · {rounds_left(condition)}" if condition.rounds else str(condition)


@register.filter
def item_details(item: Item) -> str:
    numbers = []
    if item.damage:
        numbers.append(f"{item.damage} damage")
    if item.armour:
        numbers.append(f"Armour {item.armour}, worn" if item.worn else f"Armour {item.armour}")
    return " · ".join(filter(None, [" ".join(numbers), item.note]))


@register.filter
def printed_details(item: Item) -> str:
    numbers = [item.damage] if item.damage else []
    if item.armour:
        numbers.append(f"Armour {item.armour} worn" if item.worn else f"Armour {item.armour}")
    if item.wears_out:
        numbers.append(f"Durability {item.durability}")
    return " ".join(numbers)
