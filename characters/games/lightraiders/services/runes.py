"""Reciting WordRunes."""

from collections.abc import Sequence
from typing import Any

from campaign.acts import Act, service
from campaign.exceptions import Refused
from campaign.feed.models import Audience, Entry
from campaign.models import Figure
from campaign.text import fold
from characters.adventures.services.sessions import at_the_table
from characters.combat.services.opponents import attackable
from characters.effects.rules import Kind
from characters.games.lightraiders.models import WordRune
from characters.games.lightraiders.rules.effects import RECITED, resisting
from characters.gear import services as holdings
from characters.gear.models import Condition
from characters.ledger.corrections import LedgerFacts
from characters.ledger.writing import Edit, expect, opened, record_edits, set_to
from rolls.requests.models import Request


class RecitalFacts(LedgerFacts, total=False):
    effect: str
    gives: list[str]
    """The conditions that it gave, in words."""


def matches(name: str, request: Request) -> bool:
    return fold(name) == fold(request.detail.get("rune", ""))


def matching_rune(request: Request, figure: Figure) -> WordRune | None:
    """One that is ready, if there are several."""
    held = WordRune.objects.filter(figure=figure, held=1).order_by("used", "id")
    return next((each for each in held if matches(each.name, request)), None)


def has_recited(request: Request, figure: Figure) -> bool:
    given = {"effect": Kind.DIFFICULTY, "amount": RECITED, "tests": resisting(request.detail["enchantment"])}
    return Condition.objects.filter(figure=figure, held=1, **given).exists()


def _bearers(act: Act, rune: WordRune) -> list[Figure]:
    if rune.whom == WordRune.Whom.PARTY:
        return [rune.figure, *(each for each in at_the_table(act.campaign) if each.pk != rune.figure_id)]
    if rune.whom == WordRune.Whom.ENEMIES:
        return list(attackable().filter(campaign=act.campaign))
    return [rune.figure]


def _give(bearer: Figure, values: dict[str, Any]) -> Edit:
    holdings.require_room(bearer)
    return opened(Condition(figure=bearer), **values)


def _recital(act: Act, figure: Figure, rune: WordRune | None, against: Sequence[Request]) -> Entry:
    """With no `rune`, the verse is not marked as used, and only lowers the DL."""
    name = rune.name if rune else against[0].detail["rune"]
    text, edits, gives = f"Recited {name}", [], []
    if rune:
        text += f" ({rune.reference})" if rune.reference else ""
        edits += [expect(rune, "used", 0, f"{rune} has been used today."), set_to(rune, used=1)]
    if rune and rune.effect:
        bearers = _bearers(act, rune)
        edits += [_give(each, rune.given) for each in bearers]
        gives.append(rune.terms if bearers else "No enemy is in sight")
    for tests in dict.fromkeys(resisting(each.detail["enchantment"]) for each in against):
        values = {"name": name, "effect": Kind.DIFFICULTY.value, "amount": RECITED, "tests": tests}
        edits.append(_give(figure, values | {"until": Condition.Until.FIGHT.value}))
        gives.append(Condition(**values).terms)
    facts = RecitalFacts(effect=rune.note if rune else "")
    if gives:
        facts["gives"] = gives
    return record_edits(act, text, *edits, kind="recital", audience=Audience.EVERYONE, data=facts)


@service
def recite(act: Act, rune: WordRune) -> Entry:
    """It also counts against any sin enchantment that it matches, and that waits for its reciter's check."""
    rune = holdings.still_held(act, rune)
    waiting = Request.objects.filter(answers__figure=rune.figure, answers__waiting=True, detail__has_key="rune")
    against = [each for each in waiting if matches(rune.name, each) and not has_recited(each, rune.figure)]
    return _recital(act, rune.figure, rune, against)


@service
def recite_against(act: Act, request: Request, figure: Figure) -> Entry:
    """A game master may accept a verse that is not on the sheet, or was used already."""
    act.require_control(figure)
    if not request.detail.get("rune"):
        raise Refused("No WordRune matches this check.")
    if not request.answers.filter(figure=figure, waiting=True).exists():
        raise Refused(f"{figure} is no longer asked for this check.")
    if has_recited(request, figure):
        raise Refused(f"{figure} has recited it already.")
    rune = matching_rune(request, figure)
    if act.seat.is_master and rune and rune.used:
        rune = None
    elif not (rune or act.seat.is_master):
        raise Refused(f"{figure} has no WordRune that matches this sin enchantment.")
    return _recital(act, figure, rune, [request])
