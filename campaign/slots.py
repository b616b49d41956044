"""Places in a page that other features fill from their `plugin.py`, so that no template names a higher layer.

A template marks one with `{% slot "name" %}`. What fills it gets that template's context.
"""

from collections import defaultdict
from collections.abc import Callable

from django.template import Context
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString, mark_safe

from campaign.registry import Registry

Filler = Callable[[Context], str]
SLOTS: defaultdict[str, Registry[tuple[int, Filler]]] = defaultdict(lambda: Registry("filler of a slot"))


def fills_slot(slot: str, position: int = 0) -> Callable[[Filler], Filler]:
    """Declares a function that gives a slot some HTML, such as one link. Lower positions come first."""

    def register(filler: Filler) -> Filler:
        SLOTS[slot].add(filler.__name__, (position, filler))
        return filler

    return register


def fill_slot(slot: str, template_name: str, position: int = 0) -> None:
    """Declares a template to be included in a slot."""

    def include(context: Context) -> str:
        assert context.template
        with context.push():
            return context.template.engine.get_template(template_name).render(context)

    SLOTS[slot].add(template_name, (position, include))


def render_slot(context: Context, slot: str) -> SafeString:
    fillers = sorted(SLOTS.get(slot, {}).values(), key=lambda each: each[0])
    return mark_safe("\n".join(conditional_escape(filler(context)) for _, filler in fillers))
