from django import template

from characters.gear.models import Condition, Item

register = template.Library()


@register.filter
def with_terms(condition: Condition) -> str:
    return f"{condition} · {condition.terms}" if condition.terms else str(condition)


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
