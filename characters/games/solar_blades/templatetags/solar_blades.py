from functools import lru_cache
from typing import Any

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from characters.games.solar_blades.rules import Attribute
from characters.games.solar_blades.rules.d20 import D20, PASSES, THREATS, Judge
from characters.games.solar_blades.rules.sheet import SANITY_LOSS
from characters.games.solar_blades.services.attribute_tests import D20Test
from rolls.presenters import RollPresenter

register = template.Library()


@register.simple_tag
def strip(presenter: RollPresenter) -> str:
    """The twenty faces of the d20, what each would have meant, and where the die fell."""
    roll, kind = presenter.roll, presenter.kind
    assert isinstance(kind, D20Test)
    if presenter.masked:
        return ""
    return _strip(kind.rule, roll.score, kind.modifier(roll), roll.face, presenter.other_face)


@lru_cache(maxsize=2048)
def _strip(rule: Judge, score: int, modifier: int, face: int, other: int | None) -> SafeString:
    outcomes = {each: rule(each, score, modifier) for each in D20}
    marks = {other: " other", face: " fell"}
    cells = format_html_join("", '<i class="{}{}"></i>', ((outcomes[each], marks.get(each, "")) for each in D20))
    passing = [each for each in D20 if outcomes[each] in PASSES]
    window = f"Faces {passing[0]} to {passing[-1]} succeed" if passing else "No face succeeds"
    return format_html('<div class="strip" role="img" aria-label="{}. The die shows {}.">{}</div>', window, face, cells)


@register.simple_tag
def things_to_ask() -> dict[str, Any]:
    threats = [(each, [threat for threat, against in THREATS.items() if against == each]) for each in Attribute]
    return {"threats": threats, "horrors": SANITY_LOSS}
