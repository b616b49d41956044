from typing import Any

from django import template
from django.utils.html import format_html

from campaign.models import Campaign
from campaign.seats.models import Seat
from campaign.templatetags.starledger import percent
from characters.effects.lookup import lines_of
from characters.games.lightraiders import rules, shortlists
from characters.games.lightraiders.models import WordRune
from characters.games.lightraiders.services import checks
from characters.games.lightraiders.services.affecting import unaffected
from characters.games.lightraiders.services.combat import Contest
from characters.games.lightraiders.services.grid import outdated_checks
from characters.games.lightraiders.table_settings import table_settings
from characters.training.models import Skill
from characters.training.ratings import AbilityList, Ratings
from characters.training.templatetags.training import meter
from rolls.presenters import RollPresenter

MOST_WAITING_SHOWN = 10

register = template.Library()
register.simple_tag(table_settings)
register.filter(outdated_checks)


def _abilities(campaign: Any) -> AbilityList:
    """Read once for the tools and all the party's cards."""
    if not hasattr(campaign, "shown_abilities"):
        campaign.shown_abilities = AbilityList(campaign)
    return campaign.shown_abilities


@register.simple_tag
def things_to_check(campaign: Campaign) -> list[tuple[str, list[shortlists.Named]]]:
    return shortlists.groups(_abilities(campaign))


@register.simple_tag
def quick_checks(campaign: Campaign) -> list[shortlists.Named]:
    return shortlists.quick_checks(_abilities(campaign))


@register.simple_tag
def card_ratings(seat: Seat, who: Any, party: list[Any]) -> list[shortlists.Shown]:
    """Only the core scores are public. The first card works out the whole party's."""
    if not seat.is_master:
        return [(code, rules.CORE_SCORES[code], score) for code, score in who.scores.items()]
    if not hasattr(who, "card_ratings"):
        cards = shortlists.card_ratings(_abilities(seat.campaign), party)
        for each in party:
            each.card_ratings = cards[each.pk]
    return who.card_ratings


@register.simple_tag
def waiting_checks(campaign: Campaign) -> Any:
    return checks.waiting(campaign)[:MOST_WAITING_SHOWN]


@register.filter
def check_terms(presenter: RollPresenter) -> str:
    roll = presenter.roll
    if presenter.masked:
        return "DL hidden"
    terms = f"DL {roll.difficulty} (hidden)" if roll.difficulty_hidden else f"DL {roll.difficulty}"
    return terms if presenter.chance is None else f"{terms} · {percent(presenter.chance)}"


@register.filter
def effects_named(presenter: RollPresenter) -> list[str]:
    """What conditions did to a roll."""
    roll, label = presenter.roll, presenter.kind.difficulty_label
    affected = roll.detail["affected"]
    lines = lines_of(affected["effects"])
    without = []
    if affected["score"] != roll.score:
        without.append(f"{roll.detail.get('rating', roll.tested)} {affected['score']}")
    if affected["difficulty"] != roll.difficulty:
        lines.append(f"The amendment sets the whole {label}")
    elif affected["added"] and not presenter.masked:
        without.append(f"{label} {unaffected(roll)}")
    return [*lines, f"Without conditions: {', '.join(without)}"] if without else lines


@register.simple_tag
def units(collected: int, rate: int | None, unit: str) -> str:
    return f"{collected}/{rate} {unit}" if rate else f"{collected} {unit}"


@register.simple_tag
def growth(collected: int, rate: int | None, unit: str) -> str:
    """The small print under a score's name, once there is anything to tell."""
    if not collected and not rate:
        return ""
    bar = meter(collected, rate) if rate else ""
    return format_html('<small class="xp">{} {}</small>', bar, units(collected, rate, unit))


@register.filter
def reference_and_note(rune: WordRune, separator: str) -> str:
    return separator.join(filter(None, [rune.reference, rune.note, rune.terms]))


@register.simple_tag
def contest(presenter: RollPresenter) -> dict[str, Any]:
    roll, kind = presenter.roll, presenter.kind
    assert isinstance(kind, Contest)
    (_, ours, _), (_, theirs, _) = roll.dice
    sides = [
        f"{ours} + {roll.detail['rating']} {roll.score} = {ours + (roll.score or 0)}",
        f"{theirs} + Battle Ability {roll.difficulty} = {theirs + (roll.difficulty or 0)}",
    ]
    return {"verdict": kind.verdicts[roll.succeeded], "sides": sides[::-1] if kind.by_enemy else sides}


@register.simple_tag
def foreseen(abilities: AbilityList, answers: dict[str, Any]) -> Ratings:
    """The ratings of a character who is about to be created."""
    originals = {code: Skill(original=1) for code in answers["abilities"] + answers["weapons"]}
    return abilities.rate(answers["scores"], originals)


@register.simple_tag
def defaults_by_evidence() -> list[tuple[str, list[str]]]:
    return [
        (evidence, [each.name for each in rules.DEFAULT_RATINGS if rules.evidence_for(each.code) == evidence])
        for evidence in rules.Evidence
    ]
