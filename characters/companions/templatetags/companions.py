from typing import Any

from django import template
from django.template import Context

from characters.companions import pages
from characters.companions.models import Companion
from characters.sheets.models import Character

register = template.Library()


@register.filter
def serving_companions(sheet: Any) -> list[Companion]:
    """A sheet that has none knows so without a query."""
    return pages.serving(sheet) if sheet.has_companions else []


@register.filter
def all_companions(sheet: Character) -> list[Companion]:
    return list(Companion.objects.filter(owner=sheet.pk).order_by("-serving", "id"))


@register.simple_tag(takes_context=True)
def companion_odds(context: Context, companion: Companion) -> dict[str, Any]:
    """On a page whose context has that of its owner's sheet."""
    return context["game"].companions.odds(companion, context.flatten())
