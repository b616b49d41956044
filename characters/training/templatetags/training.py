from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.text import capfirst

from campaign.feed.cards import Card
from campaign.games import Game
from campaign.models import Campaign, Figure
from characters.training.models import Award, Skill
from characters.training.pages import waiting_claims
from characters.training.ratings import AbilityList, Rating

register = template.Library()
register.simple_tag(waiting_claims, name="waiting_xp_claims")


@register.simple_tag
def ability_list(campaign: Campaign) -> AbilityList:
    return AbilityList(campaign)


def meter(value: int, maximum: int) -> SafeString:
    return format_html('<meter aria-hidden="true" min="0" max="{}" value="{}"></meter>', maximum, value)


@register.filter
def small_print(rating: Rating, earns_xp: bool) -> str:
    """What a row of the sheet says under a rating's name."""
    if not rating.skill and not rating.damage:
        return ""
    parts = []
    if rating.is_original:
        parts.append("original")
    elif rating.at_potential:
        parts.append("at potential")
    elif earns_xp:
        parts.append(format_html("{} {}/{} XP", meter(rating.xp, rating.xp_per_step), rating.xp, rating.xp_per_step))
    if rating.damage:
        parts.append(f"· {rating.damage}")
    if rating.skill and rating.skill.place == Skill.Place.FOUND:
        parts.append("· found")
    return format_html('<small class="xp">{}</small>', format_html_join(" ", "{}", ((part,) for part in parts)))


@register.filter
def printed_small_print(rating: Rating, earns_xp: bool) -> str:
    parts = [rating.damage] if rating.damage else []
    if earns_xp and rating.is_learned and not rating.at_potential:
        parts.append(f"{rating.xp}/{rating.xp_per_step} XP")
    return " · ".join(parts)


@register.filter
def how_it_grows(rating: Rating, character: Figure) -> str:
    if rating.is_original:
        return f"One of {character}'s originals: it follows its formula and earns no XP."
    if not rating.skill:
        return "Everyone has it, and it follows its formula."
    if rating.skill.rating > rating.potential:
        return f"{character} has learned it to {rating.skill.rating}, which comes back when the potential does."
    if rating.at_potential:
        return "At its potential. XP counts again when a score opens the next step."
    return format_html(
        "<b>{}</b> of {} XP towards {}. The formula gives the potential.",
        rating.xp,
        rating.xp_per_step,
        rating.value + 1,
    )


@register.filter
def claim_status(award: Award | None, game: Game) -> str:
    if award and award.lapsed:
        return "The roll no longer earns it."
    if award and award.is_waiting:
        subject = "No game session was running, so it" if award.roll_id else "It"
        return f"{subject} waits as a claim for the {game.master}."
    if award and award.status == Award.Status.DECLINED:
        return "Declined."
    if award and award.status == Award.Status.REVERSED:
        return "Approved, and then reversed."
    return "Approved."


@register.filter
def at_potential(award: Award) -> str:
    """Says how much of an award could not count, if only some of it."""
    return f"{award.at_potential} at potential" if award.at_potential < award.points else "at potential"


@register.filter
def why_not_counted(award: Award) -> str:
    if award.lapsed:
        return "roll no longer earns it"
    if not award.counts:
        return award.status
    return at_potential(award) if award.at_potential else ""


@register.filter
def grant_result(card: Card, award: Award | None) -> SafeString:
    """Where some XP left its rating: “Practice · 3 of 6, 4/10 XP”."""
    facts = card.entry.data
    reason = f"{capfirst(award.reason)} · " if award and not card.nested else ""
    reads = facts["reads"]
    if facts.get("stepped") and not card.entry.struck:
        reads = format_html('<strong class="step-up">A new step: {}</strong>', reads)
    progress = "" if award and award.at_potential else f", {facts['xp']}/{facts['step']} XP"
    return format_html("{}{}{}", reason, reads, progress)
