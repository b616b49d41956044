from typing import Any

from django import template
from django.db.models import Exists, OuterRef, Q
from django.template import Context

from characters.companions import pages
from characters.companions.models import Companion
from characters.ledger.models import Change
from characters.sheets.models import Character

register = template.Library()


@register.filter
def serving_companions(sheet: Any) -> list[Companion]:
    """A sheet that has none knows so without a query."""
    return pages.serving(sheet) if sheet.has_companions else []


@register.filter
def all_companions(sheet: Character) -> list[Companion]:
    """The dismissed too, but not those whose joining was undone."""
    joined = Change.objects.filter(figure=OuterRef("pk"), stat="serving", asked=1, undone=False)
    return list(Companion.objects.filter(Q(serving=1) | Exists(joined), owner=sheet.pk).order_by("-serving", "id"))


@register.simple_tag(takes_context=True)
def companion_odds(context: Context, companion: Companion) -> dict[str, Any]:
    """On a page whose context has that of its owner's sheet."""
    return context["game"].companions.odds(companion, context.flatten())
