from functools import lru_cache
from typing import Any

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaign.seats.models import Seat
from campaign.templatetags.starledger import percent
from characters.effects.lookup import lines_of
from characters.games.solar_blades.house_rules.page import described
from characters.games.solar_blades.models import rules_of
from characters.games.solar_blades.rules import Attribute
from characters.games.solar_blades.rules.d20 import D20, PASSES, THREATS, Judge
from characters.games.solar_blades.rules.effects import EXTRA_SHOT
from characters.games.solar_blades.rules.sheet import SANITY_LOSS
from characters.games.solar_blades.services.attribute_tests import D20Test
from rolls.models import Mode, Roll
from rolls.presenters import RollPresenter

register = template.Library()


@register.simple_tag
def faces(presenter: RollPresenter) -> SafeString:
    """The d20 that counts, and the other of a pair."""
    html = format_html('<span class="die d20" data-gist>{}</span>', presenter.roll.face)
    if other := presenter.other_face:
        html += format_html('<s class="die d20 spare">{}<span class="hide"> does not count</span></s>', other)
    return html


@register.filter
def test_terms(presenter: RollPresenter) -> SafeString:
    """What follows the score on an Attribute Test's card: “, Difficulty 3, Positive Die · 84%”."""
    roll, difficulty = presenter.roll, ""
    if presenter.masked:
        difficulty = ", Difficulty hidden"
    elif roll.difficulty:
        hidden = " (hidden)" if roll.difficulty_hidden else ""
        difficulty = format_html(', <span class="unbroken">Difficulty {}</span>{}', roll.difficulty, hidden)
    armour = " (in armour)" if roll.detail.get("capped") else ""
    chance = "" if presenter.chance is None else format_html(" ·&nbsp;{}", percent(presenter.chance))
    return format_html("{}{}{}{}", armour, difficulty, paired_die(roll), chance)


@register.filter
def paired_die(roll: Roll) -> str:
    return "" if roll.mode == Mode.PLAIN else f", {roll.get_mode_display()} Die"


@register.filter
def powerful_opponent(why: dict[str, Any]) -> str:
    """How an opponent's HD made a test's Difficulty."""
    words = f"Powerful Opponent {why['powerful']}"
    if why.get("base"):
        words += f" + {why['base']}"
    return f"{words}, halved" if why.get("repair") else words


@register.filter
def effects_named(roll: Roll) -> list[str]:
    """What rapid fire and conditions did to it."""
    lines = list(roll.detail.get("explained", ()))
    if shots := roll.detail.get("shots"):
        which = f"shot {shot} of {shots}" if (shot := roll.entry.data.get("shot")) else f"{shots} shots"
        lines.append(f"Rapid fire, {which}: Difficulty +{EXTRA_SHOT * (shots - 1)}")
    if affected := roll.detail.get("affected"):
        lines += lines_of(affected["effects"])
        if affected["score"] != roll.score:
            lines.append(f"The score is {affected['score']} without conditions")
        # Telling of an amended Difficulty says nothing of its size, so a hidden one stays hidden.
        if (affected["modes"][1], affected["difficulty"]) != (roll.mode, roll.difficulty or 0):
            lines.append("The amendment overrules these")
    return lines


@register.filter
def with_sign(bonus: int) -> str:
    return f"− {-bonus}" if bonus < 0 else f"+ {bonus}"


@register.filter
def improvement(made: dict[str, Any]) -> str:
    before, after = made["before"], made["after"]
    return f"{before} → {after}" if after > before else f"stays {before}"


@register.filter
def hindered_by(hindrances: str) -> str:
    affected = "movement and reflexes or strength" if "overloaded" in hindrances else "movement and reflexes"
    return f"{hindrances}: a Negative Die to {affected}"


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


@register.simple_tag
def house_rules(seat: Seat) -> dict[str, Any]:
    return described(rules_of(seat.campaign)) | {"may_change": seat.is_master and not seat.campaign.archived_at}
